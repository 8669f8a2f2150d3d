"""A presenter's steps: saved states with captions, kept in the scenario's notes and never in its history."""

import secrets
from contextlib import AbstractContextManager
from typing import Literal

import msgspec
from msgspec.structs import replace

from dashboard.scenario.base import InputError
from dashboard.store.account import Account
from dashboard.store.cache import Cache
from dashboard.store.notes import Notes
from dashboard.store.snapshot import Snapshot, read_snapshot
from dashboard.web.actions import command
from dashboard.web.frame import Frame

STEPS = "steps"
MOST_STEPS = 50
LONGEST_CAPTION = 160
# What a step keeps of the view. "allocation" is the slot that holds the chosen chart.
VIEW_KEYS = ("system", "resource", "partition", "queue", "reason", "t", "framework", "allocation", "wide")

Version = Literal["saved", "live"]

_snapshots: Cache[Snapshot] = Cache(16 * 2**20, lambda snapshot: snapshot.size + 20_000)


class Step(msgspec.Struct):
    id: str
    caption: str
    view: dict[str, str]
    saved: str  # The digest of its scenario.
    live: str = ""  # And of what the switches last made of it.


def steps_of(frame: Frame) -> list[Step]:
    return frame.notes.get(STEPS, list[Step]) or []


def position_in(steps: list[Step], identity: str) -> int | None:
    return next((position for position, step in enumerate(steps) if step.id == identity), None)


def state_of(frame: Frame, step: Step, version: Version) -> Snapshot:
    if cached := _snapshots.get(getattr(step, version)):
        return cached
    body = frame.notes.get(f"step {step.id} {version}", bytes)
    if body is None:
        raise InputError("That step was deleted in another tab.")
    snapshot = read_snapshot(body)
    return _snapshots.put(snapshot.digest, snapshot)


def add(frame: Frame, snapshot: Snapshot, caption: str) -> None:
    """After the step that is showing, or else at the end."""
    frame.require_saved()
    _require_room(steps_of(frame))
    view = {key: frame.view[key] for key in VIEW_KEYS if key in frame.view}
    step = Step(secrets.token_hex(4), _checked(caption), view, snapshot.digest)
    _keep(frame, step, "saved", snapshot)
    with _changing(frame) as steps:
        _require_room(steps)
        shown = position_in(steps, frame.view.get("step", ""))
        steps.insert(len(steps) if shown is None else shown + 1, step)
    if shown is not None:
        _show(frame, step)
    else:
        frame.toast(f"Saved as step {len(steps)}.", "good")


def keep_live(frame: Frame, identity: str, snapshot: Snapshot) -> None:
    _keep(frame, _find(steps_of(frame), identity), "live", snapshot)
    with _changing(frame) as steps:
        step = _find(steps, identity)
        step.live = "" if snapshot.digest == step.saved else snapshot.digest


@command
def walk(frame: Frame, by: int) -> None:
    """Relative, so that presses which outrun the paints all count. From the working scenario, go to the first."""
    steps = steps_of(frame)
    position = position_in(steps, frame.view.get("step", ""))
    if position is None and steps and by > 0:
        _show(frame, steps[0])
    elif position is not None and 0 <= position + by < len(steps):
        _show(frame, steps[position + by])


@command
def show(frame: Frame, identity: str) -> None:
    _show(frame, _find(steps_of(frame), identity))


@command
def recaption(frame: Frame, identity: str, caption: str) -> None:
    with _changing(frame) as steps:
        _find(steps, identity).caption = _checked(caption)


@command
def move(frame: Frame, identity: str, by: int) -> None:
    with _changing(frame) as steps:
        position = steps.index(_find(steps, identity))
        steps.insert(max(0, position + by), steps.pop(position))


@command
def delete(frame: Frame, identity: str) -> None:
    with _changing(frame) as steps:
        steps.remove(_find(steps, identity))
    for version in ("saved", "live"):
        frame.notes.delete(f"step {identity} {version}")


@command
def open_copy(frame: Frame, identity: str) -> None:
    """For changes that the switches cannot make."""
    steps = steps_of(frame)
    step = _find(steps, identity)
    scenario = state_of(frame, step, "saved").scenario
    frame.open(replace(scenario, name=step.caption), f"Step {steps.index(step) + 1} of {frame.scenario.name}")
    frame.toast("This is a copy of the step. The presentation is under My scenarios.")


def _changing(frame: Frame) -> AbstractContextManager[list[Step]]:
    return frame.notes.changing(STEPS, list[Step])


def _find(steps: list[Step], identity: str) -> Step:
    position = position_in(steps, identity)
    if position is None:
        raise InputError("That step was deleted in another tab.")
    return steps[position]


def _require_room(steps: list[Step]) -> None:
    if len(steps) >= MOST_STEPS:
        raise InputError(f"A scenario keeps up to {MOST_STEPS} steps. Delete one first.")


def _show(frame: Frame, step: Step) -> None:
    frame.view = {**step.view, "step": step.id}


def _keep(frame: Frame, step: Step, version: Version, snapshot: Snapshot) -> None:
    # Through an account with no receipt: the action counts as saved only once the list of steps is.
    notes = Notes(Account(frame.account.database, frame.account.owner), frame.document.id)
    notes.put(f"step {step.id} {version}", snapshot.body)
    _snapshots.put(snapshot.digest, snapshot)


def _checked(caption: str) -> str:
    caption = " ".join(caption.split())
    if not 0 < len(caption) <= LONGEST_CAPTION:
        raise InputError(f"Give the step a caption of 1 to {LONGEST_CAPTION} characters.")
    return caption
