"""Saving a step, and putting the steps in order."""

from dashboard.components import controls, ui
from dashboard.pages.present import steps
from dashboard.pages.present.stage import save_step
from dashboard.pages.present.steps import Step
from dashboard.web import h
from dashboard.web.actions import call, view
from dashboard.web.frame import Frame

WORKING = view(step=None, live=None, dialog=None)


def save_dialog() -> h.Node:
    caption = controls.text("", name="caption", auto_focus=True, max_length=steps.LONGEST_CAPTION)
    words = "The step keeps the whole scenario as it is now, with this chart and this time."
    return ui.dialog(
        "Save as a step",
        controls.form(
            call(save_step).then(dialog=None),
            controls.field("Caption", caption, help=words),
            h.div(controls.button("Cancel", ui.CLOSE), controls.button("Save", kind="primary"), cls="cluster end"),
        ),
    )


def steps_dialog(frame: Frame, listed: list[Step]) -> h.Node:
    rows = [_row(frame, step, number, len(listed)) for number, step in enumerate(listed, start=1)]
    advice = "Set the switches, or edit on any page, and choose Save as step. Do so once for each point of your talk."
    return ui.dialog(
        "Steps",
        h.ol(rows, cls="rows steps") if rows else ui.empty("No steps yet", advice, icon_name="easel"),
        h.p(
            "Walk them with ← and →, or a clicker. Steps never change your scenario, and stay out of its links.",
            cls="help",
        ),
        footer=(
            "step" in frame.view and controls.button("Show the working scenario", WORKING),
            controls.button("Done", ui.CLOSE, kind="primary"),
        ),
        wide=True,
    )


def _row(frame: Frame, step: Step, number: int, count: int) -> h.Element:
    def mover(icon: str, way: str, by: int) -> h.Element:
        stuck = not 1 <= number + by <= count
        return controls.icon_button(
            icon, f"Move step {number} {way}", call(steps.move, step.id, by), aria_disabled=stuck
        )

    if frame.view.get("dialog.delete") == step.id:
        actions = [
            controls.button("Keep", view(**{"dialog.delete": None}), auto_focus=True, key="keep"),
            controls.button("Delete for good", call(steps.delete, step.id), kind="danger", key="delete"),
        ]
    else:
        actions = [
            controls.icon_button("play-fill", f"Show step {number}", call(steps.show, step.id)),
            mover("arrow-up", "up", -1),
            mover("arrow-down", "down", 1),
            controls.icon_button("copy", f"Open step {number} as a scenario", call(steps.open_copy, step.id).then("/")),
            controls.icon_button("trash3", f"Delete step {number}", view(**{"dialog.delete": step.id})),
        ]
    caption = controls.text(
        step.caption, call(steps.recaption, step.id), aria_label=f"Caption of step {number}", cls="grow"
    )
    return h.li(h.span(number, cls="num muted"), caption, h.div(actions, cls="cluster"), key=step.id)
