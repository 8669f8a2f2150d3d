"""The frame of one step. The Workbench's switches and charts work on it, and the working scenario is left alone."""

from collections.abc import Callable
from typing import Any

from dashboard.pages.present import steps
from dashboard.pages.present.steps import Step
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.store.snapshot import snapshot_of
from dashboard.web import actions, h
from dashboard.web.actions import Action, call, command
from dashboard.web.frame import Frame
from dashboard.web.runs import Outcome


class Stage(Frame):
    """With the view key `live`, it shows the step as the switches last left it."""

    def __init__(self, frame: Frame, step: Step, before: Step | None) -> None:
        vars(self).update(vars(frame), _outcome=None)
        self.step = step
        self.live = "live" in frame.view and bool(step.live)
        self.snapshot = steps.state_of(frame, step, "live" if self.live else "saved")
        # The headline's changes count from here, and `previous` tells it when that has moved.
        self._from = step if self.live else before
        self.document = frame.document._replace(previous=int(self._from.saved[:8], 16) if self._from else None)

    def _find_outcome(self) -> Outcome:
        earlier = self._from
        if earlier is None:
            return self._outcomes.current(self.snapshot, [], lambda _: None)
        return self._outcomes.current(self.snapshot, [earlier.saved], lambda _: steps.state_of(self, earlier, "saved"))

    def change(self, function: Callable[[Scenario], Scenario], label: str) -> None:
        self.snapshot = snapshot_of(function(self.scenario), self.snapshot)
        steps.keep_live(self, self.step.id, self.snapshot)
        self.view["live"] = "true"


def shown_by(frame: Frame, listed: list[Step]) -> Frame:
    """The step that the view key `step` names, or else the working scenario."""
    position = steps.position_in(listed, frame.view.get("step", ""))
    return frame if position is None else Stage(frame, listed[position], listed[position - 1] if position else None)


@command
def save_step(frame: Frame, caption: str) -> None:
    steps.add(frame, shown_by(frame, steps.steps_of(frame)).snapshot, caption)


@command
def on_stage(frame: Frame, action: Action, value: object) -> None:
    """Do to the step that is showing what `action` would do to the working scenario."""
    stage = shown_by(frame, steps.steps_of(frame))
    if not isinstance(stage, Stage):
        raise InputError("That step was deleted in another tab.")
    function = actions.resolve(action)
    bound = actions.bind(function, action, [value], {})
    if action.kind == "edit":
        stage.apply(function, *bound.args, **bound.kwargs)
    else:
        function(stage, *bound.args, **bound.kwargs)


def staged(node: Any) -> Any:
    """The same inputs, with their changes sent to the stage."""
    if not isinstance(node, h.Element):
        return node
    attributes, action = node.attributes, node.attributes.get("act")
    if action and action.kind in ("edit", "call"):
        attributes = attributes | {"act": call(on_stage, action).then(**action.view)}
    return h.Element(node.tag, attributes, [staged(child) for child in node.children])
