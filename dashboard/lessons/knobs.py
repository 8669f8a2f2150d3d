"""Reading and turning a lesson's controls. Every value is text, as a person would type it."""

from collections.abc import Mapping

from msgspec.structs import replace

from dashboard.core.mesos.capabilities import value_of
from dashboard.core.yarn.config.catalogue import default_of, locate
from dashboard.core.yarn.config.settings.kinds import FLAG
from dashboard.edits.quantities import plain, read_number
from dashboard.edits.records import Place, position_of, value_at
from dashboard.edits.roles import set_capability
from dashboard.edits.settings import set_setting
from dashboard.edits.systems import mesos_of, yarn_of
from dashboard.edits.typed import field_text, set_field, set_switch, shapes_of
from dashboard.lessons.model import Control, Lesson
from dashboard.scenario.base import InputError, Record
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import listed, quoted, suggestion


def control_named(lesson: Lesson, name: str) -> Control:
    controls = {control.name: control for control in lesson.controls}
    if name not in controls:
        raise InputError(f"The lesson has no control {quoted(name)}.{suggestion(name, list(controls))}")
    return controls[name]


def default_value(control: Control, scenario: Scenario) -> str:
    """Hadoop's default for a property; empty if it has none."""
    place = locate(control.property)
    return default_of(place.setting, yarn_of(scenario).hadoop) if place else ""


def is_switch(control: Control, scenario: Scenario) -> bool:
    if control.field:
        return isinstance(value_at(scenario, _place(control, scenario)), bool)
    place = locate(control.property)
    return bool(control.capability) or (place is not None and place.setting.kind == FLAG)


def read(control: Control, scenario: Scenario) -> str:
    if control.property:
        if locate(control.property) is None:
            raise InputError(f"{control.property} is not a property that is simulated. Check its spelling.")
        return yarn_of(scenario).properties.get(control.property) or default_value(control, scenario)
    if control.capability:
        frameworks = mesos_of(scenario).frameworks
        held = frameworks[position_of(scenario, ("mesos", "frameworks"), control.framework)].capabilities
        return str(value_of(control.capability).name in held).lower()
    place = _place(control, scenario)
    text = field_text(value_at(scenario, place[:-1]), str(place[-1]))
    return text.lower() if is_switch(control, scenario) else text


def turn(control: Control, scenario: Scenario, text: str) -> Scenario:
    """Raises `InputError` for a value that the control does not offer."""
    text, switch = text.strip().removesuffix(control.unit).strip(), is_switch(control, scenario)
    offered = list(control.choices) or (["true", "false"] if switch else [])
    if offered and text not in offered:
        raise InputError(f"{control.label} is {quoted(text)}, but must be one of {listed(offered, len(offered))}.")
    if control.range and not control.range[0] <= read_number(text) <= control.range[1]:
        raise InputError(f"{control.label} must be from {plain(control.range[0])} to {plain(control.range[1])}.")
    if control.property:
        return set_setting(scenario, control.property, text)
    if control.capability:
        return set_capability(scenario, control.framework, control.capability, text == "true")
    *holder, field = _place(control, scenario)
    if switch:
        return set_switch(scenario, tuple(holder), str(field), text == "true")
    return set_field(scenario, tuple(holder), str(field), text)


def turned(lesson: Lesson, values: Mapping[str, str]) -> Scenario:
    """The start, with some controls set."""
    scenario = lesson.start
    for name, text in values.items():
        scenario = turn(control_named(lesson, name), scenario, text)
    return scenario


def is_within_controls(lesson: Lesson, scenario: Scenario) -> bool:
    """Could the controls alone have led here? The other pages can change anything, such as the number of nodes."""

    def without_controls(changed: Scenario) -> Scenario:
        for control in lesson.controls:
            turn(control, changed, read(control, changed))
            changed = turn(control, changed, "false" if control.capability else read(control, lesson.start))
        return replace(changed, name="", description="")

    try:
        return without_controls(scenario) == without_controls(lesson.start)
    except InputError:
        return False


def _place(control: Control, scenario: Scenario) -> Place:
    place: Place = ()
    for step in control.field:
        rows = value_at(scenario, place)
        if not isinstance(rows, tuple):
            place += (step,)
        elif rows and hasattr(rows[0], "name"):
            place += (position_of(scenario, place, step),)
        else:
            place += (int(step) if step.isdecimal() else step,)
    value_at(scenario, place)
    holder = value_at(scenario, place[:-1])
    if not isinstance(holder, Record) or shapes_of(holder.__class__)[str(place[-1])].form in ("records", "resources"):
        raise InputError(f"{'.'.join(control.field)} is not one value. Name a field such as count or weight.")
    return place
