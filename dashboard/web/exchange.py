"""The one round trip: apply a tab's actions in order, then send what it must repaint."""

import logging
import time
import zlib
from collections.abc import Callable
from contextlib import ExitStack

import msgspec

from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.store.account import Account, AlreadySavedError, Receipt
from dashboard.store.database import Database, UnavailableError
from dashboard.store.library import Document, Library, MissingError
from dashboard.store.shares import Shares
from dashboard.store.snapshot import read_snapshot, snapshot_of
from dashboard.web import actions
from dashboard.web.budget import ACTION_SECONDS, Budgets, right_of_way
from dashboard.web.frame import Frame
from dashboard.web.h import Node, Painter
from dashboard.web.history import describe
from dashboard.web.outcomes import Outcomes, OvertakenError
from dashboard.web.protocol import Reply, Request, Sent, Toast

log = logging.getLogger(__name__)

MAX_VIEW_KEYS = 40
MAX_VIEW_TEXT = 2_000
BATCH_SECONDS = 1.0  # Actions beyond this wait for the next request.
FAULT = "Queuescope failed here, and your scenario is as it was. The server’s log has the cause."

Draw = Callable[[Frame, str], tuple[str, Node]]  # With a fault to show in place of the page, gives title and tree.


class Exchange:
    def __init__(self, database: Database, draw: Draw, opening: Scenario, always_open: bool = False) -> None:
        """A new visitor gets `opening`. With `always_open` so does an old one, until they have a copy of it."""
        self._database = database
        self._draw = draw
        self._opening = snapshot_of(opening)
        self._opening_since = time.time() if always_open else 0.0
        self._origin = "files" if always_open else "example"
        self._budgets = Budgets()

    def answer(self, owner: str, request: Request) -> Reply:
        reply = Reply(request.path, request.view, request.scenario)
        if wait := self._budgets.wait(owner, time.monotonic()):
            log.info("visitor=%s is over budget for %.1f s", owner[:8], wait)
            reply.wait = wait
            return reply
        began, began_working = time.monotonic(), time.thread_time()
        with right_of_way.quick(), ExitStack() as locks:
            self._answer(Account(self._database, owner), request, reply, Outcomes(locks, request.polling))
        saved = sum(sent.action.kind != "view" for sent in request.actions[: len(reply.settled)])
        worked = time.thread_time() - began_working
        self._budgets.charge(owner, max(worked, ACTION_SECONDS * saved), time.monotonic())
        names = ",".join(sent.action.name.rpartition(".")[2][:40] or "view" for sent in request.actions[:5])
        took = 1000 * (time.monotonic() - began)
        log.info(
            "visitor=%s page=%r actions=%r ms=%.0f cpu_ms=%.0f", owner[:8], reply.path[:40], names, took, 1000 * worked
        )
        return reply

    def _answer(self, account: Account, request: Request, reply: Reply, outcomes: Outcomes) -> None:
        try:
            frame = Frame(request, account, self._find(account, request, reply), outcomes)
        except UnavailableError as error:
            reply.unsaved = str(error)
            if request.link or (request.scenario and request.copy is None):
                return  # The tab will ask again, with its copy if it has one.
            frame = Frame(request, account, self._without_store(request), outcomes)
            frame.unsaved = reply.unsaved
        deadline = time.monotonic() + BATCH_SECONDS
        for sent in request.actions:
            name = f"{sent.tab}/{sent.number}"
            if name not in reply.settled and (refusal := _perform(frame, sent)) is not None:
                reply.settled[name] = refusal
            if time.monotonic() > deadline and not frame.unsaved:
                break
        if request.polling and not (request.actions or frame.unsaved):
            outcomes.abandon_when(lambda: frame.library.has_moved(frame.document))
        try:
            self._paint(frame, request, reply)
        except OvertakenError:
            reply.refresh, reply.shown = 0, request.shown
            return
        if outcomes.unfinished:
            frame.refresh(0)
            simulation = outcomes.unfinished[0]
            reply.shown = simulation.digest, simulation.run.time if simulation.run else 0
        reply.path, reply.view, reply.scenario = frame.path, frame.view, frame.document.id or None
        reply.unsaved, reply.refresh, reply.downloads = frame.unsaved, frame.refresh_after, frame.downloads
        reply.toasts = reply.toasts + frame.toasts
        reply.digest = frame.document.snapshot.digest
        if reply.digest != request.digest:
            reply.copy = frame.document.snapshot.body
        if request.polling and _is_behind(reply.shown, request.shown):
            # The other worker has come further with this run, and the charts must not go backwards.
            reply.tree, reply.sections, reply.shown = None, {}, request.shown

    def _find(self, account: Account, request: Request, reply: Reply) -> Document:
        library = Library(account)
        try:
            if request.link:
                request.scenario, request.path, request.view = Shares(account).open(request.link)
                reply.toasts = [Toast("This is your own copy of a shared scenario. Nobody else sees your changes.")]
            if request.scenario:
                return library.read(request.scenario)
        except InputError as error:
            # Edits meant for one scenario must never land on another.
            reply.settled = {f"{sent.tab}/{sent.number}": str(error) for sent in request.actions}
            reply.toasts = [] if request.actions else [Toast(str(error), "bad")]
            request.view = {}
        # Actions with no scenario were made on the opening one, while the store was down.
        latest = None if request.actions and not request.scenario else library.latest(self._opening_since)
        return library.read(latest or library.create(self._opening, "Opened", self._origin))

    def _without_store(self, request: Request) -> Document:
        try:
            snapshot = snapshot_of(read_snapshot(request.copy).scenario) if request.copy else self._opening
        except zlib.error, msgspec.MsgspecError:
            raise InputError("This tab’s copy of the scenario is damaged. Reload the page.") from None
        return Document(request.scenario or "", 0, None, 0, {}, snapshot)

    def _paint(self, frame: Frame, request: Request, reply: Reply) -> None:
        def paint(fault: str) -> None:
            painter = Painter(frozenset(request.known), {})
            reply.title, tree = self._draw(frame, fault)
            reply.tree, reply.sections = msgspec.Raw(painter.encode(tree)), painter.sections

        try:
            return paint("")
        except OvertakenError:
            raise
        except UnavailableError as error:
            frame.unsaved, fault = str(error), f"This cannot be shown while {error}."
        except InputError as error:
            fault = str(error)
        except Exception:
            log.exception("Could not draw %r", frame.path)
            fault = FAULT
        try:
            return paint(fault)
        except Exception:
            if "dialog" not in frame.view:
                raise
            # It was the top bar's dialog that failed, and the page may do without it.
            frame.toast(fault, "bad")
            _close_dialog(frame)
            return self._paint(frame, request, reply)


def _is_behind(ours: tuple[str, int] | None, theirs: tuple[str, int] | None) -> bool:
    return ours is not None and theirs is not None and ours[0] == theirs[0] and ours[1] < theirs[1]


def _perform(frame: Frame, sent: Sent) -> str | None:
    """Returns "" when done, the reason when refused, and None when it is shown but not saved."""
    before = frame.snapshot
    try:
        if sent.action.kind != "view":
            _call(frame, sent)
    except AlreadySavedError as saved:
        if saved.scenario:
            try:
                frame.show(frame.library.read(saved.scenario))
            except (MissingError, UnavailableError) as error:
                return str(error)
    except UnavailableError as error:
        return f"That cannot be done while {error}. Try again later."
    except InputError as error:
        return str(error) or "That is not possible."
    except Exception:
        log.exception("Could not perform %r", sent.action.name)
        return FAULT
    finally:
        frame.account.receipt = None
    _change_view(frame, sent)
    return None if frame.unsaved and frame.snapshot is not before else ""


def _call(frame: Frame, sent: Sent) -> None:
    function = actions.resolve(sent.action)
    bound = actions.bind(function, sent.action, sent.values, sent.fields)
    if not frame.unsaved:  # Or a later action's receipt would vouch for the unsaved ones before it.
        frame.account.receipt = Receipt(sent.tab, sent.number)
        try:
            if sent.again:
                frame.account.refuse_repeat(frame.account.receipt)
        except UnavailableError as error:
            frame.unsaved, frame.account.receipt = str(error), None
    if sent.scenario not in (None, frame.document.id):
        raise InputError("Another scenario was opened first, so that change was not made.")
    if sent.action.kind == "edit":
        label = describe(frame.scenario, function, *bound.args, **bound.kwargs)
        frame.change(lambda scenario: function(scenario, *bound.args, **bound.kwargs), label)
    else:
        function(frame, *bound.args, **bound.kwargs)


def _close_dialog(frame: Frame) -> None:
    frame.view = {key: value for key, value in frame.view.items() if key.partition(".")[0] != "dialog"}


def _change_view(frame: Frame, sent: Sent) -> None:
    action = sent.action
    changes = dict(action.view)
    if action.kind == "view":
        changes |= {action.name: sent.values[0]} if action.name and sent.values else sent.fields
    if action.path is not None or "dialog" in changes:
        _close_dialog(frame)
    frame.path = action.path or frame.path
    for key, value in changes.items():
        if value is None or value == "" or value is False:
            frame.view.pop(key, None)
        elif key in frame.view or len(frame.view) < MAX_VIEW_KEYS:
            frame.view[key] = actions.view_text(value)[:MAX_VIEW_TEXT]
