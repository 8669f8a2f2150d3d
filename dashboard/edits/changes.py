"""Changes as plain data, so that one which was tried on a copy can be shown, sent and applied unaltered."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from dashboard.edits.properties import set_property
from dashboard.edits.records import Place, add_record, change_record, remove_record, value_at
from dashboard.edits.systems import yarn_of
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

PROPERTIES = ("yarn", "properties")


class Change(NamedTuple):
    """A new value for a property or a record's field. In a list, a record is appended, or with None removed."""

    place: Place
    value: Any


def property_change(key: str, value: object) -> Change:
    return Change((*PROPERTIES, key), None if value is None else str(value))


def property_changes(before: Scenario, after: Scenario) -> list[Change]:
    old, new = yarn_of(before).properties, yarn_of(after).properties
    return [property_change(key, new.get(key)) for key in old | new if old.get(key) != new.get(key)]


def apply_changes(scenario: Scenario, changes: Sequence[Change]) -> Scenario:
    for place, value in changes:
        if not place:
            raise InputError("A change must name a place in the scenario.")
        holder, last = place[:-1], place[-1]
        if holder == PROPERTIES:
            scenario = set_property(scenario, str(last), None if value is None else str(value))
        elif isinstance(last, str):
            scenario = change_record(scenario, holder, {last: value})
        elif value is None:
            scenario = remove_record(scenario, place)
        else:
            scenario = add_record(scenario, holder, msgspec.convert(value, dict[str, Any]))
    return scenario


def value_of(scenario: Scenario, place: Place) -> Any:
    """What a change would replace, as plain data; None if there is nothing yet."""
    if place[:-1] == PROPERTIES:
        return yarn_of(scenario).properties.get(str(place[-1]))
    try:
        return msgspec.to_builtins(value_at(scenario, place))
    except InputError:
        return None
