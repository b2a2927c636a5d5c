"""A real `parvi serve` for tests to talk to."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

CLEAN_ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PARVI_")}


def eventually(condition, seconds=90):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


class Server:
    def __init__(self, data_dir, env=None, command=(sys.executable, "-m", "parvi_api")):
        self.data_dir = Path(data_dir)
        self.env = CLEAN_ENVIRONMENT | {"PARVI_DATA_DIR": str(data_dir), "PARVI_WORKERS": "2"} | (env or {})
        self.command = list(command)
        self.log = self.data_dir.with_name(self.data_dir.name + ".log")

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", "0", "--no-open"],
                env=self.env,
                cwd=self.data_dir.parent,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        eventually(lambda: "Ctrl-C" in self.log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log.read_text()
        self.link = re.search(r"http\S+token=\S+", self.log.read_text())[0]
        self.url = self.link.partition("/signin")[0]
        self.key = (self.data_dir / "key").read_text().strip()
        headers = {"Authorization": f"Bearer {self.key}"}
        self.http = httpx.Client(base_url=f"{self.url}/api/v1", headers=headers, timeout=300, trust_env=False)
        return self

    def family(self):
        server = psutil.Process(self.process.pid)
        return [server, *server.children(recursive=True)]

    def workers(self):
        return [child for child in self.family()[1:] if "spawn_main" in " ".join(child.cmdline())]

    def kill(self):
        """As kill -9 of everything."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.http.close()

    def stop(self):
        """As Ctrl-C in its terminal."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
            self.process.wait(60)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
