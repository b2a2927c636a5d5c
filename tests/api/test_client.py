import re
import subprocess
import sys
from pathlib import Path

import pytest

import parvi
from parvi_api.client import Client, ServiceError
from service import blobs

ROOT = Path(__file__).parents[2]


@pytest.fixture
def client(server, monkeypatch):
    monkeypatch.delenv("PARVI_API_KEY", raising=False)
    monkeypatch.setenv("PARVI_DATA_DIR", str(server.data_dir))
    with Client() as client:
        yield client


def test_upload_run_and_fetch(client, write, tmp_path):
    dataset = client.upload(write(blobs(300)), write(blobs(300, 1), "more.csv"))
    job = client.run(dataset.id, m=(2, 6), method="kmeans")
    assert (client.result(job.id).m, client.result(job.id, m=5).m) == (3, 5)
    assert (client.labels(job.id).reshape(-1, 3) == client.labels(job.id)[:3]).all()
    assert client.rows(dataset.id, limit=2).total == 600
    client.export(job.id, tmp_path / "out.csv")
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 601
    client.delete_dataset(dataset.id)
    with pytest.raises(ServiceError, match="no job") as error:
        client.job(job.id)
    assert error.value.status == 404


def test_a_failed_import_raises(client, write):
    with pytest.raises(ServiceError, match="empty"):
        client.upload(write(""))


def test_the_owners_key_is_not_offered_to_another_machine(client):
    with pytest.raises(parvi.ParviError, match="key: none was given"):
        Client("https://elsewhere.example")


def test_the_readmes_curl_example_works_as_pasted(server, tmp_path):
    (example,) = (
        block for block in re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S) if "curl" in block
    )
    (tmp_path / ".venv").symlink_to(Path(sys.executable).parents[1])
    script = example.replace("http://127.0.0.1:8000", server.url)
    output = subprocess.check_output(["sh", "-e", "-c", script], cwd=tmp_path, env=server.env, text=True)
    assert '"m":3' in output
    assert '"name":"Helsinki"' in output
