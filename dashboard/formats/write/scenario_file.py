"""A scenario as YAML or JSON."""

from typing import Any

import msgspec

from dashboard.scenario.document import to_data
from dashboard.scenario.model import Scenario

MAX_YAML_ROWS = 5_000


def as_json(scenario: Scenario) -> str:
    """Indented, with each row of a list on one line."""
    return _indented(to_data(scenario), "\n") + "\n"


def as_yaml(scenario: Scenario) -> str:
    """A long scenario is written in JSON's syntax, which is YAML too and is read ten times faster."""
    import yaml  # Slow to import.

    if _rows(scenario) > MAX_YAML_ROWS:
        return as_json(scenario)

    class Dumper(yaml.CSafeDumper):
        def ignore_aliases(self, data: object) -> bool:
            return True

    def text(dumper: Dumper, value: str) -> yaml.Node:
        return dumper.represent_scalar("tag:yaml.org,2002:str", value, "|" if "\n" in value else None)

    def fields(dumper: Dumper, value: dict[str, Any]) -> yaml.Node:
        amounts = len(value) <= 6 and all(type(item) in (int, float) for item in value.values())
        return dumper.represent_mapping("tag:yaml.org,2002:map", value, flow_style=amounts and "version" not in value)

    Dumper.add_representer(str, text)
    Dumper.add_representer(dict, fields)
    return yaml.dump(
        to_data(scenario), Dumper=Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120
    )


def _rows(scenario: Scenario) -> int:
    rows = 0
    if yarn := scenario.yarn:
        rows += len(yarn.properties) + len(yarn.nodes) + sum(1 + len(app.requests) for app in yarn.apps)
    if mesos := scenario.mesos:
        rows += len(mesos.agents) + sum(1 + len(framework.requests) for framework in mesos.frameworks)
    return rows


def _indented(value: object, margin: str) -> str:
    inner = margin + "  "
    if isinstance(value, dict) and value:
        fields = (f"{_compact(key)}: {_indented(item, inner)}" for key, item in value.items())
        return "{" + inner + f",{inner}".join(fields) + margin + "}"
    if isinstance(value, list | tuple) and value:
        return "[" + inner + f",{inner}".join(map(_compact, value)) + margin + "]"
    return _compact(value)


def _compact(value: object) -> str:
    return msgspec.json.encode(value).decode()
