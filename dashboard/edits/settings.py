"""Set a property or a flag from a form, refusing what its kind cannot hold."""

import json
import re

from dashboard.core.mesos import flags
from dashboard.core.yarn.config.catalogue import locate
from dashboard.core.yarn.config.settings import kinds
from dashboard.core.yarn.java import INT_MAX
from dashboard.edits.properties import set_property
from dashboard.edits.quantities import plain, read_amount, read_number, read_seconds
from dashboard.edits.records import set_groups
from dashboard.edits.roles import Bound, change_role, set_flag, set_quota
from dashboard.edits.typed import read_list
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

# A label ends in its unit. Each value is that unit in seconds.
_TIME_UNITS = {", ms": 0.001, ", s": 1}


def set_setting(scenario: Scenario, key: str, text: str) -> Scenario:
    """Set a simulated property from typed text, in human units where it has any. Nothing at all unsets it."""
    place = locate(key)
    if place is None or place.setting.kind == kinds.ACL or (text == " " and place.setting.kind == kinds.LIST):
        return set_property(scenario, key, text or None)
    return set_property(scenario, key, _read(place.setting, text.strip()) if text.strip() else None)


def set_setting_switch(scenario: Scenario, key: str, default: bool, on: bool) -> Scenario:
    """Switching back to the default removes the key, unless the import had it, so that it leaves no diff."""
    imported = scenario.yarn and scenario.yarn.baseline and key in scenario.yarn.baseline.properties
    return set_property(scenario, key, None if on == default and not imported else str(on).lower())


def add_property(scenario: Scenario, prefix: str, key: str, value: str) -> Scenario:
    """Set any property from a form. `prefix` is added unless the name was typed in full."""
    if not (key.strip() and value):
        raise InputError("Type the property's name and its value.")
    return set_property(scenario, prefix + key.strip().removeprefix(prefix), value)


def add_named_setting(scenario: Scenario, before: str, after: str, name: str, value: str) -> Scenario:
    """Set the property of one user, whose name stands between two fixed parts of the key."""
    if not re.fullmatch(r"\S+", name.strip()) or not value.strip():
        raise InputError("Type a user's name, with no spaces, and a value.")
    return set_setting(scenario, before + name.strip() + after, value)


def type_flag(scenario: Scenario, flag: str, text: str) -> Scenario:
    """Set one of the master's flags. A time may be in human units as well as the master's own."""
    text = text.strip()
    timed = flag in flags.BY_NAME and flags.BY_NAME[flag].kind == "duration"
    if text and timed and not text.endswith(tuple(flags.UNIT_MS)):
        text = f"{plain(read_seconds(text))}secs"
    return set_flag(scenario, flag, text or None)


def type_weight(scenario: Scenario, role: str, text: str) -> Scenario:
    return change_role(scenario, role, {"weight": read_number(text.strip().removesuffix("w") or "1")})


def type_quota(scenario: Scenario, role: str, bound: Bound, resource: str, text: str) -> Scenario:
    return set_quota(scenario, role, bound, resource, read_amount(text, resource) if text.strip() else None)


def type_groups(scenario: Scenario, user: str, groups: str) -> Scenario:
    return set_groups(scenario, user.strip(), read_list(groups))


def _read(setting: kinds.Setting, text: str) -> str:
    if setting.kind in (kinds.INTEGER, kinds.LONG):
        number = _read_whole(setting.label, text)
        if setting.kind == kinds.INTEGER and abs(number) > INT_MAX:
            raise InputError(f"Hadoop reads at most {INT_MAX:,} here. Type a smaller number.")
        return plain(number)
    if setting.kind in (kinds.NUMBER, kinds.DOUBLE):
        as_fraction = text.endswith("%") and not setting.label.endswith("%")
        return plain(round(read_number(text.removesuffix("%")) / (100 if as_fraction else 1), 12))
    if setting.kind == kinds.JSON:
        try:
            json.loads(text)
        except json.JSONDecodeError as error:
            raise InputError(f"This is not JSON: {error.msg}, on line {error.lineno}.") from error
    return text


def _read_whole(label: str, text: str) -> float:
    if text[-1].isalpha() and label.endswith(", MiB"):
        return read_amount(text, "memory-mb", whole=True)
    for ending, unit in _TIME_UNITS.items():
        if text[-1].isalpha() and label.endswith(ending):
            return round(read_seconds(text) / unit)
    return read_number(text, whole=True)
