"""Made-up holiday photos: painted landscapes with real EXIF, in a zip."""

import io
from datetime import datetime, timedelta
from zipfile import ZipFile

import numpy as np

_OUTINGS = [
    ("2026-05-14 10:20", 43.7731, 11.2560, 14), ("2026-05-14 18:40", 43.7629, 11.2650, 8),
    ("2026-05-15 11:05", 43.3184, 11.3316, 12), ("2026-05-16 09:45", 43.4648, 11.8841, 9),
    ("2026-05-17 14:30", 43.7230, 10.3966, 11), ("2026-05-18 12:10", 44.1351, 9.6840, 16),
    ("2026-08-02 13:00", 60.3975, 5.3245, 10), ("2026-08-03 10:30", 60.8628, 7.1132, 13),
    ("2026-08-04 19:50", 62.4722, 6.1549, 9), ("2026-12-27 11:40", 66.5039, 25.7294, 12),
]  # fmt: skip
_WIDTH, _HEIGHT = 900, 600
_SKIES = [((96, 165, 230), (226, 240, 250)), ((70, 60, 130), (252, 170, 100)), ((150, 180, 205), (245, 235, 215))]
_LANDS = [(52, 104, 62), (140, 110, 58), (38, 78, 104), (92, 70, 104)]


def _sexagesimal(degrees: float) -> tuple[float, float, float]:
    return degrees // 1, degrees * 60 % 60 // 1, round(degrees * 3600 % 60, 2)


def _photo(random: np.random.Generator, outing: int, time: datetime, place: np.ndarray | None) -> bytes:
    from PIL import Image, ImageDraw, ImageOps

    top, horizon = _SKIES[1 if time.hour >= 18 else outing % 2 * 2]
    image = ImageOps.colorize(Image.linear_gradient("L"), top, horizon).resize((_WIDTH, _HEIGHT))
    draw, across = ImageDraw.Draw(image), np.linspace(0, _WIDTH, 90)
    draw.circle((random.uniform(100, 800), random.uniform(90, 260)), random.uniform(25, 50), (255, 246, 214))
    for depth in (0.3, 0.55, 0.8, 1.0):
        waves = (np.sin(across / length + random.uniform(0, 7)) * length / 6 for length in random.uniform(30, 260, 3))
        ridge = np.column_stack([across, _HEIGHT * (0.38 + 0.45 * depth) + sum(waves)]).ravel().tolist()
        haze = np.array(horizon) + depth * (np.array(_LANDS[outing % len(_LANDS)]) - horizon)
        draw.polygon([*ridge, _WIDTH, _HEIGHT, 0, _HEIGHT], tuple(haze.astype(int).tolist()))
    exif = Image.Exif()
    exif[0x110] = "Compact camera" if place is None else "Phone"
    exif[0x8769] = {0x9003: f"{time:%Y:%m:%d %H:%M:%S}"}
    if place is not None:
        exif[0x8825] = {1: "N", 2: _sexagesimal(place[0]), 3: "E", 4: _sexagesimal(place[1])}
    image.save(content := io.BytesIO(), "JPEG", quality=80, exif=exif)
    return content.getvalue()


def holidays(random: np.random.Generator) -> bytes:
    """One photo in eight comes from a camera that knows no place."""
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for outing, (start, lat, lon, shots) in enumerate(_OUTINGS):
            time, place = datetime.fromisoformat(start), np.array([lat, lon])
            for _ in range(shots):
                time, place = time + timedelta(minutes=random.uniform(1, 9)), place + random.normal(0, 4e-4, 2)
                number = len(archive.namelist()) + 1
                archive.writestr(f"IMG_{number:04d}.jpg", _photo(random, outing, time, place if number % 8 else None))
    return content.getvalue()
