"""The Queues page: the full editor of YARN's queues and properties, or of Mesos's roles and flags."""

from collections.abc import Callable

from dashboard.components import controls, ui
from dashboard.components.editing import assumed, assumptions_about, page_heading
from dashboard.components.tree import tree
from dashboard.components.tree.drawing import chosen_in
from dashboard.components.tree.sources import Queues, Source, source_of
from dashboard.core.problems import ERROR, NOT_SIMULATED
from dashboard.edits.systems import yarn_of
from dashboard.formats.change import changes
from dashboard.pages.queues import dialogs, effective, mesos, pending, problems, properties, queue, scheduler
from dashboard.web import h
from dashboard.web.actions import go, view
from dashboard.web.frame import Frame
from dashboard.web.page import Page

_KEYS = {"+": "add", "F2": "rename", "M": "move", "D": "copy", "Del": "delete"}


def render(frame: Frame) -> h.Node:
    shares = frame.configuration.root.shares if frame.configuration else {}
    source = source_of(frame, partition if (partition := frame.view.get("partition", "")) in shares else "")
    tabs = _tabs(frame, source)
    tab = frame.view["tab"] if frame.view.get("tab") in tabs else "tree"
    buttons = [
        h.button(label, act=view(tab=name), type="button", aria_current="true" if name == tab else None)
        for name, (label, _) in tabs.items()
    ]
    return h.div(
        page_heading(frame, f"{source.noun.title()}s", None, _assumed_cluster(frame), problems.verdict(frame, source)),
        assumed(frame, "configuration"),
        h.nav(*buttons, cls="page-tabs", aria_label="Sections"),
        h.section("queues", h.fragment(tabs[tab][1](), key=tab)),
        dialogs.dialog(frame, source),
        cls="stack editor-page",
    )


def _assumed_cluster(frame: Frame) -> h.Node:
    """Effective sizes are only as real as the nodes behind them."""
    texts = assumptions_about(frame, "cluster")
    return bool(texts) and controls.link("Assumed cluster", go("/cluster"), cls="tag verdict tone-warn", title=texts[0])


def _tabs(frame: Frame, source: Source) -> dict[str, tuple[h.Node, Callable[[], h.Node]]]:
    found = [problem for problem in source.problems if problem.severity != NOT_SIMULATED]
    tone: ui.Tone = "bad" if any(problem.severity == ERROR for problem in found) else "warn"
    first = {"tree": ("Tree", lambda: _tree_tab(frame, source))}
    listed = {"problems": (_counted("Problems", len(found), tone), lambda: problems.problems_tab(frame, source))}
    if not isinstance(source, Queues):
        return {**first, "settings": ("Master flags", lambda: mesos.flags_tab(frame, source)), **listed}
    changed = len(changes(yarn)) if (yarn := yarn_of(frame.scenario)).baseline else 0
    return {
        **first,
        "effective": ("Effective resources", lambda: effective.effective_tab(frame, source)),
        "settings": ("Scheduler settings", lambda: scheduler.scheduler_tab(frame, source)),
        "properties": ("All properties", lambda: properties.properties_tab(frame, source)),
        **listed,
        "changes": (_counted("Changes", changed, "info"), lambda: pending.changes_tab(frame)),
    }


def _counted(label: str, count: int, tone: ui.Tone) -> h.Node:
    return h.fragment(label, count > 0 and ui.badge(f"{count:,}", tone))


def _tree_tab(frame: Frame, source: Source) -> h.Element:
    path = chosen_in(frame, source, first=True)
    if isinstance(source, Queues):
        picker = effective.partition_picker(source)
        rows, detail = tree(frame, compact=False, partition=source.partition), queue.queue_card(frame, source, path)
    else:
        picker, rows, detail = None, tree(frame, compact=False), mesos.role_card(frame, source, path)
    hints = [h.span(h.kbd(key), " ", words) for key, words in _KEYS.items()]
    keys = h.p(*hints, cls="help key-help", title="With a row in focus. A row can also be dragged to a new parent.")
    return h.div(ui.card(None, picker, rows, keys, cls="tree-card"), detail, cls="split tree-split")


PAGE = Page("/queues", "Queues", render, order=20)
