"""The formats that hold nothing but tracks, and the files that come with them."""

import re

from parvi.readers.base import Source
from parvi.readers.naming import coordinate_pairs
from parvi.readers.tracks.fit import FIT
from parvi.readers.tracks.geolife import GEOLIFE
from parvi.readers.tracks.google import GOOGLE
from parvi.readers.tracks.gpx import GPX
from parvi.readers.tracks.kml import KML
from parvi.readers.tracks.tcx import TCX

TRACK_READERS = (GPX, KML, TCX, FIT, GEOLIFE, GOOGLE)


def names_places(source: Source) -> bool:
    """Whether a text table has a latitude and a longitude. Exports have many that do not, such as settings."""
    return bool(coordinate_pairs(re.split(r'[,;\t|"\r\n]', source.opening[:4096].decode(errors="replace"))))
