import io
import zipfile

import numpy as np
import pytest
from PIL import Image
from PIL.TiffImagePlugin import IFDRational

import parvi
from parvi.photos import albums
from parvi.photos.images import open_image, shrunk
from pictures import gpx, photo, sidecar

NOON = "2024-07-01 12:00:00"


@pytest.fixture
def read(tmp_path):
    """Reads files as a folder, and gives the table and its photos by file."""

    def read(files, **options):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
        table = parvi.read(tmp_path, **options)
        return table, {row["file"]: row for row in albums.album(table).to_dicts()}

    return read


def place(row):
    return row["lat"] and (round(row["lat"], 4), round(row["lon"], 4))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"place": (-33.86, -70.65)}, (-33.86, -70.65)),
        ({"place": (0, 0)}, None),
        ({"place": (1, 1), "gps": {2: (IFDRational(0, 0),) * 3}}, None),
        ({"place": (33.86, 70.65), "gps": {1: "s\0"}}, (-33.86, 70.65)),
        ({}, None),
    ],
)
def test_a_photo_is_kept_with_or_without_a_place(read, options, expected):
    row = read({"a.jpg": photo(NOON, **options)})[1]["a.jpg"]
    assert (place(row), row["time"][:19]) == (expected, "2024-07-01T12:00:00")


def test_a_place_with_no_hemisphere_is_flagged(read):
    table, rows = read({"a.jpg": photo(NOON, (10, 20), gps={1: None, 3: None})})
    assert (place(rows["a.jpg"]), table.to_polars()["placed_by"].item()) == ((10, 20), "camera, hemisphere assumed")
    assert "names no hemisphere" in str(table.report.notes)


@pytest.mark.parametrize(
    ("options", "time"),
    [
        ({}, "2024-07-01T12:00:00"),
        ({"place": (60.17, 24.94)}, "2024-07-01T12:00:00+03:00"),
        ({"details": {0x9011: "-05:00", 0x9010: "+02:00"}}, "2024-07-01T12:00:00-05:00"),
        ({"details": {0x9010: "+02:00"}, "main": {0x132: "2025:01:01 09:00:00"}}, "2024-07-01T12:00:00"),
        ({"details": {0x9291: "25"}}, "2024-07-01T12:00:00.250"),
        ({"details": {0x9003: "0000:00:00 00:00:00"}}, None),
    ],
)
def test_a_cameras_time_is_its_own_clock(read, options, time):
    assert read({"a.jpg": photo(NOON, **options)})[1]["a.jpg"]["time"] == time


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("format", ["JPEG", "HEIF"])
def test_every_orientation_comes_out_upright(read, format, orientation):
    content = photo(format=format, orientation=orientation, size=(192, 128))
    image = Image.open(io.BytesIO(shrunk(open_image(io.BytesIO(content)), 96)))
    assert (image.size, dict(image.getexif())) == ((96, 64), {})
    assert [image.getpixel(corner)[0] > 128 for corner in ((9, 9), (86, 9), (9, 54))] == [True, False, False]
    assert read({"a": content})[1]["a"]["width"] == 192


@pytest.mark.parametrize("format", ["MPO", "PNG", "WEBP", "HEIF"])
def test_each_format_gives_its_time_and_place(read, format):
    row = read({"a.bin": photo(NOON, (43.46, 11.88), format)})[1]["a.bin"]
    assert (row["time"], place(row), row["by"]) == ("2024-07-01T12:00:00+02:00", (43.46, 11.88), "Acme One")
    assert row["camera"] == "Acme One"


def test_two_hundred_megapixels_are_accepted():
    Image.new("L", (16320, 12240)).save(content := io.BytesIO(), "JPEG")
    assert Image.open(io.BytesIO(shrunk(open_image(io.BytesIO(content.getvalue())), 400))).size == (400, 300)


def test_sidecars_are_matched_within_their_folder(read):
    long = "Screenshot_2024-07-01-12-00-00-123_com.example.application"
    _, rows = read(
        {
            "Rome/IMG.jpg": photo(),
            "Rome/IMG.jpg.supplemental-metadata.json": sidecar("IMG.jpg", 1719835200, 41.9, 12.5),
            "Rome/IMG(1).jpg": photo(),
            "Rome/IMG.jpg.supplemental-metadata(1).json": sidecar("IMG.jpg", 1719838800, 41.8, 12.4),
            "Rome/IMG-edited.jpg": photo(NOON),
            f"Rome/{long[:47]}.jpg": photo(),
            f"Rome/{long[:46]}.json": sidecar(f"{long}.jpg", 1719835200),
            "Oslo/IMG.jpg": photo(NOON, (59.9, 10.7)),
            "Oslo/IMG.jpg.suppl.json": sidecar("IMG.jpg", 1),
            "Oslo/metadata.json": b'{"title": "Oslo"}',
        }
    )
    assert {name: (row["time"], place(row)) for name, row in rows.items()} == {
        "Rome/IMG.jpg": ("2024-07-01T14:00:00+02:00", (41.9, 12.5)),
        "Rome/IMG(1).jpg": ("2024-07-01T15:00:00+02:00", (41.8, 12.4)),
        "Rome/IMG-edited.jpg": ("2024-07-01T12:00:00+02:00", (41.9, 12.5)),
        f"Rome/{long[:47]}.jpg": ("2024-07-01T12:00:00Z", None),
        "Oslo/IMG.jpg": ("2024-07-01T12:00:00+02:00", (59.9, 10.7)),
    }


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def test_a_zip_from_a_mac_with_videos_and_a_broken_photo(write):
    same = photo(NOON)
    files = {
        "a.jpg": same,
        "again/a.jpg": same,
        "__MACOSX/._a.jpg": b"\0\5",
        ".DS_Store": b"\0",
        "b.mov": b"\0\0\0\x14ftypqt  ",
    }
    report = parvi.read(write(zipped(files | {"c.jpg": b"\xff\xd8\xff junk"}), "photos.zip")).report
    assert (report.read, report.kept, report.skipped) == (4, 1, 3)
    assert all(words in str(report.notes) for words in ("'c.jpg'", "'b.mov'", "1 photo that", "Android"))


def test_photos_with_no_place_or_time_have_no_column_in_those_roles(read):
    roles = {column.role for column in read({"a.jpg": photo(), "b.jpg": photo()})[0].columns}
    assert roles == {"id", "photo", "ignore"}


def test_a_photo_with_no_zone_keeps_its_turn_among_those_with_one(read):
    tokyo, denver = (35.68, 139.69), (39.74, -104.99)
    shots = [("07-01 12:00", tokyo), ("07-01 12:01", None), ("07-01 12:02", tokyo)]
    shots += [("08-01 09:00", None), ("08-01 09:01", denver), ("08-01 09:02", None)]
    files = {f"{9 - at}.jpg": photo(f"2024-{time}", where) for at, (time, where) in enumerate(shots)}
    files["0.jpg"] = photo()
    table, rows = read(files)
    assert list(rows) == list(files)
    labels = np.array([0 if name in ("7.jpg", "8.jpg") else 1 for name in table.frame.collect()["file"]], np.int32)
    assert albums.album(table, labels, 0)["file"].to_list() == ["8.jpg", "7.jpg"]


def test_a_table_with_its_figures_is_still_a_table(write):
    files = {"data.csv": "a,b\n1,2\n3,5\n", "one.png": photo(format="PNG"), "two.png": photo(format="PNG")}
    assert parvi.read(write(zipped(files), "study.zip")).to_polars().columns == ["a", "b"]


def test_no_readable_photo_is_an_error(write):
    with pytest.raises(parvi.ParviError, match=r"no photo or table.*'a.jpg'"):
        parvi.read(write(b"\xff\xd8\xff junk", "a.jpg"))


def test_photos_are_placed_from_a_track_on_request_and_a_clock_can_be_shifted(read):
    files = {
        "walk.gpx": gpx(("2024-07-01T09:00:00Z", 60.0, 25.0), ("2024-07-01T09:08:00Z", 60.08, 25.0)),
        "on the way.jpg": photo("2024-07-01 12:02:00"),
        "slow.jpg": photo("2024-07-01 11:04:00", camera="Slow"),
        "placed.jpg": photo(NOON, (61, 26)),
        "evening.jpg": photo("2024-07-01 20:00:00"),
    }
    assert place(read(files)[1]["on the way.jpg"]) is None
    _, rows = read(files, place_from_track=True, clock_shifts_s={"Slow": 3600})
    assert {name: (place(row), row["is_estimated"]) for name, row in rows.items()} == {
        "placed.jpg": ((61, 26), False),
        "on the way.jpg": ((60.02, 25), True),
        "slow.jpg": ((60.04, 25), True),
        "evening.jpg": (None, False),
    }
    assert rows["slow.jpg"]["time"] == "2024-07-01T12:04:00+03:00"
    with pytest.raises(parvi.ParviError, match="no photo is from the camera 'Fast'"):
        read(files, clock_shifts_s={"Fast": 1})


def test_real_photos_open(real_data):
    table = parvi.read(real_data / "photos")
    rows = {row["file"]: row for row in albums.album(table).to_dicts()}
    assert (len(rows), table.report.skipped) == (34, 0)
    assert [
        place(rows[f"cameras/{name}.jpg"]) for name in ("Nikon_D5000", "Samsung_GT-I9000_Galaxy_S", "Canon_40D")
    ] == [None] * 3
    assert (rows["cameras/IMG_5195.HEIC"]["time"][-6:], place(rows["cameras/IMG_5195.HEIC"])) == (
        "-05:00",
        (39.0513, -94.2888),
    )
    for name, row in rows.items():
        with (real_data / "photos" / name).open("rb") as file:
            width, height = Image.open(io.BytesIO(shrunk(open_image(file), 400))).size
        assert width / height == pytest.approx(row["width"] / row["height"], rel=0.02)
    assert ("Arezzo, 22 Oct 2008", 9) in [(cluster.name, cluster.size) for cluster in parvi.cluster(table).clusters]


def test_photos_with_like_names_get_their_own_sidecars(read):
    names = [f"Our wonderful summer holiday in Italy with the kids {n}.jpg" for n in (1, 2)] + ["a b.jpg", "a-b.jpg"]
    files = {name: photo() for name in names} | {
        f"{n}.json": sidecar(name, 1719835200, 40 + n, 12) for n, name in enumerate(names)
    }
    rows = read(files | {"c(1)-edited.jpg": photo(), "c.jpg(1).json": sidecar("c", 1, 50, 12)})[1]
    assert [rows[name]["lat"] for name in (*names, "c(1)-edited.jpg")] == [40, 41, 42, 43, 50]


def test_an_edits_date_yields_to_a_sidecar_and_an_absurd_one_to_nothing(read):
    files = {"a.jpg": photo(main={0x132: "2025:01:01 10:00:00"}), "a.json": sidecar("a.jpg", 1719835200)}
    rows = read(files | {"b.jpg": photo("9999-12-31T23:59", (40, -74))})[1]
    assert (rows["a.jpg"]["time"], rows["b.jpg"]["time"]) == ("2024-07-01T12:00:00Z", None)


def test_a_photo_is_not_placed_between_two_people(read):
    tracks = {
        f"{lat}.gpx": gpx(("2024-07-01T09:00:00Z", lat, 25), ("2024-07-01T09:04:00Z", lat, 25)) for lat in (60.2, 61.5)
    }
    assert place(read(tracks | {"a.jpg": photo("2024-07-01 12:02:00")}, place_from_track=True)[1]["a.jpg"]) is None


def test_a_table_of_fixes_in_local_time_places_a_photo(read):
    fixes = b"time,latitude,longitude\n2024-07-01 17:00,60.3,25\n2024-07-01 20:00,60.1,25\n"
    assert place(read({"t.csv": fixes, "a.jpg": photo("2024-07-01 20:00:00")}, place_from_track=True)[1]["a.jpg"]) == (
        60.1,
        25,
    )


def test_the_parts_of_a_takeout_come_in_any_order_and_a_bad_one_stops_nothing(write):
    parts = {"film.mov": b"\0\0\0\x14ftypqt  ", "T/a.json": sidecar("a.jpg", 1, 41.9, 12.5), "T/a.jpg": photo()}
    paths = [write(zipped({name: content}), f"{n}.zip") for n, (name, content) in enumerate(parts.items())]
    table = parvi.read(*paths, write(zipped(parts)[:-30], "cut.zip"))
    assert (albums.album(table)["lat"].to_list(), "cut.zip" in str(table.report.notes)) == ([41.9], True)


def test_a_folder_of_tracks_may_hold_a_readme(tmp_path):
    (tmp_path / "a.gpx").write_bytes(gpx(("2024-07-01T09:00:00Z", 60, 25)))
    (tmp_path / "README.txt").write_text("These are my walks, as the watch saved them.")
    assert len(parvi.read(tmp_path)) == 1
