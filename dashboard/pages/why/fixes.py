"""The fixes that were tried: what each changes, gains and costs, and the button that applies it."""

from dashboard.analysis.units import counted
from dashboard.analysis.why.model import REASON_NAMED, Difference, Fix
from dashboard.components import controls, ui
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.edits.changes import Change, apply_changes
from dashboard.scenario.base import InputError
from dashboard.web import h
from dashboard.web.actions import call, command
from dashboard.web.frame import Frame
from dashboard.web.inquiries import Task

COUNTS = {2: "Two", 3: "Three"}


@command
def apply_fix(frame: Frame, digest: str, title: str, changes: list[Change]) -> None:
    if digest != frame.digest:
        raise InputError("The scenario has changed since this fix was tried. Choose among the new ones.")
    frame.change(lambda scenario: apply_changes(scenario, changes), title[:200])
    frame.toast(f"Applied: {title[:200]}. Undo takes it back.", "good")


def fixes_card(frame: Frame, task: Task, app: str, explained: bool) -> h.Element:
    found = task.notebook
    cards = [_fix(frame, fix, app, first=not position) for position, fix in enumerate(found.fixes)]
    status: h.Node = None
    if not (explained or task.finished):
        status = h.p("Changes are tried once the wait is explained.", cls="muted")
    elif not task.finished:
        bar = ui.progress_bar("Trying fixes", found.progress)
        status = h.div(h.p("Trying changes, each in a run of its own…", cls="muted"), bar, cls="stack tight")
    elif task.cut_short:
        status = ui.notice("The search stopped early. Export the scenario and use `queuescope why`.", tone="warn")
    elif not cards:
        tried = "No change that was tried starts it noticeably sooner." if found.runs else "No setting bears on this."
        status = ui.empty("No fix to offer", tried, icon_name="wrench-adjustable")
    runs = found.runs > 0 and h.span(f"From {counted(found.runs, 'trial run')}", cls="muted small")
    return ui.card(
        "Fixes that were tried",
        cards,
        status,
        actions=runs,
        aria_label="Fixes",
        aria_busy=str(not task.finished).lower(),
    )


def _fix(frame: Frame, fix: Fix, app: str, first: bool) -> h.Element:
    action = call(apply_fix, frame.digest, fix.title, fix.changes).then(app=app)
    apply = controls.button(
        "Apply",
        action,
        kind="primary" if first else "plain",
        cls="small",
        aria_label=f"Apply: {fix.title}",
        disabled=frame.outcome.stale,
    )
    labels = [REASON_NAMED[code].label for code in fix.lifts]
    several = len(labels) > 1 and h.p(
        ui.badge(f"{COUNTS.get(len(labels), len(labels))} rules bind", "warn"),
        " ",
        ", then ".join(labels),
        ".",
        cls="small",
    )
    return h.element(
        "article",
        h.div(h.h3(fix.title), apply, cls="fix-head"),
        several,
        h.div(map(_difference, fix.differences), cls="fix-changes"),
        h.dl(
            h.dt("Gains", cls="toned tone-good"),
            h.dd(" ".join(fix.gains)),
            h.dt("Costs", cls="toned tone-warn" if fix.costs else "muted"),
            h.dd(" ".join(fix.costs) or "No other work loses."),
            fix.deploy and [h.dt("Deploy", cls="muted"), h.dd(_with_code(" ".join(fix.deploy)), cls="muted")],
        ),
        cls="fix",
    )


def _difference(difference: Difference) -> h.Element:
    key, old, new = difference.key, difference.old or "unset", difference.new or "unset"
    return h.code(key.removeprefix(CS), " ", h.span(old, " → ", cls="muted"), h.b(new), title=key)


def _with_code(text: str) -> list[h.Node]:
    return [h.code(part) if position % 2 else part for position, part in enumerate(text.split("`"))]
