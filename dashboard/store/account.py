"""One visitor's access to the store. Every query made through it is confined to their own rows."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, select

from dashboard.store.database import Database
from dashboard.store.schema import receipts


class Receipt(NamedTuple):
    """Names one action: each tab numbers its own."""

    tab: str
    number: int


class AlreadySavedError(Exception):
    """The action was saved before, though its reply may never have arrived."""

    def __init__(self, scenario: str | None) -> None:
        self.scenario = scenario


class Account:
    def __init__(self, database: Database, owner: str) -> None:
        self.database = database
        self.owner = owner
        self.receipt: Receipt | None = None  # Saved with the next write, in the same transaction.

    @contextmanager
    def writing(self, scenario: str | None = None) -> Iterator[Connection]:
        """`scenario` is the one that the tab shows after this write, if the write decides that."""
        with self.database.writing() as connection:
            if self.receipt:
                self._claim(connection, self.receipt, scenario)
            yield connection
        self.receipt = None

    def refuse_repeat(self, receipt: Receipt) -> None:
        with self.database.reading() as connection:
            self._refuse_repeat(connection, receipt)

    def _refuse_repeat(self, connection: Connection, receipt: Receipt) -> None:
        mine = (receipts.c.owner == self.owner) & (receipts.c.tab == receipt.tab)
        row = connection.execute(select(receipts.c.scenario).where(mine, receipts.c.number >= receipt.number)).first()
        if row:
            raise AlreadySavedError(row.scenario)

    def _claim(self, connection: Connection, receipt: Receipt, scenario: str | None) -> None:
        values = {"number": receipt.number, "scenario": scenario, "updated": time.time()}
        claim = self.database.upsert(receipts).values(owner=self.owner, tab=receipt.tab, **values)
        claim = claim.on_conflict_do_update(
            index_elements=["owner", "tab"], set_=values, where=receipts.c.number < receipt.number
        )
        if connection.execute(claim.returning(receipts.c.number)).first() is None:
            self._refuse_repeat(connection, receipt)


def short_text(text: str) -> str:
    """For a column that is only ever shown. PostgreSQL refuses NUL."""
    return text.replace("\0", "")[:200]
