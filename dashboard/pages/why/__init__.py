"""Why: the scenario's findings, one app's path through the rules, and fixes that were tried.

The view's keys are `queue` and `reason`, which narrow the choice, and `app`, `request` and `t`, which make it.
"""

import math

from dashboard.analysis.findings import findings
from dashboard.analysis.view import View
from dashboard.analysis.why.episodes import episodes_of
from dashboard.analysis.why.inquiry import app_named, subject_of
from dashboard.components import controls, ui
from dashboard.components.scene import scene_of
from dashboard.edits.systems import TITLES
from dashboard.pages.why.choosing import apps_card, findings_card
from dashboard.pages.why.fixes import fixes_card
from dashboard.pages.why.funnel import funnel_card
from dashboard.pages.why.verdict import verdict_card
from dashboard.scenario.base import MAX_SECONDS
from dashboard.web import h
from dashboard.web.actions import go, view
from dashboard.web.frame import Frame
from dashboard.web.inquiries import inquire
from dashboard.web.page import Page


def render(frame: Frame) -> h.Node:
    outcome, scene = frame.outcome, scene_of(frame)
    title = h.h1("Why", cls="visually-hidden")
    if scene is None or outcome.progress is not None:
        waiting = ui.empty(
            "The answer follows the run",
            "It appears here once there is a whole run to explain.",
            icon_name="hourglass-split",
        )
        return h.div(title, ui.run_status(outcome), ui.card(None, waiting), cls="stack")

    line = scene.view.line
    episodes, ranked = episodes_of(line, scene.run.ledgers[frame.system]), findings(View(line), scene.run)
    narrowed = episodes.view(line, frame.view.get("queue", ""), frame.view.get("reason", ""))
    app = app_named(episodes, frame.view["app"]) if "app" in frame.view else None
    request, seconds = _number(frame, "request", -1), _number(frame, "t", 0)
    within = findings(narrowed, scene.run) if narrowed.queue else ranked
    subject = subject_of(episodes, narrowed, within, app, None if request is None else int(request), seconds)

    answer: h.Node
    if subject:
        explaining, fixing = inquire(frame, scene.run, subject)
        explanation = explaining.notebook.explanation
        answer = [
            verdict_card(scene, episodes, subject, explaining.notebook),
            subject.episode
            and h.div(
                funnel_card(explanation),
                fixes_card(frame, fixing, episodes.ledger.apps[subject.app].name, explaining.finished),
                cls="why-answer",
            ),
        ]
    elif episodes.ledger.apps:
        words = "All work here starts as soon as the scheduler gets to it."
        answer = ui.card(None, ui.empty("Nothing is held up", words, icon_name="check2-circle"))
    else:
        add = controls.link("Add work", go("/workload"), cls="button primary")
        answer = ui.card(None, ui.empty("No work yet", "Submit some, and this page explains every wait.", add))
    side = h.div(
        findings_card(ranked, narrowed, _systems(frame)),
        apps_card(frame, episodes, narrowed, subject),
        cls="stack why-side",
    )
    columns = h.div(side, h.div(answer, cls="stack why-main"), cls=h.classes("split why", outcome.stale and "stale"))
    return h.div(title, ui.run_status(outcome), columns, cls="stack")


def _number(frame: Frame, key: str, least: float) -> float | None:
    try:
        number = float(frame.view.get(key, "nan"))
    except ValueError:
        return None
    return min(max(number, least), MAX_SECONDS) if math.isfinite(number) else None


def _systems(frame: Frame) -> h.Node:
    if frame.scenario.yarn is None or frame.scenario.mesos is None:
        return None
    switch = view("system", queue=None, reason=None, app=None, request=None, t=None)
    return controls.segmented("Scheduler", frame.system, TITLES, switch, cls="small")


PAGE = Page("/why", "Why", render, order=50)
