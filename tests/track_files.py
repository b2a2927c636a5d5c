"""Small track files with known fixes, and what a table read from one holds."""

import json
import struct
from datetime import datetime

WALK = [(f"2024-05-01T08:0{at}:00Z", 60.125 + at / 8, 24.5 - at / 4) for at in range(4)]
PLT_HEADER = "Geolife trajectory\nWGS 84\nAltitude is in Feet\nReserved 3\n0,2,255,My Track,0,0,2,8421376\n0\n"


def seconds(time):
    return int(datetime.fromisoformat(time).timestamp())


def gpx(body):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<gpx xmlns="http://www.topografix.com/GPX/1/1">{body}</gpx>'


def segment(walk, tag="trkpt"):
    return "".join(f'<{tag} lat="{y}" lon="{x}">{f"<time>{t}</time>" if t else ""}</{tag}>' for t, y, x in walk)


def kml(*placemarks):
    return f"<kml><Folder><name>All</name>{''.join(f'<Placemark>{p}</Placemark>' for p in placemarks)}</Folder></kml>"


def whens(walk):
    return "".join(f"<when>{time}</when>" for time, _, _ in walk)


def coords(walk):
    return "".join(f"<gx:coord>{lon} {lat} 5</gx:coord>" for _, lat, lon in walk)


def tcx(*activities):
    def lap(time, lat, lon):
        place = (
            f"<Position><LatitudeDegrees>{lat}</LatitudeDegrees><LongitudeDegrees>{lon}</LongitudeDegrees></Position>"
        )
        return f"<Lap><Track><Trackpoint><Time>{time}</Time>{place if lat else ''}</Trackpoint></Track></Lap>"

    body = "".join(f"<Activity>{''.join(lap(*fix) for fix in walk)}</Activity>" for walk in activities)
    return f"<TrainingCenterDatabase><Activities>{body}</Activities></TrainingCenterDatabase>"


def fit(walk, offset_s=None):
    from fitdecode.utils import compute_crc

    body = struct.pack("<3BH10B", 0x40, 0, 0, 20, 3, 253, 4, 0x86, 0, 4, 0x85, 1, 4, 0x85)
    for time, *place in walk:
        now = seconds(time) - seconds("1989-12-31T00:00:00Z")
        body += struct.pack("<BIii", 0, now, *(round(each / 180 * 2**31) if each else 2**31 - 1 for each in place))
    if offset_s:
        body += struct.pack("<3BH7B", 0x41, 0, 0, 34, 2, 253, 4, 0x86, 5, 4, 0x86)
        body += struct.pack("<BII", 1, now, now + offset_s)
    whole = struct.pack("<BBHI4s", 12, 16, 2000, len(body), b".FIT") + body
    return whole + struct.pack("<H", compute_crc(whole))


def plt(walk):
    return PLT_HEADER + "".join(f"{lat},{lon},0,100,45413.3,{t[:10]},{t[11:19]}\r\n" for t, lat, lon in walk)


def line(coordinates, kind="LineString", **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}}


def e7(lat, lon):
    return {"latitudeE7": round(lat * 1e7), "longitudeE7": round(lon * 1e7)}


FORMATS = {
    "gpx": lambda walk: gpx(f"<trk><trkseg>{segment(walk)}</trkseg></trk>"),
    "kml": lambda walk: kml(f"<gx:Track>{whens(walk)}{coords(walk)}</gx:Track>"),
    "tcx": tcx,
    "fit": fit,
    "plt": plt,
    "geojson": lambda walk: json.dumps(line([[x, y] for _, y, x in walk], coordTimes=[fix[0] for fix in walk])),
    "records": lambda walk: json.dumps({"locations": [e7(y, x) | {"timestamp": t} for t, y, x in walk]}),
    "android": lambda walk: json.dumps(
        {"semanticSegments": [{"timelinePath": [{"point": f"{y}°, {x}°", "time": t} for t, y, x in walk]}]}
    ),
}


def content(kind, walk=WALK):
    made = FORMATS[kind](walk)
    return made if isinstance(made, bytes) else made.encode()


def rows(table, *names):
    """The fixes, or else the named columns."""
    records = table.records(range(len(table)))[0]
    cells = [[record[name] for name in names or ("time", "latitude", "longitude")] for record in records]
    return [tuple(round(cell, 6) if isinstance(cell, float) else cell for cell in row) for row in cells]


def tracks(table):
    """Each row's track, numbered from 0."""
    names = table.to_polars()["track"].to_list()
    known = list(dict.fromkeys(filter(None, names)))
    return [name and known.index(name) for name in names]


def roles(table):
    return {column.role: column.name for column in table.columns}


def told(table):
    return " ".join(table.report.notes)
