"""Present: one caption, the headline, one chart and the switches, in type that the back row can read."""

from dashboard.analysis.units import resource_label
from dashboard.components import controls, switches, ui
from dashboard.components.headline import headline_panel
from dashboard.components.run_charts import run_chart, scrubber
from dashboard.components.scene import Scene, scene_of
from dashboard.edits.systems import TITLES
from dashboard.pages.present import steps
from dashboard.pages.present.dialogs import save_dialog, steps_dialog
from dashboard.pages.present.stage import Stage, shown_by, staged
from dashboard.pages.present.steps import Step
from dashboard.web import h
from dashboard.web.actions import browser, call, go, view
from dashboard.web.frame import Frame
from dashboard.web.page import Page

CHARTS = {
    "yarn": ("allocation", "standing", "icicle", "nodes", "reasons", "reasons-over-time"),
    "mesos": ("allocation", "dominant", "sight", "states", "nodes", "reasons"),
}


def render(frame: Frame) -> h.Node:
    listed = steps.steps_of(frame)
    shown = shown_by(frame, listed)
    scene = scene_of(shown)
    side = "wide" not in frame.view and _switches(shown, scene)
    title = shown.step.caption if isinstance(shown, Stage) else frame.scenario.name
    status = ui.run_status(shown.outcome, h.span())  # With no link: the other pages show the working scenario.
    nothing = ui.card(None, ui.empty("Nothing to chart yet", icon_name="bar-chart"), cls="grow")
    return h.div(
        h.div(
            h.h1(title, aria_live="polite"),
            status or (scene is not None and headline_panel(scene)),
            h.div(
                _chart(scene) if scene else nothing, side, cls=h.classes("stage-body", shown.outcome.stale and "stale")
            ),
            _bar(shown, listed),
            cls="stage",
        ),
        frame.view.get("dialog") == "save-step" and save_dialog(),
        frame.view.get("dialog") == "steps" and steps_dialog(frame, listed),
        cls="stage-room",
    )


def _live_button(shown: Frame) -> h.Node:
    if not (isinstance(shown, Stage) and shown.step.live):
        return None
    if shown.live:
        return controls.button("Back to saved", view(live=None), kind="quiet", icon_name="arrow-counterclockwise")
    return controls.button("Restore live changes", view(live="true"), kind="quiet", icon_name="toggles")


def _chart(scene: Scene) -> h.Element:
    timeless = scene.frame.view.get("allocation") == "reasons"
    return run_chart(scene, *CHARTS[scene.system], below=not timeless and scrubber(scene), cls="grow")


def _switches(shown: Frame, scene: Scene | None) -> h.Element:
    both = shown.scenario.yarn is not None and shown.scenario.mesos is not None
    if shown.system == "yarn":
        rows = h.fragment(switches.yarn_switches(shown))
    elif capabilities := switches.capability_switches(shown):
        rows = h.fragment(switches.framework_picker(shown), capabilities)
    else:
        rows = h.fragment()
    system = view("system", queue=None, reason=None, t=None)
    return ui.card(
        None,
        h.div(
            both and controls.segmented("System", shown.system, TITLES, system, cls="small"),
            scene is not None and _resource_picker(scene),
            cls="stage-choices",
        ),
        staged(rows) if isinstance(shown, Stage) else rows,
        cls="stage-switches",
        aria_label="Switches",
    )


def _resource_picker(scene: Scene) -> h.Element:
    resources = {resource: resource_label(resource) for resource in scene.view.columns.resources}
    return controls.select(scene.view.resource, resources, view("resource"), cls="small grow", aria_label="Resource")


def _bar(frame: Frame, listed: list[Step]) -> h.Element:
    position = steps.position_in(listed, frame.view.get("step", ""))
    where = "Working scenario" if position is None else f"{position + 1} / {len(listed)}"
    at_end = len(listed) == (0 if position is None else position + 1)
    narrowed = any(key in frame.view for key in ("queue", "reason", "partition"))

    def walker(icon: str, label: str, by: int, keys: str, stuck: bool) -> h.Element:
        action = call(steps.walk, by)
        return controls.icon_button(icon, label, action, kind="plain", aria_keyshortcuts=keys, aria_disabled=stuck)

    return h.nav(
        h.div(
            walker("chevron-left", "Previous step", -1, "ArrowLeft PageUp", not position),
            h.span(where, cls="stage-place", role="status"),
            walker("chevron-right", "Next step", 1, "ArrowRight PageDown Space", at_end),
            _live_button(frame),
            cls="cluster",
        ),
        h.div(
            narrowed
            and controls.button(
                "Show everything", view(queue=None, reason=None, partition=None), kind="quiet", icon_name="funnel-fill"
            ),
            controls.button("Save as step", view(dialog="save-step"), kind="quiet", icon_name="plus-lg"),
            controls.button(f"Steps ({len(listed)})", view(dialog="steps"), kind="quiet", icon_name="list-ol"),
            controls.icon_button(
                "toggles",
                "Switches",
                view(wide=None if "wide" in frame.view else "true"),
                aria_pressed="wide" not in frame.view,
            ),
            controls.icon_button("circle-half", "Switch between the light and dark themes", browser("theme")),
            controls.icon_button("arrows-fullscreen", "Full screen", browser("fullScreen"), aria_keyshortcuts="F"),
            controls.button("Exit", go("/", step=None, live=None), kind="quiet", icon_name="x-lg", id="stage-exit"),
            cls="cluster stage-tools",
        ),
        aria_label="Presentation",
        cls="cluster between",
    )


PAGE = Page("/present", "Present", render, order=90, bare=True)
