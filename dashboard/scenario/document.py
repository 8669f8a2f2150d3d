"""A scenario to and from plain data."""

from typing import Any

import msgspec

from dashboard.scenario.base import InputError
from dashboard.scenario.model import FORMAT_VERSION, Scenario


def from_data(data: object) -> Scenario:
    """Validate parsed YAML or JSON. Raises `InputError`."""
    try:
        return msgspec.convert(data, Scenario)
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from error


def to_data(scenario: Scenario) -> dict[str, Any]:
    return {"version": FORMAT_VERSION, **msgspec.to_builtins(scenario)}
