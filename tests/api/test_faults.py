"""An accepted job ends, whatever dies."""

import signal

import psutil
import pytest

from parvi_api.settings import Settings
from parvi_api.store import Store
from parvi_api.store.jobs import cancel_job
from parvi_api.store.tables import JobRow
from servers import eventually
from service import SLOW, blobs, ok, run, submit, under_way, upload

LASTING = {"method": {"name": "kmeans", "repeats": 3}, "m": {"min": 20, "max": 30}}
"""Long enough to be caught under way."""


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_job_ends_after_its_worker_is_killed(own_server):
    http = own_server.http
    job = under_way(http, upload(http, blobs(150_000)), **LASTING)
    for worker in own_server.workers():
        worker.kill()
    assert ok(http.get(job, params={"wait": 200}))["status"] == "done"
    assert len(ok(http.get(f"{job}/labels"))["labels"]) == 150_000
    (result,) = own_server.data_dir.rglob("result.npz")
    assert int(result.parent.name) > 1


@pytest.mark.parametrize("victim", ["everything", "the server alone"])
def test_jobs_and_imports_end_after_a_kill(own_server, victim):
    http = own_server.http
    dataset = upload(http, blobs(150_000))
    jobs = [under_way(http, dataset, **LASTING), f"/jobs/{submit(http, dataset, m=3)['id']}"]
    late = ok(http.post("/datasets", files={"files": ("late.csv", blobs(50_000))}))
    family = own_server.family()
    own_server.kill() if victim == "everything" else own_server.process.kill()
    eventually(lambda: all(map(is_gone, family)))
    http = own_server.start().http
    assert [ok(http.get(job, params={"wait": 200}))["status"] for job in jobs] == ["done", "done"]
    assert ok(http.get(f"/datasets/{late['id']}?wait=200"))["rows"] == 50_000


def test_three_crashes_fail_a_job_but_ctrl_c_is_none(own_server):
    job = under_way(own_server.http, upload(own_server.http, blobs(100_000)), **SLOW)
    family = own_server.family()
    own_server.stop()
    eventually(lambda: all(map(is_gone, family)))
    assert (own_server.process.returncode, "Traceback" in own_server.log.read_text()) == (0, False)
    http = own_server.start().http
    for _ in range(3):
        eventually(lambda: (state := ok(http.get(job)))["status"] == "running" and state["progress"] > 0)
        for worker in own_server.workers():
            worker.kill()
        eventually(lambda: (state := ok(http.get(job)))["status"] == "failed" or state["progress"] == 0)
    assert "died 3 times" in ok(http.get(job, params={"wait": 60}))["error"]
    run(http, upload(http, blobs()), m=3)


def test_a_cancelled_job_that_does_not_stop_is_killed(own_server):
    http = own_server.http
    job = under_way(http, upload(http, blobs(100_000)), **SLOW)
    workers = own_server.workers()
    # Frozen, a worker is as deaf as one that is deep in a kernel. The lock keeps it from freezing in mid-write.
    settings = Settings(data_dir=own_server.data_dir, database_url=own_server.env.get("PARVI_DATABASE_URL"))
    with Store.open(settings).database.write() as session:
        row = session.get_one(JobRow, job.removeprefix("/jobs/"), with_for_update=True)
        for worker in workers:
            worker.send_signal(signal.SIGSTOP)
        cancel_job(session, row)
    eventually(lambda: any(map(is_gone, workers)))
    (spared,) = (worker for worker in workers if not is_gone(worker))
    spared.send_signal(signal.SIGCONT)
    assert ok(http.get(job))["status"] == "cancelled"
    run(http, upload(http, blobs()), m=3)
