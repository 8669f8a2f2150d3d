"""The Cluster page: machines, partitions, what happens to them, and how full they get."""

from dashboard.analysis.timeline import timeline
from dashboard.analysis.units import counted, number, resource_label
from dashboard.analysis.view import View
from dashboard.charts.nodes import node_heatmap
from dashboard.components import controls, ui
from dashboard.components.chart_panel import chart_body, download_menu
from dashboard.components.editing import assumed, page_heading, problem_notices, total_stat
from dashboard.components.records.inputs import resource_names
from dashboard.components.records.table import record_card
from dashboard.core.mesos.check import check
from dashboard.edits.partitions import (
    add_partition,
    is_exclusive,
    partition_names,
    remove_partition,
    rename_partition,
    set_partition_mode,
)
from dashboard.edits.systems import TITLES, event_targets, mesos_of, only, remove_system, yarn_of
from dashboard.edits.typed import set_field
from dashboard.web import h
from dashboard.web.actions import edit, view
from dashboard.web.frame import Frame
from dashboard.web.page import Page


def render(frame: Frame) -> h.Node:
    both = bool(frame.scenario.yarn and frame.scenario.mesos)
    remove = controls.button(
        f"Remove {TITLES[frame.system]}", edit(remove_system, frame.system), kind="quiet", icon_name="trash3"
    )
    is_yarn = frame.system == "yarn"
    return h.div(
        page_heading(frame, "Cluster", None, both and remove),
        assumed(frame, "cluster"),
        _totals(frame),
        h.section("machines", h.div(_nodes(frame) if is_yarn else _agents(frame), cls="stack", key=frame.system)),
        h.section("beside", h.div(is_yarn and _partitions(frame), _events(frame), cls="grid pair")),
        ui.run_status(frame.outcome),
        _heatmap(frame),
        cls="stack editor-page",
    )


def _totals(frame: Frame) -> h.Element:
    is_yarn = frame.system == "yarn"
    groups = yarn_of(frame.scenario).nodes if is_yarn else mesos_of(frame.scenario).agents
    stats = [ui.stat("Nodes" if is_yarn else "Agents", f"{sum(group.count for group in groups):,}")]
    for name in resource_names(frame.scenario, frame.system):
        if total := sum(group.count * group.resources.get(name, 0) for group in groups):
            stats.append(total_stat(name, total))
    if any(group.price for group in groups):
        stats.append(ui.stat("Price an hour", f"{sum(group.count * (group.price or 0) for group in groups):,.2f}"))
    return ui.card(None, h.div(*stats, cls="totals"))


def _nodes(frame: Frame) -> h.Node:
    problems = frame.configuration.problems if frame.configuration else []
    return (
        problem_notices(frame, [each for each in problems if each.code == "UNDECLARED_RESOURCE"]),
        record_card(frame, "Node groups", ("yarn", "nodes"), "There are no nodes, so nothing can run."),
    )


def _agents(frame: Frame) -> h.Node:
    mesos = mesos_of(frame.scenario)
    region = controls.text(mesos.region, edit(set_field, ("mesos",), "region"), placeholder="none", cls="small short")
    return (
        problem_notices(frame, [each for each in check(mesos) if not each.queue and not each.code.startswith("FLAG")]),
        record_card(
            frame,
            "Agent groups",
            ("mesos", "agents"),
            "There are no agents, so nothing can run.",
            h.label("Master’s region", region, cls="cluster muted small"),
        ),
    )


def _partitions(frame: Frame) -> h.Element:
    yarn, rows = yarn_of(frame.scenario), []
    for position, name in enumerate(partition_names(yarn)):
        mode = controls.segmented(
            f"Scheduling mode of {name}",
            "true" if is_exclusive(yarn, name) else "false",
            {"true": "Exclusive", "false": "Shared"},
            edit(set_partition_mode, name),
            constants={"true": "RESPECT_PARTITION_EXCLUSIVITY", "false": "IGNORE_PARTITION_EXCLUSIVITY"},
            cls="small",
        )
        rows.append(
            h.div(
                controls.text(
                    name, edit(rename_partition, name), aria_label=f"Name of partition {name}", cls="quiet grow"
                ),
                h.span(
                    counted(sum(group.count for group in yarn.nodes if group.partition == name), "node"),
                    cls="muted num",
                ),
                mode,
                controls.icon_button("trash3", f"Remove partition {name}", edit(remove_partition, name), cls="small"),
                cls="list-line",
                key=position,
            )
        )
    form = controls.form(
        edit(add_partition),
        controls.text("", name="name", placeholder="New partition", aria_label="New partition", cls="small short"),
        controls.button("Add", icon_name="plus-lg", cls="small", aria_label="Add partition"),
        cls="cluster end",
    )
    help = "A shared partition lends its idle nodes to apps that ask for none. Give queues a share of each on Queues."
    none = "All nodes are in the default partition. Add one to set nodes aside."
    heading = ("Partitions", bool(rows) and h.span(number(len(rows)), cls="count"))
    body = (*rows, h.p(help, cls="help list-help")) if rows else h.p(none, cls="muted none-yet")
    return ui.card(heading, body, actions=form, cls="flush records-card", aria_label="Partitions")


def _events(frame: Frame) -> h.Element:
    """Those of the system in view."""
    mesos = only(frame.scenario, "mesos")
    names = {kind: set(event_targets(mesos, kind)) for kind in {event.kind for event in frame.scenario.events}}
    return record_card(
        frame,
        "Events",
        ("events",),
        "Nothing goes wrong. Add an event to lose a machine or kill work at a set time.",
        only=lambda event: (event.target in names[event.kind]) == (frame.system == "mesos"),
    )


def _heatmap(frame: Frame) -> h.Node:
    """Of the whole cluster, whatever queue is chosen on other pages."""
    outcome, resource = frame.outcome, frame.view.get("resource", "")
    run = outcome.run
    if run is None or frame.system not in run.ledgers:
        return None

    def card() -> h.Element:
        whole = View(timeline(run, frame.system), resource)
        options = {name: resource_label(name) for name in whole.columns.resources}
        choice = controls.segmented("Resource", whole.resource, options, view("resource"), cls="small")
        title = f"How full each {'node' if frame.system == 'yarn' else 'agent'} is"
        body = chart_body("node-heatmap", title, node_heatmap(whole), height=280)
        return ui.card(title, body, actions=(choice, download_menu("node-heatmap")), cls="chart-panel")

    return h.div(h.lazy("heatmap", card, outcome.key, frame.system, resource), cls="stale" if outcome.stale else None)


PAGE = Page("/cluster", "Cluster", render, order=30)
