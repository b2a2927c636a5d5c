import os
from uuid import uuid4

import pytest
from sqlalchemy import create_engine, make_url

from servers import Server


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def new_database(request):
    """Gives the settings for an empty database of each kind in turn."""

    def new_database():
        if request.param == "sqlite":
            return {}
        if not os.environ.get("PARVI_TEST_POSTGRES"):
            pytest.skip("PARVI_TEST_POSTGRES is not set; scripts/test starts a server")
        url, name = make_url(os.environ["PARVI_TEST_POSTGRES"]), f"parvi_{uuid4().hex}"
        engine = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
        with engine.connect() as connection:
            connection.exec_driver_sql(f"CREATE DATABASE {name}")
        engine.dispose()
        return {"PARVI_DATABASE_URL": url.set(database=name).render_as_string(hide_password=False)}

    return new_database


@pytest.fixture(scope="session")
def server(new_database, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data", new_database() | {"PARVI_MAX_UPLOAD_MB": "40"}) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def http(server):
    return server.http


@pytest.fixture
def own_server(new_database, tmp_path):
    """For a test that breaks it."""
    with Server(tmp_path / "data", new_database()) as server:
        yield server
