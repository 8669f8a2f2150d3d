"""Share links: fixed snapshots that anyone with the token may copy, until the owner revokes them."""

import secrets
import time
from typing import NamedTuple

import msgspec
from sqlalchemy import func, select

from dashboard.scenario.base import InputError
from dashboard.store.account import Account, short_text
from dashboard.store.library import Document, Library
from dashboard.store.notes import Notes
from dashboard.store.schema import notes, shares
from dashboard.store.snapshot import read_snapshot

MAX_SHARES = 200


class Link(NamedTuple):
    token: str
    name: str
    path: str
    created: float


class Opened(NamedTuple):
    """The visitor's private copy, and where the link points."""

    scenario: str
    path: str
    view: dict[str, str]


class Shares:
    def __init__(self, account: Account) -> None:
        self._account = account
        self._mine = shares.c.owner == account.owner

    def create(self, document: Document, path: str, view: dict[str, str]) -> str:
        link = Link(secrets.token_urlsafe(16), short_text(document.snapshot.scenario.name), path, time.time())
        contents = {"view": msgspec.json.encode(view), "body": document.snapshot.body}
        with self._account.writing() as connection:
            if (connection.scalar(select(func.count()).where(self._mine)) or 0) >= MAX_SHARES:
                raise InputError(f"One browser keeps up to {MAX_SHARES} links. Revoke some that are no longer needed.")
            connection.execute(shares.insert(), {"owner": self._account.owner, **link._asdict(), **contents})
            Notes(self._account, link.token).copy_shared(connection, self._account.owner, document.id)
        return link.token

    def listing(self) -> list[Link]:
        query = select(*(shares.c[name] for name in Link._fields)).where(self._mine).order_by(shares.c.created.desc())
        with self._account.database.reading() as connection:
            return [Link(*row) for row in connection.execute(query)]

    def revoke(self, token: str) -> None:
        token = short_text(token)
        with self._account.writing() as connection:
            if connection.execute(shares.delete().where(self._mine, shares.c.token == token)).rowcount:
                connection.execute(notes.delete().where(notes.c.owner == self._account.owner, notes.c.subject == token))

    def open(self, token: str) -> Opened:
        with self._account.database.reading() as connection:
            row = connection.execute(select(shares).where(shares.c.token == short_text(token))).first()
        if row is None:
            raise InputError("This link was revoked, or is incomplete. Ask whoever sent it for a new one.")
        copy = Library(self._account).create(read_snapshot(row.body), "Opened a shared link", f"link/{row.token}")
        with self._account.writing(copy) as connection:
            Notes(self._account, copy).copy_shared(connection, row.owner, row.token)
        return Opened(copy, row.path, msgspec.json.decode(row.view))
