"""Small JSON documents kept beside a scenario, outside its history: a pinned baseline, steps, a job's progress."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from sqlalchemy import Connection, func, literal, select

from dashboard.scenario.base import InputError
from dashboard.store.account import Account, short_text
from dashboard.store.schema import notes, scenarios

MAX_NOTES = 200
MAX_BYTES = 32 * 2**20  # Of one subject's notes together, compressed.
VISITOR = ""
_KEY = ["owner", "subject", "name"]


class Notes:
    """Safe to use from a background thread, given an `Account` of its own."""

    def __init__(self, account: Account, subject: str) -> None:
        self._account = account
        self._subject = subject
        self._these = (notes.c.owner == account.owner) & (notes.c.subject == subject)

    def get(self, name: str, kind: Any = Any) -> Any:
        """The note as a `kind`, such as a msgspec struct, or None if there is none."""
        with self._account.database.reading() as connection:
            body = connection.scalar(select(notes.c.body).where(self._these, notes.c.name == short_text(name)))
        return None if body is None else _unpacked(body, kind)

    def put(self, name: str, data: object, *, shared: bool = False, keep: bool = True) -> None:
        """A `shared` note goes with share links. With `keep`, it makes an untouched copy the visitor's own work."""
        body = _packed(data)
        with self._account.writing() as connection:
            self._write(connection, short_text(name), body, shared, keep)

    @contextmanager
    def changing(self, name: str, kind: Any, *, shared: bool = False, keep: bool = True) -> Iterator[Any]:
        """The note, or else `kind()`, to change in place. Other writers wait, so the block must not use the store."""
        name = short_text(name)
        row = {"owner": self._account.owner, "subject": self._subject, "name": name, "shared": shared}
        insert = self._account.database.upsert(notes).values(body=_packed(kind()), **row)
        locking = insert.on_conflict_do_update(index_elements=_KEY, set_={"shared": shared}).returning(notes.c.body)
        with self._account.writing() as connection:
            data = _unpacked(connection.execute(locking).scalar_one(), kind)
            yield data
            self._write(connection, name, _packed(data), shared, keep)

    def _write(self, connection: Connection, name: str, body: bytes, shared: bool, keep: bool) -> None:
        values = {"body": body, "shared": shared}
        row = {"owner": self._account.owner, "subject": self._subject, "name": name, **values}
        others = select(func.count(), func.coalesce(func.sum(func.length(notes.c.body)), 0))
        count, size = connection.execute(others.where(self._these, notes.c.name != name)).one()
        if count >= MAX_NOTES or size + len(body) > MAX_BYTES:
            raise InputError("There is no room to keep more with this scenario. Remove a step or a baseline.")
        insert = self._account.database.upsert(notes).values(row)
        connection.execute(insert.on_conflict_do_update(index_elements=_KEY, set_=values))
        if keep:
            this = (scenarios.c.owner == self._account.owner) & (scenarios.c.id == self._subject)
            connection.execute(scenarios.update().where(this).values(origin=None))

    def delete(self, name: str) -> None:
        with self._account.writing() as connection:
            connection.execute(notes.delete().where(self._these, notes.c.name == short_text(name)))

    def copy_shared(self, connection: Connection, owner: str, subject: str) -> None:
        """Take the shared notes of another subject, where there is none of the same name here."""
        source = select(
            literal(self._account.owner), literal(self._subject), notes.c.name, notes.c.shared, notes.c.body
        )
        source = source.where(notes.c.owner == owner, notes.c.subject == subject, notes.c.shared)
        connection.execute(
            self._account.database.upsert(notes).from_select(list(notes.c), source).on_conflict_do_nothing()
        )


def _packed(data: object) -> bytes:
    return zlib.compress(msgspec.json.encode(data), 1)


def _unpacked(body: bytes, kind: Any) -> Any:
    return msgspec.json.decode(zlib.decompress(body), type=kind)
