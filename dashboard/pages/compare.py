"""Compare: a pinned baseline against the scenario as it stands."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from dashboard.components import controls, ui
from dashboard.components.planning import answer
from dashboard.components.planning.studies import desk, exhibit_of
from dashboard.components.tree import tree
from dashboard.edits.systems import TITLES
from dashboard.planning.compare import SEEDS, CompareQuestion
from dashboard.planning.lab import MOST_SEEDS, is_generated
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.store.snapshot import read_snapshot
from dashboard.web import h
from dashboard.web.actions import call, command, view
from dashboard.web.frame import Frame
from dashboard.web.page import Page

PIN = "compare/pin"
PINNED = "compare/scenario"
SEEDS_NOTE = "compare/seeds"
SEED_COUNTS = ("5", str(SEEDS), "20", "50")


class Pin(Struct):
    digest: str
    name: str


class Baseline(NamedTuple):
    digest: str
    name: str
    pinned: bool


@command
def pin(frame: Frame, identity: str = "") -> None:
    """Pin this scenario as it stands, or another of the visitor's."""
    snapshot = frame.library.read(identity).snapshot if identity else frame.snapshot
    frame.notes.put(PINNED, snapshot.body, shared=True)
    frame.notes.put(PIN, Pin(snapshot.digest, snapshot.scenario.name), shared=True)


@command
def unpin(frame: Frame) -> None:
    frame.notes.delete(PIN)
    frame.notes.delete(PINNED)


@command
def set_seeds(frame: Frame, count: Annotated[int, Meta(ge=1, le=MOST_SEEDS)]) -> None:
    frame.notes.put(SEEDS_NOTE, count, shared=True)


@command
def run_again(frame: Frame) -> None:
    baseline = _baseline(frame)
    question = CompareQuestion(_scenario_of(frame, baseline), frame.system, int(_seeds(frame)))
    desk(frame, "compare").start(question, _asked(frame, baseline))


def _baseline(frame: Frame) -> Baseline:
    """Until one is pinned, the oldest version that the history holds."""
    if found := frame.notes.get(PIN, Pin):
        return Baseline(found.digest, found.name, True)
    oldest = next(iter(frame.document.history.values()), None)
    return Baseline(oldest.digest if oldest else frame.digest, frame.scenario.name, False)


def _scenario_of(frame: Frame, baseline: Baseline) -> Scenario:
    body = frame.notes.get(PINNED, bytes) if baseline.pinned else None
    found = read_snapshot(body) if body else frame.library.snapshot(frame.document.id, baseline.digest)
    if not found:
        raise InputError("The baseline has just changed in another tab. Reload the page.")
    return found.scenario


def _seeds(frame: Frame) -> str:
    """Kept with the scenario, since two tabs that disagreed would each keep restarting the other's comparison."""
    return str(frame.notes.get(SEEDS_NOTE) or SEEDS)


def _asked(frame: Frame, baseline: Baseline) -> dict[str, str]:
    return {"baseline": baseline.digest, "candidate": frame.digest, "seeds": _seeds(frame)}


def render(frame: Frame) -> h.Node:
    baseline = _baseline(frame)
    both = bool(frame.scenario.yarn and frame.scenario.mesos)
    systems = both and controls.segmented("System", frame.system, TITLES, view("system", queue=None))
    side = h.div(
        _baseline_card(frame, baseline),
        ui.card("Keep editing", tree(frame), actions=systems, cls="tree-panel"),
        cls="stack study-side",
    )
    title = h.h1("Compare", cls="visually-hidden")
    return h.div(
        title,
        side,
        _comparison(frame, baseline),
        cls=h.classes("study", baseline.digest != frame.digest and "answered"),
    )


def _comparison(frame: Frame, baseline: Baseline) -> h.Node:
    """An edit starts the comparison again by itself."""
    if baseline.digest == frame.digest:
        words = (
            "Change a capacity in the tree, or anything on another page, and this page shows who gains and who loses."
        )
        return ui.card(None, ui.empty("Nothing differs from the baseline yet", words, icon_name="arrow-left-right"))
    own = desk(frame, "compare")
    if (order := own.order()) is None or order.about != _asked(frame, baseline):
        run_again(frame)
    job = own.look()
    assert job
    again = job.progress.state == "stopped" and controls.button("Run again", call(run_again), cls="small")
    status = answer.status(frame, "compare", job, again)
    if job.result is None:
        words = "Who gains and who loses appears here. With random workloads, the first three give an early answer."
        waiting = job.progress.state == "running" and ui.card(None, ui.empty("Comparing", words, icon_name="hourglass"))
        return h.div(status, waiting, cls="stack study-main")
    brief, (chart,) = exhibit_of(frame, job)
    results = h.div(
        answer.answer_card("compare", job, brief),
        h.div(
            answer.chart_card(chart, answer.metric_picker(frame)),
            answer.changes_card(frame, brief, "Settings that differ"),
            cls="beside",
        ),
        answer.table_card(frame, brief.tables[0], "rows-0", cls="stacked"),
        answer.assumptions_card(brief),
        cls=h.classes("stack", job.earlier and "stale"),
    )
    return h.div(status, results, cls="stack study-main")


def _baseline_card(frame: Frame, baseline: Baseline) -> h.Element:
    oldest = next(iter(frame.document.history), 1)
    since = "as it was pinned" if baseline.pinned else "as it was opened" if oldest == 1 else "as far back as undo goes"
    others = [each for each in frame.library.listing() if each.id != frame.document.id]
    items = [ui.menu_item(each.name or "Untitled", call(pin, each.id)) for each in others[:30]]
    pinned_now = baseline.pinned and baseline.digest == frame.digest
    buttons = h.div(
        controls.button("Pin as baseline", call(pin), icon_name="pin-angle", disabled=pinned_now),
        bool(items) and ui.menu("Another", *items),
        baseline.pinned and controls.button("Unpin", call(unpin), kind="quiet"),
        cls="cluster",
    )
    seeds = controls.select(_seeds(frame), SEED_COUNTS, call(set_seeds), cls="small")
    return ui.card(
        "Baseline",
        h.p(h.strong(baseline.name), h.span(f", {since}", cls="muted")),
        buttons,
        is_generated(frame.scenario, frame.system) and controls.field("Random workloads to run", seeds, cls="inline"),
    )


PAGE = Page("/compare", "Compare", render, order=60, applies=lambda scenario: bool(scenario.yarn or scenario.mesos))
