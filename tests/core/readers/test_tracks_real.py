"""Public track files, with the points that their sources document."""

import pytest

import parvi

# The rows kept, and the records with no place.
FILES = {
    "ais/NYHarbor_2020_06_30_first_hour.csv": (8689, 0),
    "csv/e7_integers.csv": (3, 0),
    "csv/gpslogger.csv": (3, 0),
    "csv/nsew_suffixes.csv": (3, 0),
    "csv/semicolon_eu.csv": (3, 0),
    "daily-life/day-1.gpx": (2289, 0),
    "daily-life/day-2.gpx": (2213, 0),
    "daily-life/day-3.gpx": (1483, 0),
    "fit/2019-02-17-062644-ELEMNT-297E-195-0.fit": (13348, 13471 - 13348),
    "fit/activity-small-fenix2-run.fit": (2809, 0),
    "fit/garmin-edge-500-activity.fit": (10677, 10686 - 10677),
    "fit/garmin-fenix-5-walk.fit": (17, 0),
    "geojson/gpslogger_example.json": (1, 0),
    "geojson/various_fields.geojson": (3, 0),
    "google/2025_JULY.json": (6 * 2 + 16, 0),
    "google/Records-activity.json": (1, 0),
    "google/Records-iso.json": (1, 0),
    "google/Records-timestampMs.json": (1, 0),
    "google/timeline_from_android_randomized.json": (107, 2),
    "google/timeline_from_ios_randomized.json": (50 * 2, 0),
    "google/timeline_new_format.json": (3 * 2 + 1, 0),
    "google/with_activitySegment_with_startLocation_timestampMs.json": (1, 0),
    "google/with_placeVisit_with_location_with_coordinates.json": (1, 0),
    "gotrack/go_track_trackspoints.csv": (18107, 0),
    "gpx/Mojstrovka.gpx": (184, 0),
    "gpx/apple_watch_route.gpx": (44, 0),
    "gpx/around-visnjan-with-car.gpx": (104, 0),
    "gpx/blue_hills.gpx": (1243 + 46, 0),
    "gpx/cerknicko-jezero.gpx": (296 + 7, 0),
    "gpx/cerknicko-without-times.gpx": (296 + 7, 0),
    "gpx/gpx1.1_with_all_fields.gpx": (1 + 5 + 2, 0),
    "gpx/multitrackgpx.gpx": (117, 0),
    "gpx/osm.gpx": (420, 0),
    "gpx/route.gpx": (55, 0),
    "gpx/run.gpx": (206, 0),
    "gpx/strava.gpx": (3, 0),
    "gpx/track-with-empty-segment.gpx": (9, 0),
    "gpx/unicode_with_bom.gpx": (1, 0),
    "kml/addresses.kml": (9, 8),
    "kml/gxmultitrack.kml": (26 + 2, 0),
    "kml/gxtrack.kml": (7, 0),
    "kml/linestring.kml": (4, 0),
    "kml/multigeometry.kml": (4, 0),
    "kml/nested_folders.kml": (4, 0),
    "kml/points_with_timestamps.kmz": (3, 0),
    "taxi/porto-1k.csv": (47304, 1),
    "taxi/porto-taxi-stands.csv": (63, 0),
    "tcx/garmin_connect.tcx": (316, 1),
    "tcx/sup_activity_1.tcx": (111, 0),
    "tcx/tcx-courses.tcx": (30, 0),
}
INDOORS = {"fit/sample-activity-indoor-trainer.fit": "2,263", "tcx/pool_swim-activity_1.tcx": "32"}


def test_every_file_is_listed(real_data):
    assert {f"{path.parent.name}/{path.name}" for path in real_data.glob("gps/*/*")} == {*FILES, *INDOORS}


@pytest.mark.parametrize("name", FILES)
def test_every_point_is_read(real_data, name):
    table = parvi.read(real_data / "gps" / name)
    assert (len(table.to_polars()), table.report.skipped) == FILES[name]
    assert {"latitude", "longitude"} <= {column.role for column in table.columns}


@pytest.mark.parametrize("name", INDOORS)
def test_indoor_workouts_say_so(real_data, name):
    with pytest.raises(parvi.ParviError, match=f"its {INDOORS[name]} records had none. It is likely an indoor"):
        parvi.read(real_data / "gps" / name)


@pytest.mark.parametrize(
    ("name", "roles"),
    [
        ("ais/NYHarbor_2020_06_30_first_hour.csv", {"entity": "MMSI", "time": "BaseDateTime"}),
        ("gotrack/go_track_trackspoints.csv", {"track": "track_id", "time": "time"}),
        ("taxi/porto-1k.csv", {"entity": "TAXI_ID", "track": "track", "time": "time"}),
    ],
)
def test_tables_tell_vehicles_and_trips(real_data, name, roles):
    assert {
        column.role: column.name for column in parvi.read(real_data / "gps" / name).columns
    }.items() >= roles.items()
