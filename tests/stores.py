"""The fixtures that run a test on SQLite and, under the `postgresql` marker, on a real PostgreSQL."""

import os
import secrets
from contextlib import contextmanager

import pytest
from sqlalchemy import create_engine, event

from dashboard.store.database import Database, database_url


class SqliteStore:
    def __init__(self, folder):
        self.environment = {"QUEUESCOPE_DATA": str(folder)}
        self.database = Database(database_url(self.environment))

    @contextmanager
    def down(self):
        """The file is moved away, as when its volume drops out."""
        folder = self.environment["QUEUESCOPE_DATA"]
        self.database.engine.dispose()
        os.rename(folder, f"{folder}.away")  # noqa: PTH104
        try:
            yield
        finally:
            os.rename(f"{folder}.away", folder)  # noqa: PTH104

    @contextmanager
    def full(self):
        """SQLite may not grow its file, and fails as it does on a full disk."""

        def cap(connection, _record):
            connection.execute("PRAGMA max_page_count = 1")

        self.database.engine.dispose()
        event.listen(self.database.engine, "connect", cap)
        try:
            yield
        finally:
            event.remove(self.database.engine, "connect", cap)
            self.database.engine.dispose()

    def close(self):
        self.database.engine.dispose()


class PostgresqlStore:
    """A database of its own, on the server that QUEUESCOPE_TEST_POSTGRESQL names."""

    def __init__(self, _folder):
        server = database_url({"DATABASE_URL": os.environ["QUEUESCOPE_TEST_POSTGRESQL"]})
        self.name = f"queuescope_test_{secrets.token_hex(6)}"
        self.admin = create_engine(server, isolation_level="AUTOCOMMIT")
        self._run(f"CREATE DATABASE {self.name}")
        self.environment = {"DATABASE_URL": server.set(database=self.name).render_as_string(hide_password=False)}
        self.database = Database(database_url(self.environment))

    def _run(self, statement):
        with self.admin.connect() as connection:
            connection.exec_driver_sql(statement)

    @contextmanager
    def down(self):
        self._run(f"ALTER DATABASE {self.name} ALLOW_CONNECTIONS false")
        self._run(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{self.name}'")
        try:
            yield
        finally:
            self._run(f"ALTER DATABASE {self.name} ALLOW_CONNECTIONS true")

    def close(self):
        self.database.engine.dispose()
        self._run(f"DROP DATABASE {self.name} WITH (FORCE)")
        self.admin.dispose()


def _opened(kind, tmp_path):
    opened = kind(tmp_path / "data")
    opened.database.prepare()
    yield opened
    opened.close()


@pytest.fixture(params=[SqliteStore, pytest.param(PostgresqlStore, marks=pytest.mark.postgresql)])
def store(request, tmp_path):
    yield from _opened(request.param, tmp_path)


@pytest.fixture
def sqlite_store(tmp_path):
    yield from _opened(SqliteStore, tmp_path)
