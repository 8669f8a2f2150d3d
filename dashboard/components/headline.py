"""The headline: four figures, each with its change since the last edit, and one sentence on what holds work up."""

import math
from collections.abc import Callable

from dashboard.analysis.headline import Headline, headline, lead
from dashboard.analysis.units import duration, number, percent, resource_label
from dashboard.components import controls, ui
from dashboard.components.scene import Scene
from dashboard.web import h
from dashboard.web.actions import go


def headline_panel(scene: Scene) -> h.Section:
    previous = scene.frame.outcome.previous
    before = previous if previous and scene.system in previous.ledgers else None

    def build() -> h.Node:
        figures = _figures(scene, headline(scene.view), headline(scene.view_of(before)) if before else None)
        return h.element("section", figures, _sentence(scene), cls="panel headline", aria_label="Headline")

    return h.lazy("headline", build, before and scene.frame.document.previous, *scene.depends)


def _figures(scene: Scene, now: Headline, before: Headline | None) -> h.Element:
    def stat(field: str, label: str, value: str, size: Callable[[float], str], meaning: str) -> h.Element:
        change, tone = _change(getattr(now, field), getattr(before or now, field), size)
        # A fuller cluster is neither good nor bad in itself.
        shown: ui.Tone = "info" if field == "used" and tone != "neutral" else tone
        return ui.stat(label, value, change if before else None, shown, title=meaning, data_figure=field)

    work = "containers" if scene.system == "yarn" else "tasks"
    return h.div(
        stat(
            "used",
            f"{resource_label(scene.view.resource)} used",
            percent(now.used),
            lambda share: f"{number(round(100 * share, 1))} pt",
            "The mean share of the capacity over the whole run.",
        ),
        stat(
            "wait_p95",
            "p95 wait",
            "Endless" if math.isinf(now.wait_p95) else duration(now.wait_p95),
            duration,
            f"95% of {work} start within this time. It is endless if more than 5% never start.",
        ),
        stat("rejected", "Rejected", f"{now.rejected:,}", number, f"The {work} that were refused."),
        stat(
            "killed", "Killed", f"{now.killed:,}", number, f"The {work} that were preempted, evicted, lost or killed."
        ),
        cls="headline-figures",
    )


def _change(now: float, before: float, size: Callable[[float], str]) -> tuple[str, ui.Tone]:
    if now == before:
        return "±0", "neutral"
    tone: ui.Tone = "bad" if now > before else "good"
    if math.isinf(now) or math.isinf(before):
        return f"was {'endless' if math.isinf(before) else size(before)}", tone
    text = size(abs(now - before))
    return ("±0", "neutral") if text == size(0) else (f"{'+' if now > before else '−'}{text}", tone)


def _sentence(scene: Scene) -> h.Element:
    found = lead(scene.view, scene.run)
    why = go(
        "/why", system=scene.system, queue=found.queue or None, reason=found.reason or None, app=None, request=None
    )
    link = found.kind != "none" and controls.link("Why?", why, cls="button")
    if not scene.view.columns.app_count:
        link = controls.link("Add work", go("/workload"), cls="button primary")
    return h.div(h.p(found.sentence, role="status"), link, cls="headline-sentence")
