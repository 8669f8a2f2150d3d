"""The control for one field of one record."""

from functools import cached_property
from typing import Any

from dashboard.analysis.units import partition_label, resource_label
from dashboard.components import controls
from dashboard.components.records.wording import CHOICES, words_for
from dashboard.edits.keys import QueueTree
from dashboard.edits.partitions import partition_names
from dashboard.edits.quantities import write_amount
from dashboard.edits.records import Place
from dashboard.edits.roles import role_names
from dashboard.edits.starters import set_event_kind
from dashboard.edits.systems import MESOS_EVENTS, WORK_EVENTS, event_targets, mesos_of, only, yarn_of
from dashboard.edits.typed import EMPTY, add_resources, field_text, set_field, set_resource, set_switch, shapes_of
from dashboard.scenario.model import Scenario
from dashboard.web import h
from dashboard.web.actions import edit
from dashboard.web.frame import Frame

MOST_SUGGESTIONS = 1_000
NUMERIC_FORMS = ("whole", "number", "time", "size", "resources")
_USUAL_RESOURCES = {"yarn": ("memory-mb", "vcores", "yarn.io/gpu"), "mesos": ("cpus", "mem", "disk", "gpus")}


class Inputs:
    """Draws the controls of one list, and then the suggestions that they refer to."""

    def __init__(self, frame: Frame, prefix: str) -> None:
        self.scenario = frame.scenario
        self.system = frame.system
        self.prefix = prefix
        self.suggested: set[str] = set()

    @cached_property
    def resources(self) -> list[str]:
        return resource_names(self.scenario, self.system)

    def control(self, place: Place, record: Any, field: str, **more: Any) -> h.Element:
        shape, words = shapes_of(record.__class__)[field], words_for(record.__class__, field)
        text, change = field_text(record, field), edit(set_field, place, field)
        if shape.form == "switch":
            label = None if "aria_label" in more else words.label
            help = label and words.help
            return controls.switch(
                label,
                getattr(record, field),
                edit(set_switch, place, field),
                help=help,
                aria_label=more.get("aria_label"),
            )
        if field == "kind":
            kinds = {
                kind: CHOICES[kind] for kind in shape.choices if self.system == "mesos" or kind not in MESOS_EVENTS
            }
            return controls.select(text, kinds, edit(set_event_kind, place[-1], system=self.system), **more)
        if shape.form == "choice" and not shape.many:
            return controls.select(text, {each: CHOICES.get(each, each) for each in shape.choices}, change, **more)
        if field == "partition":
            options = (
                {"": words.blank, EMPTY: partition_label("")} if shape.default is None else {"": partition_label("")}
            )
            options |= {name: name for name in [*self._partitions, text] if name not in options}
            return controls.select(text, options, change, **more)
        return controls.text(text, change, placeholder=words.blank or None, list=self._suggest(record, field), **more)

    def resource(self, place: Place, record: Any, field: str, resource: str, **more: Any) -> h.Element:
        held = (getattr(record, field) or {}).get(resource)
        text = "" if held is None else write_amount(held, resource)
        return controls.text(text, edit(set_resource, place, field, resource), placeholder="–", **more)

    def resource_group(self, place: Place, record: Any, field: str, names: list[str]) -> h.Element:
        words = words_for(record.__class__, field)
        inputs = [
            controls.field(
                resource_label(name),
                self.resource(place, record, field, name, aria_label=f"{words.label}: {resource_label(name)}"),
            )
            for name in dict.fromkeys([*names, *(getattr(record, field) or ())])
        ]
        legend = h.legend(h.h3(words.label), h.span(words.help, cls="help"), cls="part-title")
        return h.fieldset(legend, h.div(*inputs, cls="fields"))

    def other_resource(self, place: Place) -> h.Element:
        control = controls.text("", edit(add_resources, place, "resources"), placeholder="name=amount")
        return controls.field("Another resource", control, help="It gets a column of its own.")

    def suggestions(self) -> list[h.Element]:
        return [
            h.element(
                "datalist",
                [h.option(value=each) for each in self._names(kind)[:MOST_SUGGESTIONS]],
                id=f"{self.prefix}-{kind}",
            )
            for kind in sorted(self.suggested)
        ]

    @cached_property
    def _partitions(self) -> list[str]:
        return partition_names(yarn_of(self.scenario))

    def _suggest(self, record: Any, field: str) -> str | None:
        kind = {"queue": "queues", "role": "roles", "roles": "roles"}.get(field)
        if field == "target":
            kind = record.kind if record.kind in (*WORK_EVENTS, *MESOS_EVENTS) else "unreachable"
        if kind is None:
            return None
        self.suggested.add(kind)
        return f"{self.prefix}-{kind}"

    def _names(self, kind: str) -> list[str]:
        if kind == "queues":
            return QueueTree(yarn_of(self.scenario).properties).leaves()
        return (
            role_names(mesos_of(self.scenario))
            if kind == "roles"
            else event_targets(only(self.scenario, self.system), kind)
        )


def resource_names(scenario: Scenario, system: str) -> list[str]:
    """The usual resources, and any other that a machine has."""
    groups = yarn_of(scenario).nodes if system == "yarn" else mesos_of(scenario).agents
    return list(dict.fromkeys([*_USUAL_RESOURCES[system], *(name for group in groups for name in group.resources)]))
