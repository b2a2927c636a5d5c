"""Transactions on SQLite or Postgres, and the migrations that shape both."""

import sqlite3
from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, exc, make_url, text
from sqlalchemy.orm import Session, sessionmaker

from parvi.errors import ParviError

_PRAGMAS = (
    "busy_timeout=30000",
    "journal_mode=WAL",
    "foreign_keys=ON",
    "synchronous=FULL",
    "secure_delete=ON",
)


def _migrations() -> Path:
    """Inside the package when installed from a wheel, and at the root of a checkout."""
    package = Path(__file__).parents[1]
    return next(folder for folder in (package / "migrations", package.parents[1] / "migrations") if folder.is_dir())


def _url(where: str | Path) -> URL:
    try:
        url = URL.create("sqlite", database=str(where)) if isinstance(where, Path) else make_url(where)
    except (exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("sqlite", "postgres", "postgresql"):
        raise ParviError("PARVI_DATABASE_URL: give postgresql://user:password@host/name or sqlite:///path.")
    return url if url.get_backend_name() == "sqlite" else url.set(drivername="postgresql+psycopg")


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A reader that turns writer fails at once if another wrote meanwhile, so writers queue from the start.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")


class Database:
    def __init__(self, where: str | Path) -> None:
        url = _url(where)
        is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = create_engine(
            url, pool_pre_ping=not is_sqlite, pool_size=10, max_overflow=30, hide_parameters=True
        )
        if is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
        self._readers = sessionmaker(self.engine, expire_on_commit=False)
        self._writers = sessionmaker(self.engine.execution_options(writes=True), expire_on_commit=False)

    def read(self) -> AbstractContextManager[Session]:
        return self._readers.begin()

    def write(self) -> AbstractContextManager[Session]:
        """Commits at the end of the block."""
        return self._writers.begin()

    def migrate(self) -> None:
        """Bring the tables up to date, in one transaction that other starting servers wait for."""
        from alembic import command, config, util

        settings = config.Config()
        settings.set_main_option("script_location", str(_migrations()).replace("%", "%%"))
        try:
            with self.write() as session:
                if self.engine.name == "postgresql":
                    session.execute(text("SELECT pg_advisory_xact_lock(hashtext('parvi migrations'))"))
                settings.attributes["connection"] = session.connection()
                command.upgrade(settings, "head")
        except exc.DatabaseError as error:
            raise ParviError(f"The database {self.engine.url} cannot be used: {error.orig}") from None
        except util.CommandError as error:
            raise ParviError(f"The database was written by a newer Parvi ({error}). Upgrade this one.") from None
