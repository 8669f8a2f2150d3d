"""The charts of a run, by name, and the panel that shows one of several. Any page with a `Scene` can use them."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from dashboard.analysis.units import clock, resource_label
from dashboard.charts import reasons
from dashboard.charts.allocation import allocation_figure
from dashboard.charts.icicle import icicle_figure
from dashboard.charts.mesos import shares_figure, sight_figure
from dashboard.charts.mesos_states import states_figure
from dashboard.charts.nodes import node_heatmap
from dashboard.charts.reason_list import reasons_figure
from dashboard.charts.recorded import recorded_figure
from dashboard.charts.standing import standing_figure
from dashboard.charts.theme import Figure
from dashboard.components import controls, ui
from dashboard.components.chart_panel import chart_body, download_menu
from dashboard.components.offer_inspector import offer_inspector
from dashboard.components.scene import Scene, chosen_framework
from dashboard.web import h
from dashboard.web.actions import view

SCRUBBER_STOPS = 1_000
MESOS_TABS = {"nodes": "Agents", "reasons-by-queue": "By role"}


class Chart(NamedTuple):
    tab: str
    title: str  # May hold {resource} and {framework}; and {time}, if it follows the scrubber.
    draw: Callable[[Scene], Figure | h.Element]
    chooses: str = ""  # The view key that a click sets.


CHARTS = {
    "allocation": Chart(
        "Allocation", "{resource} allocated over time", lambda s: allocation_figure(s.view, s.colours), "queue"
    ),
    "standing": Chart(
        "Shares", "Used and guaranteed at {time}", lambda s: standing_figure(s.view, s.colours, s.seconds), "queue"
    ),
    "icicle": Chart("Tree", "The tree at {time}", lambda s: icicle_figure(s.view, s.colours, s.seconds), "queue"),
    "nodes": Chart("Nodes", "{resource} in use by machine", lambda s: node_heatmap(s.view)),
    "reasons": Chart("Count", "Why work waits or is rejected", lambda s: reasons_figure(s.view), "reason"),
    "reasons-by-queue": Chart(
        "By queue", "Total time spent waiting", lambda s: reasons.reasons_by_queue_figure(s.view), "queue"
    ),
    "reasons-over-time": Chart(
        "Over time", "Containers waiting", lambda s: reasons.reasons_over_time_figure(s.view), "reason"
    ),
    "recorded": Chart(
        "Recorded", "Simulated and recorded waits", lambda s: recorded_figure(s.run, s.view, s.colours), "queue"
    ),
    # Only for a scene of Mesos.
    "dominant": Chart(
        "Dominant", "Dominant shares over time", lambda s: shares_figure(s.mesos, s.view.line, s.frameworks, s.colours)
    ),
    "sight": Chart("Visible", "Frameworks’ view at {time}", lambda s: sight_figure(s.mesos, s.frameworks, s.seconds)),
    "states": Chart("Tasks", "Task states", lambda s: states_figure(s.mesos.ledger, s.view.line, s.frameworks)),
    "offers": Chart(
        "Offers",
        "Offers to {framework}",
        lambda s: offer_inspector(s.mesos, chosen_framework(s.frame), s.frame.view.get("offer", "")),
    ),
}


def run_chart(scene: Scene, *names: str, below: h.Node = None, cls: str = "") -> h.Element:
    """A panel with one of `CHARTS`, or with tabs for several. The first name is the view key that holds the tab."""
    slot = names[0]
    name = scene.frame.view.get(slot, slot)
    name = name if name in names else slot
    chart, horizon = CHARTS[name], scene.view.line.horizon / 1000
    resource, framework = resource_label(scene.view.resource), chosen_framework(scene.frame)
    title = chart.title.format(resource=resource, framework=framework, time=clock(scene.seconds, horizon))

    def body() -> h.Node:
        drawn = chart.draw(scene)
        if isinstance(drawn, h.Element):
            return drawn
        return chart_body(f"{slot}-chart", title, drawn, chooses=chart.chooses)

    moment = scene.seconds if "{time}" in chart.title else None
    return ui.card(
        title,
        h.lazy(f"{slot} body", body, name, moment, framework, scene.frame.view.get("offer"), *scene.depends),
        below,
        actions=h.section(
            f"{slot} actions", _tabs(scene, slot, name, names), name != "offers" and download_menu(f"{slot}-chart")
        ),
        cls=h.classes("chart-panel", cls),
        style={"--at": scene.seconds / horizon},
    )


def _tabs(scene: Scene, slot: str, chosen: str, names: Sequence[str]) -> h.Node:
    """Both forms are drawn, and the panel's width decides which one shows."""
    renamed = MESOS_TABS if scene.system == "mesos" else {}
    tabs = {name: renamed.get(name, CHARTS[name].tab) for name in names}
    label = f"Chart: {' or '.join(tabs.values())}"
    return len(tabs) > 1 and [
        controls.segmented(label, chosen, tabs, view(slot), cls="small"),
        controls.select(chosen, tabs, view(slot), cls="small chart-choice", aria_label=label),
    ]


def scrubber(scene: Scene) -> h.Element:
    """Put it `below` a chart against time, with whose axis it lines up."""
    line = scene.view.line
    horizon, now = line.horizon / 1000, clock(scene.seconds, line.horizon / 1000)
    step = 10 ** max(0, math.floor(math.log10(horizon / SCRUBBER_STOPS)))
    slider = controls.slider(scene.seconds, view("t"), label="Time", low=0, high=horizon, step=step, aria_valuetext=now)
    play = h.element("Play", at=scene.seconds, end=line.end / 1000, step=step)
    return h.div(play, slider, cls="scrubber", style={"--now": f'"{now}"'})
