"""The connection to the store, and its failures in plain words."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc, make_url, select, text

from dashboard.scenario.base import InputError
from dashboard.store import schema

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

log = logging.getLogger(__name__)

WAIT_SECONDS = 5
SCHEMA_LOCK = 0x5155_4555  # Any number that all workers agree on.


class UnavailableError(Exception):
    """The store cannot be read or written now. The message is the cause, fit to show to a visitor."""


def database_url(environment: Mapping[str, str] = os.environ) -> URL:
    """Raises `InputError` where work would not be kept."""
    if given := environment.get("DATABASE_URL"):
        scheme, _, rest = given.partition("://")
        if scheme not in ("postgres", "postgresql", "postgresql+psycopg"):
            raise InputError("DATABASE_URL must start with postgresql://. Unset it to keep scenarios in SQLite.")
        try:
            return make_url(f"postgresql+psycopg://{rest}")
        except exc.ArgumentError, ValueError:
            raise InputError("DATABASE_URL must look like postgresql://user:password@host:5432/database.") from None
    if environment.get("DYNO"):
        raise InputError(
            "DYNO is set, so this machine's disk is wiped at each restart and every saved scenario would be lost. "
            "Attach a PostgreSQL database and set DATABASE_URL."
        )
    folder = Path(environment.get("QUEUESCOPE_DATA") or platformdirs.user_data_dir("queuescope", appauthor=False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot create {folder}: {error.strerror}. Set QUEUESCOPE_DATA to another folder.") from None
    return URL.create("sqlite", database=str(folder / "queuescope.db"))


class Database:
    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.place = str(url.database) if self.is_sqlite else f"PostgreSQL database {url.database}"
        self.engine = _sqlite_engine(url) if self.is_sqlite else _postgresql_engine(url)

    def prepare(self) -> None:
        """Create the tables in an empty store. Raises `InputError` for a store of a newer format."""
        with self.writing() as connection:
            if not self.is_sqlite:
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": SCHEMA_LOCK})
            schema.formats.create(connection, checkfirst=True)
            version = connection.scalar(select(schema.formats.c.version))
            if version is None:
                schema.metadata.create_all(connection)
                connection.execute(schema.formats.insert().values(version=schema.FORMAT_VERSION))
            elif version > schema.FORMAT_VERSION:
                raise InputError(
                    f"The store in {self.place} has format version {version}, and this Queuescope reads up to "
                    f"version {schema.FORMAT_VERSION}. Upgrade Queuescope. The store was not changed."
                )

    def ping(self) -> None:
        with self.reading() as connection:
            connection.execute(select(schema.formats))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (exc.DBAPIError, exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", error)).strip()
            log.error("The store failed: %s", cause)
            raise UnavailableError(_in_plain_words(cause)) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, on disk by the time that the block ends."""
        with self.reading() as connection:
            if self.is_sqlite:
                # Taking the lock late would fail at once, without waiting, if another writer came in between.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        # Only the dialect in use is imported, which shortens the server's start.
        insert: sqlite.Insert | postgresql.Insert = import_module(f"sqlalchemy.dialects.{self.engine.name}").insert(
            table
        )
        return insert


def _sqlite_engine(url: URL) -> Engine:
    engine = create_engine(
        url, connect_args={"timeout": WAIT_SECONDS, "isolation_level": None}, pool_size=8, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")

    return engine


def _postgresql_engine(url: URL) -> Engine:
    return create_engine(
        url,
        connect_args={"connect_timeout": WAIT_SECONDS, "tcp_user_timeout": 1000 * WAIT_SECONDS},
        pool_pre_ping=True,
        pool_size=4,
        max_overflow=4,
        pool_timeout=WAIT_SECONDS,
        hide_parameters=True,
    )


def _in_plain_words(cause: str) -> str:
    if "disk is full" in cause or "No space left" in cause:
        return "the server’s disk is full"
    if "disk I/O error" in cause:
        return "the server cannot write to its disk, which may be full"
    return "the database is not answering"
