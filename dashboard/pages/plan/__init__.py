"""Plan: how many nodes, whether to retune or buy, and sweeps. Each has a form, and its answer beside it."""

from dashboard.components import controls, ui
from dashboard.components.planning import answer
from dashboard.components.planning.studies import desk, exhibit_of
from dashboard.edits.systems import TITLES
from dashboard.pages.plan import sizing, sweeping, tuning, wishes
from dashboard.web import h
from dashboard.web.actions import view
from dashboard.web.frame import Frame
from dashboard.web.jobs import Job
from dashboard.web.page import Page

TABS = {"size": sizing, "tune": tuning, "sweep": sweeping}


def render(frame: Frame) -> h.Node:
    name = chosen if (chosen := frame.view.get("study", "")) in TABS else "size"
    tab, job = TABS[name], desk(frame, name).look()
    fresh = {"figure": None, "of": None, "x": None, "y": None, "group": None}
    titles = {name: module.TITLE for name, module in TABS.items()}
    both = bool(frame.scenario.yarn and frame.scenario.mesos)
    systems = both and controls.segmented("System", frame.system, TITLES, view("system", **fresh), cls="small")
    side = h.div(
        controls.segmented("Question", name, titles, view("study"), cls="questions"),
        ui.card(None, systems, h.fragment(tab.form(frame), key=f"{name} {frame.system}"), aria_label="Question"),
        cls="stack study-side pinned",
    )
    return h.div(
        h.h1("Plan", cls="visually-hidden"),
        side,
        _main(frame, name, job),
        wishes.dialog(frame),
        cls=h.classes("study", job is not None and "answered"),
    )


def _main(frame: Frame, name: str, job: Job | None) -> h.Element:
    tab = TABS[name]
    status = job and answer.status(frame, name, job)
    if job is None or job.result is None:
        running = job is not None and job.progress.state == "running"
        start = not running and controls.button(tab.RUN, kind="primary", form="question")
        words = "The answer appears here, and is kept if you leave this page." if running else tab.INVITATION
        invitation = ui.empty(tab.QUESTION, words, start, icon_name="hourglass" if running else tab.ICON)
        return h.div(status, ui.card(None, invitation, cls="invitation"), cls="stack study-main")
    edited = frame.digest not in job.order.digests
    if edited and not status:
        again = controls.button("Run again", form="question", cls="small")
        status = ui.notice("The scenario has been edited since this was worked out.", tone="warn", actions=again)
    shown = exhibit_of(frame, job)
    brief, final = shown.brief, job.progress.state == "done" and not job.earlier
    results = h.div(
        answer.answer_card(name, job, brief, final and tab.actions(frame, job)),
        tab.details(frame, job, shown),
        answer.assumptions_card(brief),
        cls=h.classes("stack", (job.earlier or edited) and "stale"),
    )
    return h.div(status, results, cls="stack study-main")


PAGE = Page("/plan", "Plan", render, order=70, applies=lambda scenario: bool(scenario.yarn or scenario.mesos))
