"""A visitor's scenarios, each a bounded line of revisions with a head that undo and redo move."""

import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from dashboard.scenario.base import InputError
from dashboard.store.account import Account, short_text
from dashboard.store.cache import Cache
from dashboard.store.schema import notes, receipts, revisions, scenarios
from dashboard.store.snapshot import Snapshot, read_snapshot

MAX_SCENARIOS = 200
MAX_REVISIONS = 100
MAX_HISTORY_BYTES = 32 * 2**20
FORGET_AFTER = 30 * 86_400  # Untouched copies and receipts, never anyone's work.

_snapshots: Cache[Snapshot] = Cache(48 * 2**20, lambda snapshot: snapshot.size + 20_000)


class Revision(NamedTuple):
    number: int
    label: str
    created: float
    digest: str
    size: int


class Listing(NamedTuple):
    id: str
    name: str
    updated: float


class Document(NamedTuple):
    """A stored scenario at one moment."""

    id: str
    head: int
    previous: int | None
    moves: int
    history: dict[int, Revision]  # Oldest first. Those past the head were undone.
    snapshot: Snapshot
    origin: str | None = None  # Set while it is an untouched copy.


class MissingError(InputError):
    def __init__(self) -> None:
        super().__init__("That scenario was deleted, or belongs to another browser. Its owner can share a link to it.")


class _OvertakenError(Exception):
    """Another writer moved the head first."""


class Library:
    def __init__(self, account: Account) -> None:
        self._account = account
        self._database = account.database
        self._mine = scenarios.c.owner == account.owner

    def listing(self) -> list[Listing]:
        """Newest first, without the copies that were only looked at."""
        query = select(scenarios.c.id, scenarios.c.name, scenarios.c.updated).order_by(scenarios.c.updated.desc())
        with self._database.reading() as connection:
            return [Listing(*row) for row in connection.execute(query.where(self._mine, scenarios.c.origin.is_(None)))]

    def latest(self, since: float = 0) -> str | None:
        query = select(scenarios.c.id).where(self._mine, scenarios.c.updated >= since)
        query = query.order_by(scenarios.c.updated.desc()).limit(1)
        with self._database.reading() as connection:
            return connection.scalars(query).first()

    def create(self, snapshot: Snapshot, label: str, origin: str | None = None) -> str:
        """Returns the id. An untouched copy from the same `origin` is used again."""
        origin = origin and f"{origin}/{snapshot.digest}"
        with self._database.reading() as connection:
            copy = origin and connection.scalar(select(scenarios.c.id).where(self._mine, scenarios.c.origin == origin))
        if copy:
            self.visit(copy)
            return str(copy)
        identity, now = secrets.token_urlsafe(16), time.time()
        row = {"id": identity, "owner": self._account.owner, "name": short_text(snapshot.scenario.name)}
        with self._account.writing(identity) as connection:
            self._make_room(connection, now)
            connection.execute(scenarios.insert(), {**row, "origin": origin, "head": 1, "moves": 0, "updated": now})
            _add_revision(connection, identity, 1, label, snapshot)
        return identity

    def visit(self, identity: str) -> None:
        """Make it the one that a new tab opens."""
        with self._account.writing(identity) as connection:
            connection.execute(scenarios.update().where(self._is(identity)).values(updated=time.time()))

    def read(self, identity: str) -> Document:
        columns = [revisions.c[name] for name in Revision._fields]
        query = (
            select(scenarios.c.head, scenarios.c.previous, scenarios.c.moves, scenarios.c.origin, *columns)
            .join(revisions, revisions.c.scenario == scenarios.c.id)
            .where(self._is(identity))
            .order_by(revisions.c.number)
        )
        while True:
            with self._database.reading() as connection:
                rows = connection.execute(query).all()
            if not rows:
                raise MissingError
            head, previous, moves, origin = rows[0][:4]
            history = {row.number: Revision(*row[4:]) for row in rows}
            # It is gone only if another tab replaced it since the query above.
            if snapshot := self.snapshot(identity, history[head].digest):
                return Document(identity, head, previous, moves, history, snapshot, origin)

    def has_moved(self, document: Document) -> bool:
        with self._database.reading() as connection:
            moves: int | None = connection.scalar(select(scenarios.c.moves).where(self._is(document.id)))
        return moves != document.moves

    def snapshot(self, identity: str, digest: str) -> Snapshot | None:
        if cached := _snapshots.get(digest):
            return cached
        query = select(revisions.c.body).join(scenarios, revisions.c.scenario == scenarios.c.id)
        with self._database.reading() as connection:
            body = connection.scalar(query.where(self._is(identity), revisions.c.digest == digest).limit(1))
        return None if body is None else _snapshots.put(digest, read_snapshot(body))

    def change(self, document: Document, edit: Callable[[Snapshot], Snapshot], label: str) -> Document:
        """Apply `edit` to the head, and again to the new head if another tab has moved it meanwhile."""
        while True:
            snapshot = edit(document.snapshot)
            try:
                if snapshot.digest == document.snapshot.digest:
                    latest = self.read(document.id)
                    if latest.moves == document.moves:
                        return latest
                    raise _OvertakenError
                with self._account.writing(document.id) as connection:
                    self._move(connection, document, document.head + 1, snapshot)
                    _drop_revisions(connection, document, len(snapshot.body))
                    _add_revision(connection, document.id, document.head + 1, label, snapshot)
                return self.read(document.id)
            except _OvertakenError:
                document = self.read(document.id)

    def move(self, document: Document, choose: Callable[[int], int]) -> Document:
        """Move the head to the revision that `choose` picks, given the present one, if there is such a revision."""
        while (revision := document.history.get(choose(document.head))) and revision.number != document.head:
            try:
                if snapshot := self.snapshot(document.id, revision.digest):
                    with self._account.writing(document.id) as connection:
                        self._move(connection, document, revision.number, snapshot)
                    return self.read(document.id)
            except _OvertakenError:
                pass
            document = self.read(document.id)
        return document

    def delete(self, identity: str) -> None:
        with self._account.writing() as connection:
            _delete(connection, self._is(identity))

    def _is(self, identity: str) -> ColumnElement[bool]:
        return self._mine & (scenarios.c.id == short_text(identity))

    def _move(self, connection: Connection, document: Document, head: int, snapshot: Snapshot) -> None:
        update = scenarios.update().where(self._is(document.id), scenarios.c.moves == document.moves)
        values = {"head": head, "previous": document.head, "moves": document.moves + 1, "updated": time.time()}
        name = short_text(snapshot.scenario.name)
        if not connection.execute(update, {**values, "name": name, "origin": None}).rowcount:
            raise _OvertakenError

    def _make_room(self, connection: Connection, now: float) -> None:
        _delete(connection, scenarios.c.origin.is_not(None) & (scenarios.c.updated < now - FORGET_AFTER))
        connection.execute(receipts.delete().where(receipts.c.updated < now - FORGET_AFTER))
        if (connection.scalar(select(func.count()).where(self._mine)) or 0) < MAX_SCENARIOS:
            return
        _delete(connection, self._mine & scenarios.c.origin.is_not(None))
        kept = connection.scalar(select(func.count()).where(self._mine)) or 0
        if kept >= MAX_SCENARIOS:
            raise InputError(f"One browser keeps up to {MAX_SCENARIOS} scenarios. Delete some under My scenarios.")


def _add_revision(connection: Connection, identity: str, number: int, label: str, snapshot: Snapshot) -> None:
    revision = Revision(number, short_text(label), time.time(), snapshot.digest, len(snapshot.body))
    connection.execute(revisions.insert(), {"scenario": identity, "body": snapshot.body, **revision._asdict()})
    _snapshots.put(snapshot.digest, snapshot)


def _drop_revisions(connection: Connection, document: Document, size: int) -> None:
    """Make room after the head: drop what was undone, and the oldest beyond the bounds. One undo always remains."""
    oldest = document.head
    size += document.history[oldest].size
    while (older := document.history.get(oldest - 1)) and document.head - older.number + 2 <= MAX_REVISIONS:
        if (size := size + older.size) > MAX_HISTORY_BYTES:
            break
        oldest = older.number
    outside = ~revisions.c.number.between(oldest, document.head)
    connection.execute(revisions.delete().where(revisions.c.scenario == document.id, outside))


def _delete(connection: Connection, which: ColumnElement[bool]) -> None:
    for identity, owner in connection.execute(
        scenarios.delete().where(which).returning(scenarios.c.id, scenarios.c.owner)
    ).all():
        connection.execute(revisions.delete().where(revisions.c.scenario == identity))
        connection.execute(notes.delete().where(notes.c.owner == owner, notes.c.subject == identity))
