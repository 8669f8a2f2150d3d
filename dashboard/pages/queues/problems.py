"""The scheduler's verdict, and the list of what it would refuse, what it would ignore, and what is not simulated."""

from dashboard.components import controls, ui
from dashboard.components.editing import problem_notice
from dashboard.components.paging import page_start, pager
from dashboard.components.tree.sources import Source
from dashboard.core.problems import ERROR, NOT_SIMULATED, WARNING, Problem
from dashboard.core.yarn.config.catalogue import CLUSTER_SETTINGS, locate
from dashboard.web import h
from dashboard.web.actions import Action, go, view
from dashboard.web.frame import Frame

PAGE_ROWS = 25
_GROUPS = {
    ERROR: "Would be refused",
    WARNING: "Accepted, but perhaps not what was meant",
    NOT_SIMULATED: "Not simulated",
}
_SCHEDULERS = {"yarn": "Hadoop", "mesos": "Mesos"}


def verdict(frame: Frame, source: Source) -> h.Element:
    if any(problem.severity == ERROR for problem in source.problems):
        words = f"{_SCHEDULERS[frame.system]} would refuse this"
        return h.button(
            ui.icon("exclamation-octagon"), words, act=view(tab="problems"), type="button", cls="tag verdict tone-bad"
        )
    return h.span(
        ui.icon("check-circle"), f"{_SCHEDULERS[frame.system]} accepts this", cls="tag verdict tone-good", role="status"
    )


def problems_tab(frame: Frame, source: Source) -> h.Node:
    if not source.problems:
        words = "The scheduler would accept this configuration, and all of it is simulated."
        return ui.card(None, ui.empty("No problems", words, icon_name="check-lg"))
    cards = []
    for number, (severity, title) in enumerate(_GROUPS.items()):
        if found := [problem for problem in source.problems if problem.severity == severity]:
            key = f"problems{number}_from"
            start = page_start(frame.view.get(key), PAGE_ROWS, len(found))
            notices = [
                problem_notice(frame, problem, controls.button("Show", _field_of(frame, source, problem), cls="small"))
                for problem in found[start : start + PAGE_ROWS]
            ]
            heading = (title, h.span(f"{len(found):,}", cls="count"))
            cards.append(ui.card(heading, h.div(*notices, cls="stack tight"), pager(key, start, PAGE_ROWS, len(found))))
    return h.div(*cards, cls="stack")


def _field_of(frame: Frame, source: Source, problem: Problem) -> Action:
    if frame.system == "mesos":
        if problem.code.startswith("FLAG"):
            return view(tab="settings")
        if problem.key not in ("name", "guarantee", "limit"):
            return go("/workload" if problem.queue else "/cluster")
        return view(tab="tree", queue=problem.queue)
    if problem.key in CLUSTER_SETTINGS:
        return view(tab="settings", topic=CLUSTER_SETTINGS[problem.key].topic, setting=None)
    if problem.queue in source.outline.parents:
        place = locate(problem.key)
        return view(tab="tree", queue=problem.queue, partition=place and place.name, template=None, find=None)
    return view(tab="properties", property=problem.key)
