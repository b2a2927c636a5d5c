"""Image files: telling them, opening them and making them small."""

import io
import re
from hashlib import sha256
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from parvi.errors import LimitError, ParviError
from parvi.limits import MAX_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image

THUMBNAIL_PX = 400
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WebP": rb"RIFF....WEBP",
    "HEIC": rb"\0...ftyp(hei[cxms]|hev[cx]|m[is]f1)",
}
_ENDS = 2**18


def format_of(head: bytes) -> str | None:
    return next((name for name, signature in _SIGNATURES.items() if re.match(signature, head, re.DOTALL)), None)


def fingerprint(path: Path) -> str:
    """Of its size and its two ends, which tell photos apart without gigabytes being read."""
    size = path.stat().st_size
    with path.open("rb") as file:
        digest = sha256(str(size).encode() + file.read(_ENDS))
        file.seek(max(_ENDS, size - _ENDS))
        digest.update(file.read())
    return digest.hexdigest()[:32]


def open_image(file: IO[bytes]) -> "Image":
    """Through its format's own class, since `Image.open` refuses what a modern phone takes."""
    from PIL import JpegImagePlugin, PngImagePlugin, WebPImagePlugin
    from pillow_heif import HeifImageFile

    kind = format_of(file.read(16))
    file.seek(0)
    if kind is None:
        raise ParviError("it is not a JPEG, HEIC, PNG or WebP image")
    classes: dict[str, Any] = {
        "JPEG": JpegImagePlugin.JpegImageFile,
        "PNG": PngImagePlugin.PngImageFile,
        "WebP": WebPImagePlugin.WebPImageFile,
    }
    image: Image = classes.get(kind, HeifImageFile)(file)
    if image.width * image.height > MAX_PIXELS:
        raise LimitError(f"it has over {MAX_PIXELS // 10**6} million pixels")
    return image


def shrunk(image: "Image", longest_px: int) -> bytes:
    """An upright JPEG with no metadata but its colours. The image is used up."""
    from PIL import Image, ImageOps

    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    elif image.mode in ("P", "1"):
        image = image.convert("RGBA")
    # This has the decoder skip all the detail that it can, which is most of the work.
    image.thumbnail((longest_px, longest_px), Image.Resampling.BICUBIC, reducing_gap=1.0)
    image = ImageOps.exif_transpose(image)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image.convert("RGB").save(content := io.BytesIO(), "JPEG", quality=82, icc_profile=profile, comment=b"")
    return content.getvalue()
