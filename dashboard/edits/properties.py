"""Set and remove Hadoop's properties, keeping the order of the rest."""

import re
from collections.abc import Mapping

from dashboard.edits.systems import with_yarn, yarn_of
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def set_property(scenario: Scenario, key: str, value: str | None) -> Scenario:
    """Set one property, or remove it if `value` is None. The value is kept verbatim: spaces matter in an ACL."""
    return set_properties(scenario, {key: value})


def set_properties(scenario: Scenario, changes: Mapping[str, str | None]) -> Scenario:
    properties = dict(yarn_of(scenario).properties)
    for key, value in changes.items():
        if value is None:
            properties.pop(key, None)
            continue
        if key not in properties and not re.fullmatch(r"\S(.*\S)?", key):
            raise InputError("A property needs a name with no space at either end, such as yarn.node-labels.enabled.")
        if _CONTROL_CHARACTER.search(key + value):
            raise InputError(f"{key} holds a control character, which XML cannot. Type it again as plain text.")
        properties[key] = value
    return with_yarn(scenario, properties=properties)


def rename_keys(properties: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    """Rename keys where they stand. A renamed key replaces one that already had its new name."""
    replaced = set(names.values()).difference(names)
    return {names.get(key, key): value for key, value in properties.items() if key not in replaced}
