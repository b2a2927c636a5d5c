"""Photos for tests to read."""

import io
import json
import math
from datetime import datetime
from itertools import count

from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

register_heif_opener()
_serial = count()
_STORED_FROM_UPRIGHT = {6: 8, 8: 6}
"""Every other orientation is its own inverse."""


def _parts(degrees):
    seconds = round(abs(degrees) * 3600, 3)
    return seconds // 3600, seconds % 3600 // 60, round(seconds % 60, 3)


def photo(
    time=None, place=None, format="JPEG", orientation=1, camera="Acme One", details=(), gps=(), main=(), size=(96, 64)
):
    """When upright, it is red at the top left and blue elsewhere. No two are the same file."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    image.getexif()[0x112] = _STORED_FROM_UPRIGHT.get(orientation, orientation)
    image = ImageOps.exif_transpose(image)
    exif = Image.Exif()
    exif.update({0x112: orientation, 0x110: camera, 0x10E: f"photo {next(_serial)}", **dict(main)})
    taken = {0x9003: f"{datetime.fromisoformat(time):%Y:%m:%d %H:%M:%S}"} if time else {}
    where = {1: "NS"[place[0] < 0], 2: _parts(place[0]), 3: "EW"[place[1] < 0], 4: _parts(place[1])} if place else {}
    for tag, fields in ((0x8769, taken | dict(details)), (0x8825, where | dict(gps))):
        if fields := {field: value for field, value in fields.items() if value is not None}:
            exif[tag] = fields
    more = {"save_all": True, "append_images": [image]} if format == "MPO" else {}
    image.save(content := io.BytesIO(), format, exif=exif.tobytes(), **more)
    return content.getvalue()


def sidecar(title, timestamp, lat=0.0, lon=0.0):
    place = {"latitude": lat, "longitude": lon}
    return json.dumps({"title": title, "photoTakenTime": {"timestamp": str(timestamp)}, "geoData": place}).encode()


def gpx(*fixes):
    points = "".join(f'<trkpt lat="{lat}" lon="{lon}"><time>{time}</time></trkpt>' for time, lat, lon in fixes)
    return f'<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1"><trk><trkseg>{points}</trkseg></trk></gpx>'.encode()


def holidays(random, trips):
    """Times, places and true events of made-up trips: bursts and lone shots, strolls, short breaks and nights."""
    seconds, rows, event = 1.7e9, [], 0
    for _ in range(trips):
        seconds += random.uniform(5, 60) * 86_400
        lat, lon = random.uniform(-50, 60), random.uniform(-170, 170)
        for _ in range(random.integers(1, 8)):
            for outing in range(random.integers(1, 5)):
                moves = random.random() < 0.7
                seconds += 3600 * (random.uniform(9, 16) if outing == 0 else random.uniform(0.5 if moves else 1.5, 4))
                way, turn = moves * random.uniform(0.03, 0.4), random.uniform(0, 6.28)
                lat, lon, pace = lat + way * math.sin(turn), lon + way * math.cos(turn), random.uniform(20, 300)
                for _ in range(max(1, int(random.lognormal(2.5, 1)))):
                    seconds += random.uniform(0.3, 3) if random.random() < 0.25 else pace * random.lognormal(0, 1)
                    lat, lon = lat + random.normal(0, 3e-4), lon + random.normal(0, 3e-4)
                    rows.append((seconds, *((lat, lon) if random.random() < 0.8 else (None, None)), event))
                event += 1
    return rows
