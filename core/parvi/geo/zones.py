"""Time zones, from places."""

from datetime import datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo


@lru_cache(4096)
def _zone_near(lat: float, lon: float) -> ZoneInfo:
    from tzfpy import get_tz

    return ZoneInfo(get_tz(lon, lat) or "UTC")


def zone_at(lat: float, lon: float) -> ZoneInfo:
    """To about 100 metres."""
    return _zone_near(round(lat, 3), round((lon + 180) % 360 - 180, 3))


def offset_min_at(lat: float, lon: float, time: datetime) -> int:
    """The minutes by which clocks at a place are ahead of UTC, at an instant or at a time on those clocks."""
    zone = zone_at(lat, lon)
    local = time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)
    return (local.utcoffset() or timedelta()) // timedelta(minutes=1)
