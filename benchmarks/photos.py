"""Importing 12-megapixel photos with thumbnails beside a plain Pillow loop, and finding events in made-up trips."""

import io
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from PIL import Image
from sklearn.metrics import f1_score
from timing import pictures, seconds

import parvi
from parvi.photos.images import THUMBNAIL_PX
from parvi.photos.intake import Intake
from parvi.readers.folders import files_in
from parvi.run import Run
from parvi_api.store.files import Files
from parvi_api.store.shelf import StoredShelf

PHOTOS = 120


def write_photos(folder):
    """Detail at every scale, and grain, so that the files are as large as a phone's."""
    random = np.random.default_rng(0)
    layers = (
        Image.fromarray(random.integers(0, 256, (3000 // step, 4000 // step, 3), np.uint8)) for step in (200, 40, 8, 2)
    )
    mixed = sum(
        share * np.asarray(layer.resize((4000, 3000)), np.float32)
        for share, layer in zip((0.5, 0.25, 0.15, 0.1), layers, strict=True)
    )
    exif = Image.open(io.BytesIO(pictures.photo("2024-07-01 12:00:00", (43.46, 11.88)))).getexif()
    Image.fromarray(mixed.astype(np.uint8)).save(content := io.BytesIO(), "JPEG", quality=92, exif=exif)
    for number in range(PHOTOS):
        (folder / f"{number}.jpg").write_bytes(content.getvalue() + str(number).encode())
    return content.tell()


def plain(folder):
    for path in folder.iterdir():
        with Image.open(path) as image:
            image.resize((THUMBNAIL_PX, THUMBNAIL_PX * 3 // 4)).save(io.BytesIO(), "JPEG")


def ours(folder, storage):
    intake = Intake(StoredShelf(Files(storage.as_uri(), storage), "photos", {}))
    intake.take(files_in(folder), Run())
    assert intake.pieces(lambda: lambda _, rows: rows.lazy())[0].facts.report.kept == PHOTOS


def boundary_f1(seed):
    times, lat, lon, event = zip(*pictures.holidays(np.random.default_rng(seed), 25), strict=True)
    rows = pl.DataFrame({"time": (np.array(times) * 1000).astype("datetime64[ms]"), "lat": lat, "lon": lon})
    return f1_score(np.diff(event) != 0, np.diff(parvi.cluster(parvi.read(rows), space="events").labels) != 0)


def main(folder):
    (folder / "photos").mkdir()
    size = write_photos(folder / "photos")
    time_s, peer_s = (
        median(seconds(lambda: ours(folder / "photos", folder / "kept")) for _ in range(3)),
        seconds(lambda: plain(folder / "photos")),
    )
    scores = [boundary_f1(seed) for seed in range(100, 120)]
    print("| Work | Parvi | Beside |\n|---|---|---|")
    each = (
        f"{time_s / PHOTOS * 1e3:.0f} ms | Pillow loop: {peer_s / PHOTOS * 1e3:.0f} ms, {peer_s / time_s:.1f}× as long"
    )
    print(f"| Import a 12-megapixel JPEG of {size / 1e6:.1f} MB | {each} |")
    print(f"| Boundary F1 on 20 libraries of 25 trips: mean; least | {np.mean(scores):.3f}; {min(scores):.3f} | |")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
