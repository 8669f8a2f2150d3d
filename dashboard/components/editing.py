"""What the Queues, Cluster and Workload pages share: their heading, assumptions and problems."""

from collections.abc import Iterable

from dashboard.analysis.units import MEBIBYTE_RESOURCES, amount, number, resource_label
from dashboard.components import controls, ui
from dashboard.core.problems import ERROR, WARNING, Problem
from dashboard.core.yarn.java import INT_MAX
from dashboard.edits.fixes import fix_for
from dashboard.edits.systems import TITLES, add_system, confirm_assumption
from dashboard.web import h
from dashboard.web.actions import edit, view
from dashboard.web.frame import Frame

TONES: dict[str, ui.Tone] = {ERROR: "bad", WARNING: "warn"}


def page_heading(frame: Frame, title: str, lead: h.Node, *actions: h.Node) -> h.Element:
    """With a choice between the systems, or a way to add the one that is missing."""
    missing = next((system for system in TITLES if getattr(frame.scenario, system) is None), None)
    if missing:
        add = edit(add_system, missing).then(system=missing, queue=None, tab=None)
        choice = controls.button(f"Add {TITLES[missing]}", add, kind="quiet", icon_name="plus-lg")
    else:
        choice = controls.segmented("Scheduler", frame.system, TITLES, view("system", queue=None, find=None))
    return ui.heading(title, lead, *actions, choice)


def total_stat(resource: str, total: float) -> h.Element:
    return ui.stat(
        resource_label(resource), amount(total, resource) if resource in MEBIBYTE_RESOURCES else number(total)
    )


def assumptions_about(frame: Frame, about: str) -> list[str]:
    return [each.text for each in frame.scenario.assumptions if (each.about, each.system) == (about, frame.system)]


def assumed(frame: Frame, about: str) -> list[h.Element]:
    hint = "Remove this label, once the figures match your cluster"
    return [
        ui.notice(
            h.strong("Assumed. "),
            text,
            tone="warn",
            actions=controls.button("Mark as checked", edit(confirm_assumption, text), cls="small", title=hint),
        )
        for text in assumptions_about(frame, about)
    ]


def problem_notice(frame: Frame, problem: Problem, *actions: h.Node) -> h.Element:
    fix = fix_for(frame.scenario, problem, frame.view.get("typed")) if frame.system == "yarn" else None
    repair = fix and controls.button(fix.label, edit(fix.edit, *fix.arguments), icon_name="magic", cls="small")
    buttons = h.div(repair, *actions, cls="cluster") if repair or actions else None
    return ui.notice(problem.message, tone=TONES.get(problem.severity, "neutral"), actions=buttons)


def problem_notices(frame: Frame, problems: Iterable[Problem], most: int = 5) -> list[h.Element]:
    """Errors first."""
    ordered = sorted(problems, key=lambda problem: problem.severity != ERROR)
    notices = [problem_notice(frame, problem) for problem in ordered[:most]]
    return notices + [h.p(f"And {len(ordered) - most:,} more.", cls="muted small")] * (len(ordered) > most)


def shown_value(value: str) -> str:
    if value.startswith("org.apache."):
        return value.rpartition(".")[2]
    return {str(INT_MAX): "no limit", "true": "on", "false": "off", " ": "none"}.get(value, value)
