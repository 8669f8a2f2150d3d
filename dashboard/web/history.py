"""An edit's line in the history, in the words of the pages."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from dashboard.edits.records import Place, value_at
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

MOST_CHARACTERS = 60  # Of one argument.

# By function, with its parameters in braces. Any other edit reads well enough as its name and its arguments.
_LINES = {
    "set_capacity": "Set {setting} of {path} {partition} to {text}",
    "set_brief_capacity": "Set capacity of {path} {partition} to {text}",
    "set_amount": "Set {resource} {setting} of {path} {partition} to {text}",
    "set_type": "Change {resource} {setting} of {path} {partition} to {kind}",
    "set_property": "Set {key} to {value}",
    "set_setting": "Set {key} to {text}",
    "set_setting_switch": "Turn {on} {key}",
    "add_property": "Set {prefix}{key} to {value}",
    "add_named_setting": "Set {before}{name}{after} to {value}",
    "set_partition_mode": "Turn {exclusive} exclusivity of {name}",
    "set_capability": "Turn {on} {capability} for {framework}",
    "set_flag": "Set --{flag} to {value}",
    "type_flag": "Set --{flag} to {text}",
    "type_weight": "Set weight of {role} to {text}",
    "type_quota": "Set {resource} {bound} of {role} to {text}",
    "type_groups": "Set groups of {user} to {groups}",
    "add_starter": "Add to {place}",
    "duplicate_record": "Duplicate {place}",
    "remove_record": "Remove {place}",
    "set_field": "Set {field} of {place} to {text}",
    "set_switch": "Turn {on} {field} of {place}",
    "set_resource": "Set {resource} of {place} to {text}",
    "add_resources": "Add {text} to {place}",
    "set_event_kind": "Change an event to {kind}",
    "start_baseline": "Measure changes from here",
}


def describe(scenario: Scenario, function: Callable[..., Any], *args: Any, **kwargs: Any) -> str:
    """For `function(scenario, *args, **kwargs)`."""
    bound = inspect.signature(function).bind(scenario, *args, **kwargs)
    if line := _LINES.get(function.__name__):
        bound.apply_defaults()
        return " ".join(line.format_map(_words(scenario, bound.arguments)).split())
    shown = [_word(each) for each in bound.arguments.values() if isinstance(each, str | int | float) and each != ""]
    return function.__name__.replace("_", " ").capitalize() + (f": {', '.join(shown)}" if shown else "")


def _words(scenario: Scenario, arguments: Mapping[str, Any]) -> dict[str, str]:
    words = {name: _word(value) for name, value in arguments.items() if value is not scenario}
    words["partition"] = f"in {words['partition']}" if arguments.get("partition") else ""
    words["field"] = words.get("field", "").replace("_", " ")
    if "place" in arguments:
        words["place"] = _name_at(scenario, arguments["place"])
    return words


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    text = "nothing" if value in (None, "") else str(value)
    return text if len(text) <= MOST_CHARACTERS else f"…{text[-MOST_CHARACTERS:]}"


def _name_at(scenario: Scenario, place: Place) -> str:
    """Such as "worker", "events" or "request 2 of hbase"."""
    if not place or isinstance(place[-1], str):
        return str(place[-1]) if place else "the scenario"
    with suppress(InputError):  # The edit itself reports a record that is gone.
        if name := getattr(value_at(scenario, place), "name", ""):
            return _word(name)
    owner = f" of {_name_at(scenario, place[:-2])}" if len(place) > 3 else ""
    return f"{''.join(map(str, place[-2:-1])).removesuffix('s')} {place[-1] + 1}{owner}"
