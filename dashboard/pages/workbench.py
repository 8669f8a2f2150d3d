"""The Workbench: the tree and the switches on the left, and what they do on the right."""

from dashboard.analysis.units import counted, partition_label, resource_label
from dashboard.charts.colours import queue_colours
from dashboard.components import controls, switches, ui
from dashboard.components.headline import headline_panel
from dashboard.components.run_charts import run_chart, scrubber
from dashboard.components.scene import DEFAULT_PARTITION, Scene, scene_of
from dashboard.components.tree import tree
from dashboard.core.reasons import REASONS
from dashboard.edits.partitions import partition_names
from dashboard.edits.systems import TITLES, add_system
from dashboard.web import h
from dashboard.web.actions import edit, go, view
from dashboard.web.frame import Frame
from dashboard.web.page import Page
from dashboard.web.runs import Outcome

REASON_CHARTS = ("reasons", "reasons-by-queue", "reasons-over-time")
SHORT_TREE = 7  # Rows.
TREE_HINTS = {
    "yarn": "Type a share (40%), a weight (2w) or an amount (64 GiB). Click a row to chart only that queue.",
    "mesos": "A role’s weight counts against its siblings’. Default: 1. Click a row to chart only that role.",
}
ASSUMED_ON = {"configuration": "/queues", "cluster": "/cluster", "workload": "/workload"}


def render(frame: Frame) -> h.Node:
    title = h.h1("Workbench", cls="visually-hidden")
    if not (frame.scenario.yarn or frame.scenario.mesos):
        words = "Drop a capacity-scheduler.xml on this page, or start from a small cluster."
        return h.div(title, ui.empty("This scenario has no cluster yet", words, *map(_add_button, TITLES)))
    return h.div(title, _causes(frame), _effects(frame), cls="workbench")


def _causes(frame: Frame) -> h.Element:
    explained = frame.view.get("help") or (frame.system if _has_room(frame) else "")

    def panel(system: str, title: str, body: h.Node, *actions: h.Node) -> h.Node:
        is_open = explained == system
        toggle = view(help="none" if is_open else system)
        label = f"Explain the {TITLES[system]} switches"
        button = controls.icon_button("question-circle", label, toggle, cls="small", aria_expanded=is_open)
        cls = h.classes("switch-panel", is_open and "explained")
        return body and ui.card(title, body, actions=(*actions, button), cls=cls)

    def yarn() -> h.Node:
        return panel("yarn", "YARN scheduling", switches.yarn_switches(frame, explained=explained == "yarn"))

    def mesos() -> h.Node:
        capabilities = switches.capability_switches(frame, explained=explained == "mesos")
        return panel("mesos", "Mesos capabilities", capabilities, switches.framework_picker(frame))

    depends = (frame.digest, frame.system, frame.view.get("framework"), explained)
    rows, hint = tree(frame, partition=_partition(frame)), h.p(TREE_HINTS[frame.system], cls="help tree-hint")
    return h.div(
        ui.card(None, _systems(frame), rows, hint, cls="tree-panel", aria_label="Tree"),
        frame.scenario.yarn is not None and h.lazy("yarn switches", yarn, *depends),
        frame.scenario.mesos is not None and h.lazy("mesos switches", mesos, *depends),
        cls=h.classes("causes", explained in TITLES and bool(getattr(frame.scenario, explained)) and "with-help"),
    )


def _has_room(frame: Frame) -> bool:
    """One system with a short tree leaves room for its switches' help."""
    both = frame.scenario.yarn and frame.scenario.mesos
    return not both and len(queue_colours(frame.scenario, frame.system)) <= SHORT_TREE


def _partition(frame: Frame) -> str:
    """The tree shows the capacities of the partition that the charts are narrowed to."""
    chosen, yarn = frame.view.get("partition", ""), frame.scenario.yarn
    return chosen if yarn and chosen and chosen in partition_names(yarn) else ""


def _systems(frame: Frame) -> h.Element:
    if frame.scenario.yarn and frame.scenario.mesos:
        return controls.segmented("System", frame.system, TITLES, view("system", queue=None, reason=None, t=None))
    other = "mesos" if frame.system == "yarn" else "yarn"
    name = "YARN queues" if frame.system == "yarn" else "Mesos roles"
    return h.div(h.h2(name), _add_button(other, kind="quiet"), cls="cluster between")


def _add_button(system: str, kind: controls.Kind = "plain") -> h.Element:
    add = edit(add_system, system).then(system=system, queue=None, reason=None, t=None)
    return controls.button(f"Add {TITLES[system]}", add, kind=kind, icon_name="plus-lg", cls="small")


def _effects(frame: Frame) -> h.Element:
    scene, outcome = scene_of(frame), frame.outcome
    status = h.div(ui.run_status(outcome), cls="run-status")
    if scene is None or not (scene.view.columns.nodes or scene.view.columns.app_count):
        return h.div(status, ui.card(None, _nothing(scene, outcome), cls="grow"), cls="effects")
    return h.div(
        _toolbar(scene),
        headline_panel(scene),
        outcome.progress is None and status,
        h.div(_charts(scene), cls="charts"),
        cls=h.classes("effects", outcome.stale and "stale"),
    )


def _nothing(scene: Scene | None, outcome: Outcome) -> h.Element:
    if scene:
        add = controls.link("Add nodes", go("/cluster"), cls="button primary")
        return ui.empty("This cluster is empty", "Give it nodes, then some work to run.", add, icon_name="hdd-stack")
    if outcome.problems:
        return ui.empty("Nothing to chart yet", "The charts appear once this is mended.", icon_name="bar-chart")
    return ui.empty("Simulating", "The first charts follow in a moment.", icon_name="hourglass-split")


def _charts(scene: Scene) -> list[h.Element]:
    if scene.system == "mesos":
        return [
            run_chart(scene, "allocation", "dominant", below=scrubber(scene)),
            run_chart(scene, "states", "offers"),
            run_chart(scene, "sight", "standing", "icicle", "nodes"),
            run_chart(scene, *REASON_CHARTS),
        ]
    yarn = scene.run.scenario.yarn
    recorded = ["recorded"] if yarn and any(app.recorded_wait is not None for app in yarn.apps) else []
    return [
        run_chart(scene, "allocation", below=scrubber(scene), cls="wide"),
        run_chart(scene, "standing", "icicle", "nodes"),
        run_chart(scene, *REASON_CHARTS, *recorded),
    ]


def _toolbar(scene: Scene) -> h.Element:
    """The scenario's story or the filters in force, what was assumed, and what the charts measure."""
    scenario, chosen = scene.frame.scenario, scene.view
    filters = {"queue": chosen.queue, "reason": "" if chosen.reason is None else REASONS[chosen.reason].label}
    chips = [
        controls.button(
            h.fragment(h.span(label, cls="truncate"), ui.icon("x-lg")),
            view(**{key: None}),
            icon_name="funnel-fill",
            cls="small filter",
            aria_label=f"Clear the filter {label}",
        )
        for key, label in filters.items()
        if label
    ]
    # Progress takes the story's place, so that the charts keep their size as a long run comes and goes.
    progress = scene.frame.outcome.progress is not None and ui.run_status(scene.frame.outcome)
    story = h.p(scenario.description or _size(scene), title=scenario.description or None, cls="story muted")
    resources = {resource: resource_label(resource) for resource in chosen.columns.resources}
    partitions = {name or DEFAULT_PARTITION: f"{partition_label(name)} partition" for name in chosen.columns.partitions}
    partition = "" if chosen.partition is None else chosen.partition or DEFAULT_PARTITION
    return h.div(
        h.div(chips, progress or (not chips and story), cls="cluster grow"),
        _assumptions(scene),
        len(partitions) > 1
        and controls.select(
            partition, {"": "All partitions"} | partitions, view("partition"), cls="small", aria_label="Partition"
        ),
        controls.segmented("Resource", chosen.resource, resources, view("resource"), cls="small")
        if len(resources) <= 4
        else controls.select(chosen.resource, resources, view("resource"), cls="small", aria_label="Resource"),
        cls="toolbar",
    )


def _size(scene: Scene) -> str:
    columns = scene.view.columns
    nouns = ("node", "queue", "app") if scene.system == "yarn" else ("agent", "role", "framework")
    queues = len(columns.queues) - (scene.system == "yarn")  # Not root, as in the import report.
    return " · ".join(map(counted, (len(columns.nodes), queues, columns.app_count), nouns, strict=True))


def _assumptions(scene: Scene) -> h.Node:
    scenario = scene.frame.scenario
    notes = [(each.about, each.text) for each in scenario.assumptions if each.system == scene.system]
    topics = list(dict.fromkeys(about for about, _ in notes))
    label = f"Assumed {' and '.join(topics)}" if len(topics) < 3 else f"{len(notes)} assumptions"
    if scene.system == "yarn" and scenario.yarn and scenario.yarn.generator and "workload" not in topics:
        notes.append(("workload", f"Apps are drawn at random from seed {scenario.seed}, not recorded."))
        label = f"{len(notes)} assumptions" if topics else "Generated workload"
    items = [ui.menu_item(about.title(), go(ASSUMED_ON[about]), help=text) for about, text in notes]
    return bool(notes) and ui.menu(h.fragment(ui.icon("info-circle"), label), *items, cls="small assumed")


PAGE = Page("/", "Workbench", render, order=0)
