"""Each track format, on a small file with known fixes."""

import gzip
import json
import random

import polars as pl
import pytest

import parvi
from parvi.readers.tracks import fixes, markup
from parvi.table import offset
from track_files import (
    FORMATS,
    WALK,
    content,
    coords,
    fit,
    gpx,
    kml,
    line,
    plt,
    roles,
    rows,
    seconds,
    segment,
    tcx,
    told,
    tracks,
    whens,
)


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_gives_the_same_fixes_whatever_its_name(write, kind):
    table = parvi.read(write(content(kind), "upload"))
    assert rows(table) == WALK
    assert tracks(table) == [0] * 4
    assert table.frame.collect_schema()["time"] == pl.Datetime("us", "UTC")
    assert roles(table).items() >= {name: name for name in ("time", "latitude", "longitude", "track")}.items()


def test_formats_stack_and_keep_their_tracks_apart(write):
    table = parvi.read(*(write(content(kind), kind) for kind in FORMATS))
    assert rows(table) == WALK * len(FORMATS)
    assert tracks(table) == [number for number in range(len(FORMATS)) for _ in WALK]


def test_files_of_one_name_have_different_tracks(write):
    first, second = (parvi.read(write(content("gpx", walk), "track.gpx")) for walk in (WALK[:2], WALK[2:]))
    assert rows(first, "track") != rows(second, "track")


def test_a_track_follows_the_names_of_an_earlier_table(write):
    earlier = write("Time,Latitude,Longitude\n2024-05-01T07:00:00Z,60.5,24.5\n")
    later = [("2024-05-01T11:00:00+03:00", 61.0, 25.0)]
    table = parvi.read(earlier, write(content("gpx", later), "a.gpx"))
    assert rows(table, "Time", "Latitude", "Longitude")[1:] == later
    assert (roles(table)["latitude"], roles(table)["time"]) == ("Latitude", "Time")


@pytest.mark.parametrize("kind", FORMATS)
def test_the_size_of_blocks_and_batches_changes_nothing(write, monkeypatch, kind):
    monkeypatch.setattr(markup, "_BLOCK", 7)
    monkeypatch.setattr(fixes, "BATCH_FIXES", 3)
    table = parvi.read(write(content(kind)))
    assert (rows(table), tracks(table)) == (WALK, [0] * 4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", ["gpx", "plt", "android"])
def test_text_in_any_encoding(write, kind, encoding):
    assert rows(parvi.read(write(FORMATS[kind](WALK).encode(encoding)))) == WALK


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_cut_short_gives_an_error(write, kind):
    whole = content(kind)
    # Cut at the end of a line, a PLT is a whole file.
    sizes = [size for size in range(len(whole) // 2, len(whole)) if not {10, 13} & set(whole[size - 1 : size + 1])]
    for size in random.Random(0).sample(sizes, 15):
        with pytest.raises(parvi.ParviError):
            parvi.read(write(whole[:size], f"cut.{kind if len(kind) == 3 else 'json'}"))


@pytest.mark.parametrize("kind", FORMATS)
def test_changed_bytes_give_an_error_or_a_table(write, kind):
    chance = random.Random(0)
    for _ in range(25):
        changed = bytearray(content(kind))
        changed[chance.randrange(14, len(changed))] ^= chance.randrange(1, 256)
        try:
            parvi.read(write(bytes(changed))).to_polars()
        except parvi.ParviError:
            continue
        assert kind != "fit"


def test_gpx_segments_and_routes_are_tracks_and_waypoints_are_not(write):
    body = '<wpt lat="1" lon="2"><ele>3</ele><name>Hut</name></wpt>'
    body += f"<rte>{segment([(None, 3, 4), (None, 5, 6)], 'rtept')}</rte>"
    body += (
        f"<trk><name>Hike</name><trkseg>{segment(WALK[:2])}</trkseg><trkseg/><trkseg>{segment(WALK[2:])}</trkseg></trk>"
    )
    table = parvi.read(write(gpx(f"<metadata><name>Mine</name></metadata>{body}")))
    assert rows(table) == [(None, 1, 2), (None, 3, 4), (None, 5, 6), *WALK]
    assert tracks(table) == [None, 0, 0, 1, 1, 2, 2]
    assert rows(table, "name", "elevation")[:4] == [("Hut", 3), (None, None), (None, None), ("Hike", None)]
    assert "no time for 3 of 7 points" in told(table)


@pytest.mark.parametrize("body", ["{wpt}", "<rte>{rtept}</rte>", "<trk><trkseg>{trkpt}</trkseg></trk>"])
def test_gpx_with_no_times_can_still_be_clustered(write, body):
    untimed = [(None, lat, lon) for _, lat, lon in WALK]
    table = parvi.read(write(gpx(body.format(**{tag: segment(untimed, tag) for tag in ("wpt", "rtept", "trkpt")}))))
    assert rows(table) == untimed
    assert "no time for any point" in told(table)
    assert sorted(parvi.cluster(table, space="location", m=2).labels) == [0, 0, 1, 1]


def test_gpx_times_keep_their_offsets_and_are_utc_with_none(write):
    times = ["2024-05-01T11:00:00+03:00", "2024-05-01T08:00:00Z", " 2024-05-01T08:00:00\n", "2024-05-01T02:30:00-0530"]
    table = parvi.read(write(content("gpx", [(time, 1, 2) for time in [*times, "noon"]])))
    frame = table.frame.collect()
    assert frame["time"].dt.epoch("s").to_list() == [seconds(times[1])] * 4 + [None]
    assert frame[offset("time")].to_list() == [180, None, None, -330, None]
    assert frame[offset("time")].dtype == pl.Int16
    assert "no zone for UTC" in told(table)
    assert "Could not read 1 time, such as 'noon'" in told(table)


def test_gpx_as_programs_get_it_wrong(write):
    body = '<g:wpt lat="60,5" lon=" 24,5"><g:name>Pää</g:name></g:wpt><g:wpt lat="" lon="3"/><g:wpt lat="NaN" lon="3"/>'
    table = parvi.read(write(f'   <?xml version="1.0"?><!-- <kml> --><g:gpx>{body}</g:gpx>'))
    assert rows(table, "latitude", "longitude", "name") == [(60.5, 24.5, "Pää")]
    assert (table.report.read, table.report.skipped) == (3, 2)


@pytest.mark.parametrize("entity", ['"aaaa"', 'SYSTEM "other.txt"'])
def test_xml_entities_are_refused(write, entity):
    with pytest.raises(parvi.ParviError, match="defines an entity"):
        parvi.read(
            write(f'<!DOCTYPE gpx [<!ENTITY a {entity}>]><gpx><wpt lat="1" lon="2"><name>&a;</name></wpt></gpx>')
        )


@pytest.mark.parametrize("text", ["<gpx>" + "<a>" * 5000, '{"timelineObjects": ' + "[" * 500_000], ids=["xml", "json"])
def test_deep_nesting_is_refused(write, text):
    with pytest.raises(parvi.LimitError, match="nests deeper"):
        parvi.read(write(text))


@pytest.mark.parametrize(
    "body",
    [
        whens(WALK) + coords(WALK),
        coords(WALK) + whens(WALK),
        "".join(whens([fix]) + coords([fix]) for fix in WALK),
        whens(WALK[:3]) + "<altitudeMode>absolute</altitudeMode>" + coords(WALK) + whens(WALK[3:]),
    ],
    ids=["before", "after", "mingled", "apart"],
)
def test_kml_times_pair_with_places_by_position(write, body):
    assert rows(parvi.read(write(kml(f"<gx:Track>{body}</gx:Track>")))) == WALK


def test_kml_with_a_blank_place_and_too_few_times(write):
    table = parvi.read(write(kml(f"<gx:Track>{whens(WALK[:3])}<gx:coord/>{coords(WALK[1:])}</gx:Track>")))
    assert rows(table) == [*WALK[1:3], (None, *WALK[3][1:])]
    assert table.report.skipped == 1
    assert "unequal numbers" in told(table)


def test_kmz_with_points_visits_lines_and_areas(write, make):
    (start, *_), (end, *_) = WALK[:2]
    span = f"<TimeSpan><begin>{start}</begin><end>{end}</end></TimeSpan>"
    ring = "<LinearRing><coordinates>10,10 12,10 12,12 10,12 10,10</coordinates></LinearRing>"
    document = kml(
        f"<name>Pin</name><Point><coordinates>2, 1</coordinates></Point><TimeStamp><when>{end}</when></TimeStamp>",
        f"<name>Home</name><Point><coordinates>4,3,0</coordinates></Point>{span}",
        f"<LineString><coordinates>\n 4,3,0 6,5,0\n 8,7,0 </coordinates></LineString>{span}",
        f"<Polygon><outerBoundaryIs>{ring}</outerBoundaryIs></Polygon>",
        "<name>Only an address</name>",
    )
    table = parvi.read(write(make.zipped({"doc.kml": document, "files/icon.png": b"\x89PNG"}), "map.kmz"))
    visit, way = [(start, 3, 4), (end, 3, 4)], [(start, 3, 4), (None, 5, 6), (end, 7, 8)]
    assert rows(table) == [(end, 1, 2), *visit, *way, (None, 11, 11)]
    assert tracks(table) == [None, 0, 0, 1, 1, 1, None]
    assert rows(table, "name")[:4] == [("Pin",), ("Home",), ("Home",), (None,)]
    assert table.report.skipped == 1


def test_tcx_laps_are_one_track_and_activities_are_not(write):
    table = parvi.read(write(tcx([*WALK[:2], (WALK[2][0], None, None)], WALK[2:])))
    assert (rows(table), tracks(table), table.report.skipped) == (WALK, [0, 0, 1, 1], 1)


def test_chained_fit_files_have_their_own_tracks_and_local_times(write):
    table = parvi.read(write(fit(WALK[:1], -7 * 3600 + 2) + fit(WALK[1:])))
    assert rows(table) == [("2024-05-01T01:00:00-07:00", *WALK[0][1:]), *WALK[1:]]
    assert tracks(table) == [0, 1, 1, 1]


@pytest.mark.parametrize("kind", ["tcx", "fit"])
def test_an_indoor_workout_says_why_it_has_no_positions(write, make, kind):
    indoors = content(kind, [(time, None, None) for time, _, _ in WALK])
    with pytest.raises(parvi.ParviError, match=r"no positions: its 4 records had none\. It is likely an indoor"):
        parvi.read(write(indoors))
    export = {"activities.csv": "id,sport\n1,Run\n", "a.gz": gzip.compress(indoors), "b.gpx": content("gpx")}
    table = parvi.read(write(make.zipped(export)))
    assert rows(table) == WALK
    assert "1 file with no positions: 'a'" in told(table)


def test_a_geolife_folder_is_a_person(write, make, tmp_path):
    files = {f"Data/{user}/Trajectory/{day}.plt": plt(WALK) for user in ("000", "001") for day in (1, 2)}
    files["Data/001/labels.txt"] = "Start Time\tEnd Time\tMode\n2008/03/28 14:52:54\t2008/03/28 15:59:59\ttrain\n"
    table = parvi.read(write(make.zipped(files)))
    assert rows(table, "person", "elevation") == [("000", 30.48)] * 8 + [("001", 30.48)] * 8
    assert (roles(table)["entity"], len(set(tracks(table)))) == ("person", 4)
    (tmp_path / "007/Trajectory").mkdir(parents=True)
    alone = parvi.read(write(plt(WALK[:1]).replace(",100,", ",-777,"), "007/Trajectory/1.plt"))
    assert rows(alone, "person") == [("007",)]
    assert "elevation" not in alone.to_polars()


def test_geojson_lines_keep_their_properties(write):
    places, times = [[x, y, 9] for _, y, x in WALK], [fix[0] for fix in WALK]
    listed = {"times": [times[:1], times[1:]], "heart": [[1], [2, 3, 4]]}
    features = [
        line([places[:1], places[1:]], "MultiLineString", vehicle="A", time=times[0], coordinateProperties=listed),
        line([[*place, seconds(time) * 1000] for place, time in zip(places, times, strict=True)], vehicle="B"),
        line([[2, 1], [4, 3]], vehicle="B"),
        line([6, 5], "Point", time=times[0]),
    ]
    table = parvi.read(write(json.dumps({"type": "FeatureCollection", "features": features})))
    assert rows(table) == [*WALK, *WALK, (None, 1, 2), (None, 3, 4), (times[0], 5, 6)]
    assert tracks(table) == [0, 1, 1, 1, 2, 2, 2, 2, 3, 3, None]
    assert rows(table, "vehicle", "elevation")[3:5] == [("A", 9), ("B", 9)]
    assert (roles(table)["entity"], roles(table)["time"]) == ("vehicle", "time")
