"""Files that are known not to be tables."""

import re

from parvi.readers.archives import SHAPEFILE_PARTS
from parvi.readers.base import Source
from parvi.readers.zips import entry_names

_SAVE = "Save the data as CSV or XLSX, and send that."
_REPACK = "Unpack it, or pack its files as a zip."
_ZIP_PARTS = "Zip the .shp, .shx, .dbf and .prj files together, and send the zip."
_SIGNATURES = (
    (rb"%PDF-", "a PDF document", _SAVE),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0", "an image", _SAVE),
    (rb"\0...ftyp(hei|mif1|avif)", "an image", _SAVE),
    (rb"\0...ftyp|RIFF....(WAVE|AVI )|ID3[\2-\4]|OggS\0|fLaC\0|\x1aE\xdf\xa3", "a sound or video file", _SAVE),
    (rb"\{\\rtf", "a rich text document", _SAVE),
    (
        rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]",
        "an archive of another kind",
        _REPACK,
    ),
    (rb"\0\0\x27\x0a", "one part of a Shapefile", _ZIP_PARTS),
    (rb"SQLite format 3\0", "an SQLite database", _SAVE),
    (rb"\x89HDF|MATLAB \d\.\d MAT", "an HDF5 or MATLAB file", _SAVE),
    (rb"ARROW1\0", "an Arrow file", "Save it as Parquet, and send that."),
    (rb"\$FL[23]@|<stata_dta>|RD[XA][23]\n", "an SPSS, Stata or R file", _SAVE),
    (rb"\x80[\4\5]\x95|\x80[\2\3][\]}c(]", "a Python pickle, which could run code", _SAVE),
    (rb"\x7fELF|MZ\x90\0", "a program", _SAVE),
)
_OPENINGS = (
    (rb"(?i)<(!doctype html|html|table)\b", "a web page"),
    (rb"<\?xml|<svg\b|<!DOCTYPE", "an XML document"),
    (rb'\{\s*"type"\s*:\s*"Topology"', "a TopoJSON map"),
    (rb'\{\s*"cells"\s*:\s*\[\s*\{\s*"(cell_type|attachments)"', "a Jupyter notebook"),
)
_ZIPPED = {"word/document.xml": "a Word document", "ppt/presentation.xml": "a PowerPoint presentation"}
_OLE = {"WordDocument": "a Word document", "PowerPoint Document": "a PowerPoint presentation"}
_PAPERS = re.compile(
    r"(?i)(^|/)(read_?me[^/]*|(licen[cs]e|copying|notice|citation|changelog)(\.txt)?"
    r"|(datapackage|manifest|([^/]*[-_.])?metadata)\.json)$"
)
_TEXT_TABLES = ("", ".csv", ".tsv", ".tab", ".psv", ".txt", ".dat", ".data", ".cb", ".asc", ".xy", ".xyz", ".test")
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def refusal(source: Source) -> str | None:
    """What a file is and what to do about it, if it is known not to be a table."""
    if source.size == 0:
        return "The file is empty: it has 0 bytes. Check the export that made it."
    found = _identify(source)
    return found and f"This is {found[0]}, not a table that Parvi reads. {found[1]}"


def _identify(source: Source) -> tuple[str, str] | None:
    head = source.head(512)
    for signature, kind, remedy in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            return kind, remedy
    if source.suffix in SHAPEFILE_PARTS:
        return "one part of a Shapefile", _ZIP_PARTS
    for opening, kind in _OPENINGS:
        if re.match(opening, source.opening):
            return kind, _SAVE
    if names := entry_names(source):
        return next((kind for name, kind in _ZIPPED.items() if name in names), "an office document"), _SAVE
    if head.startswith(OLE):
        if has_stream(source, "EncryptedPackage"):
            return "a document locked with a password", "Save a copy with no password, and send that."
        return next((kind for name, kind in _OLE.items() if has_stream(source, name)), "an office document"), _SAVE
    return None


def has_stream(source: Source, name: str) -> bool:
    """Whether an Office 97 file lists a stream. The list lies near one of its ends."""
    return f"{name}\0".encode("utf-16-le") in source.head(2**20) + source.tail(2**20)


def is_paper(source: Source, is_plain_text: bool) -> bool:
    """Whether a file in a zip only goes with the data, as a README, metadata or code does."""
    if _PAPERS.search(source.name) or (is_plain_text and source.suffix not in _TEXT_TABLES):
        return True
    if not is_plain_text or source.suffix not in ("", ".txt"):
        return False
    lines = [line for line in source.opening.splitlines()[:50] if line.strip()]
    separators = {sum(map(line.count, b",;|\t")) for line in lines}
    is_regular = len(lines) > 1 and len(separators) == 1 and separators != {0}
    sentences = sum(b"\t" not in line and re.search(rb"([A-Za-z]+ ){3}", line) is not None for line in lines)
    return not is_regular and 2 * sentences >= len(lines)
