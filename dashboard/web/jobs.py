"""Studies in the background.

A thread of the web worker that took the order hands the runs to processes of low priority. All that a page needs is
in the store, so any web worker can show progress, cancel the job, or start it again if its own worker has died.
"""

import logging
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from threading import BoundedSemaphore, Lock, Thread
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dashboard.core.problems import RefusedError
from dashboard.planning.lab import Lab
from dashboard.planning.workers import ATTEMPTS, Workers, open_workers
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.store.account import Account
from dashboard.store.database import UnavailableError
from dashboard.store.notes import VISITOR, Notes
from dashboard.store.snapshot import read_snapshot
from dashboard.web.budget import right_of_way
from dashboard.web.frame import Frame

log = logging.getLogger(__name__)

NICENESS = 10
MOST_JOBS = 100  # In one web worker.
LONGEST_SECONDS = 30 * 60
SAVE_SECONDS = 0.7
BEAT_SECONDS = 3
DEAD_SECONDS = 12  # Without a beat.
POLL_SECONDS = 0.4

State = Literal["running", "done", "failed", "stopped"]


class Study(NamedTuple):
    name: str
    lane: str  # A visitor has one job at a time in each lane. A new one stops the last.
    run: Callable[[Scenario, Any, Lab], Any]
    question: type
    result: type


class Order(Struct):
    id: str
    digests: list[str]  # The scenario that was studied, and what the visitor has since loaded from the result.
    placed: float
    about: dict[str, str]  # Whatever the page wants back, such as its form.
    attempt: int = 1


class Progress(Struct):
    id: str
    state: State = "running"
    beat: float = 0
    share: float = 0
    words: str = "Starting"  # What it is doing, or why it failed.
    runs: int = 0  # Those that have finished.


class _Input(Struct):
    scenario: bytes
    question: bytes


class _Output(Struct):
    id: str
    result: bytes  # MessagePack, since JSON has no infinity.


class Job(NamedTuple):
    order: Order
    progress: Progress
    result: Any  # None, partial or whole.
    earlier: bool  # The result is that of the job before, shown until this one has its own.


class _StoppedError(Exception):
    pass


class Desk:
    """One study's job, for one cluster of one visitor's scenario."""

    def __init__(self, frame: Frame, study: Study) -> None:
        self._frame = frame
        self._study = study
        self._notes, self._tickets = frame.notes, frame.visitor_notes
        self._prefix = f"job/{study.name}/{frame.system}/"

    def start(self, question: object, about: dict[str, str]) -> None:
        self._frame.require_saved()
        given = _Input(self._frame.snapshot.body, msgspec.msgpack.encode(question))
        self._notes.put(self._prefix + "input", given, keep=False)
        self._launch(Order("", [self._frame.digest], 0, about), given)

    def order(self) -> Order | None:
        found: Order | None = self._notes.get(self._prefix + "order", Order)
        return found

    def look(self) -> Job | None:
        """While the job runs, this also has the tab ask again."""
        if (order := self.order()) is None:
            return None
        progress: Progress | None = self._notes.get(self._prefix + "progress", Progress)
        if progress is None or progress.id != order.id:
            progress = Progress(order.id, beat=order.placed)
        if progress.state == "running":
            progress = self._looked_after(order, progress)
        if progress.state == "running":
            self._frame.refresh(POLL_SECONDS / 2 if time.time() - order.placed < 2 else POLL_SECONDS)
        output: _Output | None = self._notes.get(self._prefix + "output", _Output)
        if output is None or (output.id != order.id and progress.state == "stopped"):
            return Job(order, progress, None, False)
        return Job(
            order, progress, msgspec.msgpack.decode(output.result, type=self._study.result), output.id != order.id
        )

    def cancel(self) -> None:
        if (order := self.order()) and self._tickets.get(_ticket(self._study)) == order.id:
            self._tickets.delete(_ticket(self._study))

    def studied(self) -> Scenario:
        return read_snapshot(self._notes.get(self._prefix + "input", _Input).scenario).scenario

    def load(self, change: Callable[[Scenario], Scenario], label: str) -> None:
        """Make a change that the result offers, in place of the last one taken from it. Other edits are kept."""
        order = self.order()
        untouched = order is not None and self._frame.digest in order.digests
        self._frame.change(lambda scenario: change(self.studied() if untouched else scenario), label)
        if order and untouched:
            digests = [order.digests[0], *order.digests[1:][-50:], self._frame.digest]
            self._notes.put(self._prefix + "order", replace(order, digests=digests), keep=False)

    def _looked_after(self, order: Order, progress: Progress) -> Progress:
        if self._tickets.get(_ticket(self._study)) != order.id:
            return replace(progress, state="stopped")
        if time.time() - progress.beat > DEAD_SECONDS:
            if order.attempt >= ATTEMPTS:
                return replace(progress, state="failed", words=f"The server restarted {ATTEMPTS} times during this.")
            self._launch(replace(order, attempt=order.attempt + 1), self._notes.get(self._prefix + "input", _Input))
        return progress

    def _launch(self, order: Order, given: _Input) -> None:
        order = replace(order, id=secrets.token_hex(8), placed=time.time())
        self._tickets.put(_ticket(self._study), order.id, keep=False)
        self._notes.put(self._prefix + "order", order, keep=False)
        account = Account(self._frame.account.database, self._frame.account.owner)
        clerk = _Clerk(account, self._frame.document.id, self._study, self._prefix, order)
        Thread(target=clerk.work, args=(given,), daemon=True).start()


def _ticket(study: Study) -> str:
    """Holds the id of the one job in its lane that may run."""
    return f"job/{study.lane}"


class _Clerk:
    def __init__(self, account: Account, scenario: str, study: Study, prefix: str, order: Order) -> None:
        self._notes, self._tickets = Notes(account, scenario), Notes(account, VISITOR)
        self._study = study
        self._prefix = prefix
        self._order = order
        self._next_save = time.monotonic() + SAVE_SECONDS
        self._saved = Progress(order.id, beat=order.placed)

    def work(self, given: _Input) -> None:
        with suppress(_StoppedError, UnavailableError):  # If the store is down, the next look starts it again.
            try:
                with _workers() as workers:
                    question: Any = msgspec.msgpack.decode(given.question, type=self._study.question)
                    result = self._study.run(
                        read_snapshot(given.scenario).scenario, question, Lab(workers, self._watch)
                    )
                self._save("done", 1, "", result)
            except RefusedError as error:
                self._save("failed", 0, f"The scheduler would refuse this configuration. {error}")
            except InputError as error:
                self._save("failed", 0, str(error))
            except _StoppedError, UnavailableError:
                raise
            except Exception:
                log.exception("The %s job failed", self._study.name)
                self._save("failed", 0, "Queuescope failed here. The server’s log has the cause.")

    def _watch(self, lab: Lab) -> None:
        right_of_way.give_way()
        if time.time() - self._order.placed > LONGEST_SECONDS:
            raise InputError(
                f"The dashboard gives a study {LONGEST_SECONDS // 60} minutes. Ask for less, or export the "
                f"scenario and use `queuescope {self._study.name}`."
            )
        if time.monotonic() < self._next_save:
            return
        began = time.thread_time()
        with suppress(UnavailableError):
            if lab.runs > self._saved.runs or time.time() - self._saved.beat > BEAT_SECONDS:
                partial = lab.partial() if lab.partial and lab.runs > self._saved.runs else None
                self._save("running", lab.progress, lab.doing, partial, lab.runs)
            else:
                self._require_wanted()
        # Large partial results are built less often, so that this thread leaves the processor to requests.
        self._next_save = time.monotonic() + min(BEAT_SECONDS, max(SAVE_SECONDS, 20 * (time.thread_time() - began)))

    def _require_wanted(self) -> None:
        """The order goes with its scenario, if that is deleted."""
        if self._tickets.get(_ticket(self._study)) != self._order.id or not self._notes.get(self._prefix + "order"):
            raise _StoppedError

    def _save(self, state: State, share: float, words: str, result: object = None, runs: int = 0) -> None:
        self._require_wanted()
        if result is not None:
            output = _Output(self._order.id, msgspec.msgpack.encode(result))
            self._notes.put(self._prefix + "output", output, keep=False)
        self._saved = Progress(self._order.id, state, time.time(), share, words, runs)
        self._notes.put(self._prefix + "progress", self._saved, keep=False)


_room = BoundedSemaphore(MOST_JOBS)
_starting = Lock()


@contextmanager
def _workers() -> Iterator[Workers]:
    """Only the server's environment says where runs go."""
    if not _room.acquire(blocking=False):
        raise InputError("The server is busy with other people’s studies. Try again in a minute.")
    try:
        if address := os.environ.get("QUEUESCOPE_DASK"):
            with closing(open_workers(address)) as workers:
                yield workers
        else:
            with _starting:
                workers = _local_workers()
            yield workers
    finally:
        _room.release()


@cache
def _local_workers() -> Workers:
    count = os.environ.get("QUEUESCOPE_WORKERS", "").strip()
    if count and not (count.isdecimal() and 1 <= int(count) <= 256):
        raise InputError("The server’s QUEUESCOPE_WORKERS must be a whole number from 1 to 256.")
    return open_workers(processes=int(count) if count else None, niceness=NICENESS)
