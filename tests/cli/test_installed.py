"""Parvi as a user gets it: built with no Node, and run away from the checkout."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

from servers import CLEAN_ENVIRONMENT, Server
from service import blobs, ok, run, upload

ROOT = Path(__file__).parents[2]


def test_the_wheel_works_outside_the_checkout_with_no_node(tmp_path, write):
    source, tools, venv = tmp_path / "source", tmp_path / "tools", tmp_path / "venv"
    listed = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    tools.mkdir()
    (tools / "sh").symlink_to(shutil.which("sh"))
    environment = CLEAN_ENVIRONMENT | {"PATH": str(tools)}

    def uv(*arguments):
        subprocess.run([find_uv_bin(), "--quiet", *arguments], cwd=tmp_path, env=environment, check=True)

    uv("build", "--python", sys.executable, "--out-dir", tmp_path, source)
    shutil.rmtree(source)
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, "--constraints", ROOT / "requirements.lock", *tmp_path.glob("*.whl"))

    parvi = venv / "bin/parvi"
    with Server(tmp_path / "data", environment, command=[parvi]) as server:
        job = run(server.http, upload(server.http, "lat,lon\n60.17,24.94\n48.86,2.35\n"), m=2)
        assert {cluster["name"] for cluster in ok(server.http.get(f"{job}/result"))["clusters"]} == {
            "Helsinki",
            "Paris",
        }
        script = re.search(r'src="(/assets/[^"]+)"', server.http.get(server.url).text)[1]
        assert server.http.get(server.url + script).status_code == 200
    printed = subprocess.check_output([parvi, "cluster", write(blobs())], cwd=tmp_path, env=environment, text=True)
    assert printed.startswith("3 clusters")
