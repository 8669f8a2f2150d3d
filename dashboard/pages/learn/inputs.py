"""A lesson's controls on the page, each with its upstream name and default."""

from dashboard.components import controls
from dashboard.core.mesos.capabilities import value_of
from dashboard.lessons import knobs
from dashboard.lessons.model import Control
from dashboard.pages.learn.progress import turn
from dashboard.scenario.model import Scenario
from dashboard.web import h
from dashboard.web.actions import call

MOST_SEGMENTS = 3


def control_input(control: Control, scenario: Scenario) -> h.Element:
    value, action, label = knobs.read(control, scenario), call(turn, control.name), control.label
    words = _help(control, scenario)
    if knobs.is_switch(control, scenario) and not control.choices:
        return controls.switch(label, value.lower() == "true", action, constant=control.capability, help=words)
    if len(control.choices) > MOST_SEGMENTS:
        return controls.field(label, controls.select(value, control.choices, action), help=words)
    if control.choices:
        radios = controls.segmented(label, value, control.choices, action)
        return h.div(h.span(label, cls="field-label"), radios, h.div(words, cls="help"), cls="field")
    if control.range:
        low, high, step = control.range
        number = controls.number(_number(value), action, unit=control.unit, min=low, max=high, step=step)
        return controls.field(label, number, help=words)
    return controls.field(label, controls.text(value, action, unit=control.unit), help=words)


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None


def _help(control: Control, scenario: Scenario) -> h.Node:
    if control.capability:
        return control.help or f"{value_of(control.capability).effect} Off by default."
    if not control.property:
        return control.help
    default = knobs.default_value(control, scenario)
    name = h.code([(part, h.element("wbr")) for part in control.property.replace(".", ".\0").split("\0")])
    return (
        control.help and f"{control.help} ",
        name,
        default and f" · default\u00a0{control.choices.get(default, default)}",
    )
