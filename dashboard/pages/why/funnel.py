"""The funnel: each rule in turn, what survives it, its arithmetic, and the property behind it."""

import re
from itertools import groupby

from dashboard.analysis.units import amount, counted, resource_label
from dashboard.analysis.why.model import Explanation, Funnel, Setting, Stage
from dashboard.components import ui
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.web import h

TITLE = "Its path through the rules"
SIGNS = {"passes": ("check-lg", "good"), "binds": ("x-lg", "bad"), "also binds": ("exclamation-lg", "warn")}
LONGEST_VALUE = 120


def funnel_card(explanation: Explanation | None) -> h.Element:
    if explanation is None or (funnel := explanation.funnel) is None:
        return ui.card(TITLE, h.p("The rules are read at the moment that you chose.", cls="muted"), aria_busy="true")
    noun = "node" if explanation.system == "yarn" else "agent"
    rows: list[h.Element] = []
    for silent, group in groupby(funnel.stages, lambda stage: not stage.arithmetic):
        stages = list(group)
        rows += [_passed(stages)] if silent else [_stage(stage, funnel, noun) for stage in stages]
    needs = f"; one needs {amount(funnel.needs, funnel.resource)}" if funnel.needs else ""
    caption = h.span(f"{resource_label(funnel.resource)} left after each{needs}", cls="muted small")
    pale = any(stage.alone > stage.left for stage in funnel.stages) and h.p(
        "A pale bar is what a rule would leave, were it the only one.", cls="muted small why-note"
    )
    return ui.card(TITLE, h.ol(rows, cls="funnel", aria_label=TITLE), pale, actions=caption, cls="flush")


def _sign(verdict: str) -> h.Element:
    icon, tone = SIGNS[verdict]
    return h.span(ui.icon(icon), h.span(verdict, cls="visually-hidden"), cls=f"funnel-sign tone-{tone}")


def _passed(stages: list[Stage]) -> h.Element:
    """Rules that had nothing to say, in one line."""
    names = h.p("Passed: ", " · ".join(stage.rule for stage in stages), cls="funnel-words muted small")
    return h.li(_sign("passes"), names, cls="funnel-stage")


def _stage(stage: Stage, funnel: Funnel, noun: str) -> h.Element:
    whole = max(each.alone for each in funnel.stages) or 1
    tone: ui.Tone = "bad" if stage.verdict == "binds" else "warn"
    settings = stage.settings[: 1 if stage.verdict == "passes" else None]
    words = h.div(
        h.div(
            h.h3(stage.rule), stage.verdict != "passes" and ui.badge(stage.verdict.capitalize(), tone), cls="cluster"
        ),
        h.p(re.sub(r"(?<=\d) (?=[MGTP]iB)", "\u00a0", stage.arithmetic), cls="funnel-sums"),
        bool(settings) and h.div(map(_setting, settings), cls="funnel-settings"),
        cls="funnel-words",
    )
    bars = [
        h.span(cls=f"funnel-{part}", style={"width": f"{100 * value / whole:.2f}%"})
        for part, value in (("alone", stage.alone), ("left", stage.left))
        if value > 0
    ]
    figures = h.div(h.strong(amount(stage.left, funnel.resource)), h.span(counted(stage.nodes, noun), cls="muted"))
    title = f"This rule alone would leave {amount(stage.alone, funnel.resource)}."
    meter = h.div(h.div(bars, cls="funnel-bar", title=title), figures, cls="funnel-meter")
    return h.li(_sign(stage.verdict), words, meter, cls=h.classes("funnel-stage", stage.verdict.replace(" ", "-")))


def _setting(setting: Setting) -> h.Element:
    value = setting.value if len(setting.value) <= LONGEST_VALUE else setting.value[:LONGEST_VALUE] + "…"
    note = setting.is_default and " (default)"
    return h.code(setting.key.removeprefix(CS), " = ", h.b(value or "unset"), note, title=setting.key)
