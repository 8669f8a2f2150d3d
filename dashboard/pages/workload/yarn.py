"""Listed apps, generated ones, their arrivals, users' groups, and simulated against recorded waits."""

from dashboard.analysis.recorded import queue_waits
from dashboard.analysis.units import amount, counted, duration
from dashboard.analysis.view import View
from dashboard.charts.arrivals import MOST_QUEUES, arrivals_figure
from dashboard.charts.colours import queue_colours
from dashboard.charts.recorded import recorded_figure
from dashboard.components import controls, ui
from dashboard.components.chart_panel import chart_panel
from dashboard.components.paging import page_start, pager
from dashboard.components.records.table import Extra, record_card
from dashboard.components.scene import Scene, scene_of
from dashboard.core.reasons import UNKNOWN_QUEUE
from dashboard.core.yarn.config.check import start
from dashboard.core.yarn.config.placement import place
from dashboard.edits.keys import ROOT, QueueTree
from dashboard.edits.records import set_groups
from dashboard.edits.settings import type_groups
from dashboard.edits.systems import yarn_of
from dashboard.edits.typed import set_field
from dashboard.scenario.wording import listed, quoted
from dashboard.scenario.workload import all_apps
from dashboard.scenario.yarn import App, Yarn
from dashboard.web import h
from dashboard.web.actions import edit
from dashboard.web.frame import Frame

MOST_TRIED = 1_000
USER_ROWS = 10
QUEUE_ROWS = 50


def apps(frame: Frame) -> h.Node:
    yarn = yarn_of(frame.scenario)
    seed = controls.text(frame.scenario.seed, edit(set_field, (), "seed"), cls="small shorter num")
    reseed = controls.icon_button(
        "shuffle", "Draw again", edit(set_field, (), "seed", str(frame.scenario.seed + 1)), cls="small"
    )
    lists = [
        record_card(
            frame,
            "Generator",
            ("yarn", "generator"),
            "Add a stream, and apps arrive in its queue at random: the same ones for the same seed.",
            bool(yarn.generator) and (h.label("Seed", seed, cls="cluster muted small"), reseed),
        ),
        record_card(
            frame,
            "Apps",
            ("yarn", "apps"),
            "No app is listed. Add one, or import /apps or a jobs CSV.",
            extra=Extra("Asks for", _asks),
        ),
    ]
    return (
        h.lazy("arrivals", lambda: _arrivals(frame), frame.digest),
        any(app.recorded_wait is not None for app in yarn.apps) and _recorded(frame),
        h.section("lists", *lists),
        h.section("groups", _groups(frame)),
    )


def _asks(app: App) -> str:
    if len(app.requests) == 1:
        request = app.requests[0]
        time = "for ever" if request.duration is None else f"for {duration(request.duration)}"
        return f"{request.count:,} × {amount(request.resources.get('memory-mb', 0), 'memory-mb')} {time}"
    containers = counted(sum(request.count for request in app.requests), "container")
    return f"{containers} in {counted(len(app.requests), 'request')}" if app.requests else "Only its master"


def _arrivals(frame: Frame) -> h.Node:
    yarn = yarn_of(frame.scenario)
    if not (arriving := all_apps(yarn, frame.scenario.seed)):
        return None
    tree = QueueTree(yarn.properties)
    by_queue = {app.queue: app for app in arriving}
    paths = {queue: tree.resolve(queue) or queue for queue in by_queue}
    layers = _layers(tree, paths)
    times, queues = [app.submit for app in arriving], [layers[app.queue] for app in arriving]
    figure = arrivals_figure(times, queues, queue_colours(frame.scenario, "yarn"))
    astray = [app for queue, app in by_queue.items() if tree.children.get(paths[queue]) != []]
    containers = sum(request.count for app in arriving for request in app.requests)
    title = f"Arrivals: {counted(len(arriving), 'app')}, asking for {counted(containers, 'container')}"
    return chart_panel("arrivals-chart", title, figure, height=150), bool(astray) and _misplaced(yarn, astray)


def _layers(tree: QueueTree, paths: dict[str, str]) -> dict[str, str]:
    """Too many queues to tell apart are shown as the first level that branches, as in the Workbench's charts."""
    if len(set(paths.values())) <= MOST_QUEUES:
        return paths
    level = [ROOT]
    while len(level) == 1 and tree.children[level[0]]:
        level = tree.children[level[0]]
    depth = level[0].count(".") + 1
    return {queue: ".".join(path.split(".")[:depth]) for queue, path in paths.items()}


def _misplaced(yarn: Yarn, astray: list[App]) -> h.Node:
    """Apps that name no listed leaf are tried in a configuration of their own, since that can create queues."""
    configuration = start(yarn.properties, yarn.hadoop)
    tried = astray[:MOST_TRIED] if configuration.accepted else []
    unknown = [
        quoted(app.queue)
        for app in tried
        if place(configuration, app.queue, app.user, yarn.groups.get(app.user, ()), app.name).reason == UNKNOWN_QUEUE
    ]
    words = (
        f"Hadoop rejects the apps sent to {listed(unknown)}: it finds no one leaf queue there. Choose a listed leaf."
    )
    return bool(unknown) and ui.notice(words, tone="warn")


def _recorded(frame: Frame) -> h.Node:
    scene, status = scene_of(frame), ui.run_status(frame.outcome)
    if scene is None:
        return status
    return status, h.div(
        h.lazy("recorded", lambda: _compared(scene), frame.outcome.key),
        cls=h.classes("grid pair", frame.outcome.stale and "stale"),
    )


def _compared(scene: Scene) -> h.Node:
    waits = sorted(queue_waits(scene.run), key=lambda row: -row.apps)[:QUEUE_ROWS]
    rows = [[row.queue, f"{row.apps:,}", *map(duration, row[2:])] for row in waits]
    heads = ["Queue", "Apps", "Recorded median", "Simulated", "Recorded p95", "Simulated"]
    return (
        chart_panel(
            "recorded-chart",
            "Simulated against recorded waits",
            recorded_figure(scene.run, View(scene.view.line), scene.colours),
        ),
        ui.card("Waits by queue", ui.table("Waits by queue", heads, rows, numeric=range(1, 6)), cls="flush waits"),
    )


def _groups(frame: Frame) -> h.Element:
    groups = list(yarn_of(frame.scenario).groups.items())
    first = page_start(frame.view.get("users_from"), USER_ROWS, len(groups))
    rows = [
        h.div(
            h.span(user, cls="user truncate"),
            controls.text(", ".join(names), edit(type_groups, user), aria_label=f"Groups of {user}", cls="quiet grow"),
            controls.icon_button("trash3", f"Remove {user}", edit(set_groups, user, None), cls="small"),
            cls="list-line",
            key=user,
        )
        for user, names in groups[first : first + USER_ROWS]
    ]
    form = controls.form(
        edit(type_groups),
        controls.text("", name="user", placeholder="User", aria_label="User", cls="small short"),
        controls.text("", name="groups", placeholder="Groups", aria_label="Groups", cls="small short"),
        controls.button("Add", icon_name="plus-lg", cls="small", aria_label="Add user"),
        cls="cluster end",
    )
    help = h.p(
        "Queue mappings and ACLs can name groups. List a user’s with commas, the primary one first.",
        cls="help list-help" if rows else "muted none-yet",
    )
    return ui.card(
        "Users’ groups",
        *rows,
        pager("users_from", first, USER_ROWS, len(groups)),
        help,
        actions=form,
        cls="flush records-card",
    )
