from tests.stores import sqlite_store, store  # noqa: F401
