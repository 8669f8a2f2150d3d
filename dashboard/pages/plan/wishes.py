"""Targets for single queues, and the bounds of a tuning. Each has a dialog, and is kept with the scenario."""

from typing import Literal

from dashboard.components import controls, ui
from dashboard.components.paging import page_start, pager
from dashboard.edits.keys import ROOT, QueueTree
from dashboard.edits.quantities import plain, read_seconds, write_amount, write_seconds
from dashboard.edits.roles import role_names
from dashboard.edits.systems import mesos_of, yarn_of
from dashboard.planning.choices import label_of
from dashboard.planning.dials import Dial, dials_of, read_bound
from dashboard.planning.targets import Targets
from dashboard.web import h
from dashboard.web.actions import call, command, view
from dashboard.web.frame import Frame

Bounds = dict[str, tuple[float | None, float | None]]
ROWS = 40


def _queues(frame: Frame) -> list[str]:
    if frame.system == "mesos":
        return role_names(mesos_of(frame.scenario))
    return [path for path in QueueTree(yarn_of(frame.scenario).properties).children if path != ROOT]


def targets(frame: Frame) -> dict[str, float]:
    """Without those of queues that have since gone."""
    kept: dict[str, float] = frame.notes.get(f"plan/targets/{frame.system}", dict[str, float]) or {}
    return {queue: kept[queue] for queue in _queues(frame) if queue in kept} if kept else {}


def bounds(frame: Frame) -> Bounds:
    kept: Bounds = frame.notes.get(f"plan/bounds/{frame.system}", Bounds) or {}
    dials = dials_of(frame.scenario, frame.system, {}) if kept else []
    return {dial.key: kept[dial.key] for dial in dials if dial.key in kept}


@command
def set_target(frame: Frame, queue: str, text: str) -> None:
    with frame.notes.changing(f"plan/targets/{frame.system}", dict[str, float], shared=True) as wanted:
        wanted.pop(queue, None)
        if text.strip():
            wanted[queue] = read_seconds(text)
            Targets(queues=wanted).check()


@command
def set_bound(frame: Frame, key: str, end: Literal["low", "high"], text: str) -> None:
    with frame.notes.changing(f"plan/bounds/{frame.system}", Bounds, shared=True) as wanted:
        low, high = wanted.pop(key, (None, None))
        span = (read_bound(text), high) if end == "low" else (low, read_bound(text))
        if span != (None, None):
            wanted[key] = span
            dials_of(frame.scenario, frame.system, {key: span})


def dialog(frame: Frame) -> h.Node:
    match frame.view.get("dialog"):
        case "targets":
            return _targets_dialog(frame)
        case "bounds":
            return _bounds_dialog(frame)
    return None


def _dialog(frame: Frame, title: str, lead: str, table: h.Node, start: int, total: int) -> h.Node:
    done = controls.button("Done", ui.CLOSE, kind="primary")
    sought, find = frame.view.get("dialog.find"), view("dialog.find", **{"dialog.rows": None})
    search = bool(sought or total > ROWS) and controls.text(
        sought, find, live=True, type="search", placeholder="Find by name", aria_label="Find by name"
    )
    rows = table if total or not sought else h.p("Nothing matches.", cls="muted")
    return ui.dialog(title, h.p(lead, cls="muted"), search, rows, pager("dialog.rows", start, ROWS, total), footer=done)


def _is_sought(frame: Frame, name: str) -> bool:
    return frame.view.get("dialog.find", "").strip().casefold() in name.casefold()


def _targets_dialog(frame: Frame) -> h.Node:
    queues, kept = [queue for queue in _queues(frame) if _is_sought(frame, queue)], targets(frame)
    start = page_start(frame.view.get("dialog.rows"), ROWS, len(queues))

    def field(queue: str) -> h.Element:
        value = write_seconds(kept[queue]) if queue in kept else ""
        return controls.text(value, call(set_target, queue), cls="small num wish", aria_label=f"Target of {queue}")

    rows = [(queue, field(queue)) for queue in queues[start : start + ROWS]]
    table = ui.table("Targets", ("Queue" if frame.system == "yarn" else "Role", "Longest p95 wait"), rows, numeric=(1,))
    lead = (
        "Type a time, such as 30 s or 1 h. It holds beside a target for the whole cluster, and replaces one for each."
    )
    return _dialog(frame, "Targets of their own", lead, table, start, len(queues))


def _bounds_dialog(frame: Frame) -> h.Node:
    kept = bounds(frame)
    dials = [dial for dial in dials_of(frame.scenario, frame.system, kept) if _is_sought(frame, label_of(dial.key))]
    start = page_start(frame.view.get("dialog.rows"), ROWS, len(dials))

    def written(dial: Dial, value: float | None) -> str:
        if value is None:
            return ""
        return write_amount(value, "memory") if dial.unit == "MiB" else plain(value) + dial.unit

    def row(dial: Dial) -> list[h.Node]:
        label = label_of(dial.key)
        ends = zip(
            ("low", "high"), ("Least", "Most"), kept.get(dial.key, (None, None)), (dial.low, dial.high), strict=True
        )
        fields = [
            controls.text(
                written(dial, given),
                call(set_bound, dial.key, end),
                placeholder=written(dial, default),
                cls="small num wish",
                aria_label=f"{word} for {label}",
            )
            for end, word, given, default in ends
        ]
        return [label, written(dial, dial.start), *fields]

    rows = map(row, dials[start : start + ROWS])
    table = ui.table("Bounds", ("Setting", "Today", "Least", "Most"), rows, numeric=(1, 2, 3))
    lead = "The search keeps each setting within these values. To leave one alone, type today’s value in both."
    return _dialog(frame, "Bounds of the search", lead, table, start, len(dials))
