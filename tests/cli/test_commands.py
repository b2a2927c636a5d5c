import json
import os
import pty
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

import parvi
from servers import CLEAN_ENVIRONMENT, Server
from service import blobs

COMMAND = [sys.executable, "-m", "parvi_api"]


def command(*arguments, **options):
    options = {"capture_output": True, "env": CLEAN_ENVIRONMENT} | options
    return subprocess.run([*COMMAND, *map(str, arguments)], text=True, **options)


def test_the_summary_is_readable_and_the_rows_are_written(write, tmp_path):
    done = command("cluster", write(blobs()), "-o", tmp_path / "out.csv")
    assert (done.stdout.splitlines()[0], done.stdout.count("33.3%"), done.stderr) == (
        "3 clusters, clearly separated",
        3,
        "",
    )
    assert (tmp_path / "out.csv").read_text().startswith("x,y,cluster,cluster_name")


def test_json_is_the_result_and_parameters_reach_their_models(write):
    path = write(blobs())
    settings = ["-s", "scale=minmax", "-s", "columns=y,x", "-s", "repeats=2", "-s", "header=true"]
    printed = command("cluster", path, "--m", "2:5", "--method", "kmeans", "--seed", 4, *settings, "--json").stdout
    space = {"kind": "columns", "scale": "minmax", "columns": ["y", "x"]}
    expected = parvi.cluster(parvi.read(path), (2, 5), {"name": "kmeans", "repeats": 2}, seed=4, space=space)
    assert json.loads(printed) == expected.summary().model_dump(mode="json")


def test_a_terminal_gets_a_progress_bar_and_no_users_escape_codes(write):
    path = write("size,[red]kind\n" + "1,a\n9,b\n" * 50 + "500,\x1b[2J\n")
    reader, writer = pty.openpty()
    done = command(
        "cluster",
        path,
        "--m=3",
        capture_output=False,
        stdout=subprocess.PIPE,
        stderr=writer,
        env=CLEAN_ENVIRONMENT | {"TERM": "xterm"},
    )
    os.close(writer)
    shown = b""
    with suppress(OSError):
        while more := os.read(reader, 4096):
            shown += more
    assert b"%" in shown
    assert "[red]kind" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--m", "9:3"], "min (9) is above max (3)"),
        (["--m", "many"], "--m: give a number"),
        (["--method", "magic"], "no method 'magic'"),
        (["-s", "colour=red"], "parameter 'colour'"),
        (["absent.csv"], "no such file"),
        (["-o", "data.csv"], "would be overwritten"),
    ],
)
def test_errors_are_one_line(write, tmp_path, arguments, cause):
    done = command("cluster", write(blobs()), *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


def test_parameters_are_listed():
    assert "repeats" in command("parameters").stdout


def test_keys_and_links_come_from_the_data_folder(tmp_path):
    assert "no key" in command("keys", "show", "--data-dir", tmp_path / "data").stderr
    with Server(tmp_path / "data", {"PARVI_API_KEY": "my-own-key"}) as server:
        assert command("keys", "show", "--data-dir", server.data_dir).stdout == "my-own-key\n"
        link = command("keys", "link", "--data-dir", server.data_dir).stdout.strip()
        assert "set-cookie" in server.http.get(link).headers


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = command("serve", "--port", taken.getsockname()[1], "--data-dir", tmp_path)
    assert "Address already in use. Choose another with --port" in done.stderr


def test_standard_input_is_clustered_and_a_second_file_is_scored(write, tmp_path):
    new = write("y,x\n50,20\n51,19\n0,0\n", "new.csv")
    done = command(
        "cluster", "-", "--assign", new, "-o", "scored.csv", "-o", "centroids.csv", input=blobs(), cwd=tmp_path
    )
    labels = [line.split(",")[2] for line in (tmp_path / "scored.csv").read_text().splitlines()[1:]]
    assert (done.returncode, labels[0] == labels[1] != labels[2]) == (0, True)
    assert len((tmp_path / "centroids.csv").read_text().splitlines()) == 4
