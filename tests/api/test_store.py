from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from parvi_api.jobs import leases, queue
from parvi_api.settings import Settings
from parvi_api.store import Store, access
from parvi_api.store.files import Files
from parvi_api.store.tables import Base, DatasetRow, JobRow, now


@pytest.fixture
def session(new_database, tmp_path):
    settings = Settings(data_dir=tmp_path, database_url=new_database().get("PARVI_DATABASE_URL"))
    database = Store.open(settings).database
    database.migrate()
    database.migrate()
    with database.write() as session:
        access.ensure_owner(session, settings)
        session.flush()
        session.add(DatasetRow(id="d", workspace_id=access.OWNER, name="d"))
        session.flush()
        yield session
    database.engine.dispose()


def add_job(session, name, kind="cluster"):
    session.add(JobRow(id=name, workspace_id=access.OWNER, dataset_id="d", kind=kind, request={}, is_small=True))
    session.flush()


def test_the_migrations_give_the_tables_that_the_code_expects(session):
    assert compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []


def test_only_a_lapsed_lease_is_retaken_and_then_its_holder_cannot_write(session):
    add_job(session, "j")
    first = leases.claim(session, "j", "elsewhere 1 1")
    assert leases.claim(session, "j", "another 1 1") is None
    assert leases.orphans(session) == []
    first.write(session, lease_until=now() - timedelta(seconds=1))
    session.expire_all()
    assert leases.orphans(session) == [first]
    first.crash(session)
    second = leases.claim(session, "j", leases.this_holder())
    assert not first.end(session, status="done")
    assert second.end(session, status="done")


def test_a_datasets_imports_go_one_at_a_time(session):
    for name, kind in [("a", "import"), ("b", "import"), ("c", "cluster")]:
        add_job(session, name, kind)
    assert [job.job_id for job in queue.waiting(session)] == ["a", "c"]
    leases.claim(session, "a", "elsewhere 1 1")
    assert [job.job_id for job in queue.waiting(session)] == ["c"]


def test_workspaces_take_turns():
    jobs = [queue.Waiting("a1", "a", False), queue.Waiting("a2", "a", True), queue.Waiting("b1", "b", False)]
    assert queue.next_job(jobs, {}, only_small=False).job_id == "a1"
    assert queue.next_job(jobs, {"a": 5.0}, only_small=False).job_id == "b1"
    assert queue.next_job(jobs, {"a": 5.0}, only_small=True).job_id == "a2"


def test_a_new_owners_key_ends_the_old_one_and_its_cookies(session, tmp_path):
    old = Settings(data_dir=tmp_path).owner_key()
    cookie = access.issue_token(session, access.find_key(session, old), "cookie")
    access.ensure_owner(session, Settings(data_dir=tmp_path, api_key="new-key"))
    assert (access.find_key(session, old), access.key_of_token(session, cookie, "cookie")) == (None, None)
    assert access.find_key(session, Settings(data_dir=tmp_path).owner_key()).id == access.OWNER


@pytest.mark.parametrize("kind", ["folder", "elsewhere"])
def test_files_are_kept_and_deleted_by_prefix(tmp_path, kind):
    files = Files((tmp_path / "my filés #1").as_uri() if kind == "folder" else "memory:///", tmp_path / "fetched")
    for key in ("a/1", "ab/1"):
        files.put(key, key.encode())
    assert files.path("a/1").read_bytes() == b"a/1"
    files.delete("a")
    assert files.path("ab/1").read_bytes() == b"ab/1"
    with pytest.raises(FileNotFoundError):
        files.path("a/1")
