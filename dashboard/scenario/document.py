"""A scenario to and from plain data."""

from typing import Any

import msgspec

from dashboard.scenario.base import InputError
from dashboard.scenario.errors import explain
from dashboard.scenario.model import FORMAT_VERSION, Scenario
from dashboard.scenario.validation import check_meaning
from dashboard.scenario.wording import quoted


def from_data(data: object) -> Scenario:
    """Read parsed YAML or JSON, and check all that the document alone can show. Raises `InputError`."""
    scenario = typed(data)
    check_meaning(scenario)
    return scenario


def to_data(scenario: Scenario) -> dict[str, Any]:
    return {"version": FORMAT_VERSION, **msgspec.to_builtins(scenario)}


def typed(data: object) -> Scenario:
    """Check fields and types only: a part of a scenario may refer to what another file supplies."""
    if isinstance(data, dict):
        _check_version(data.get("version", FORMAT_VERSION))
        data = _with_settings_as_meant(data)
    try:
        return msgspec.convert(data, Scenario, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(explain(error, data, Scenario)) from error


def check_document(scenario: Scenario) -> None:
    """Check a scenario that code built: records do not check their fields when they are made or replaced."""
    try:
        msgspec.msgpack.decode(msgspec.msgpack.encode(scenario), type=Scenario)
    except (msgspec.ValidationError, OverflowError, UnicodeError) as error:
        typed(to_data(scenario))  # Slower, but it can name the place.
        raise InputError(f"The scenario holds a value that it cannot store: {error}.") from error
    check_meaning(scenario)


def hadoop_text(value: object) -> object:
    """A number or a switch as Hadoop's files spell it. Anything else is left for the type check to judge."""
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value) if isinstance(value, int | float) else value


def _check_version(version: object) -> None:
    if str(version).removesuffix(".0") != str(FORMAT_VERSION):
        raise InputError(
            f"This scenario has version {quoted(version)}, and this Queuescope reads version {FORMAT_VERSION}. "
            "If a newer Queuescope wrote it, upgrade to open it."
        )


def _with_settings_as_meant(data: dict[str, Any]) -> dict[str, Any]:
    """Hadoop's properties are text whether quoted or not, and the master's flags are typed whether quoted or not."""
    for half, field, as_meant in (("yarn", "properties", hadoop_text), ("mesos", "flags", flag_value)):
        if isinstance(part := data.get(half), dict) and isinstance(settings := part.get(field), dict):
            data = {**data, half: {**part, field: {key: as_meant(value) for key, value in settings.items()}}}
    return data


def flag_value(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if value.lower() in ("true", "false"):
        return value.lower() == "true"
    return float(value) if value.isascii() and value.replace(".", "", 1).isdigit() else value
