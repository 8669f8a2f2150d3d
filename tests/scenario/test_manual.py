"""docs/scenario.md keeps up with the scenario's fields."""

import re
from pathlib import Path

import msgspec

from dashboard.core.simulation import simulate
from dashboard.scenario.model import Scenario
from tests.formats.samples import imported

PAGE = (Path(__file__).parents[2] / "docs" / "scenario.md").read_text("utf-8")


def test_every_field_is_described():
    records = msgspec.json.schema(Scenario)["$defs"].values()
    fields = {name for record in records for name in record["properties"]}
    assert fields <= {*re.findall(r"`(\w+)`", PAGE), *re.findall(r"^#+ (\w+)$", PAGE, re.MULTILINE)}


def test_the_example_runs():
    run = simulate(imported(PAGE.split("```")[1].removeprefix("yaml")).scenario)
    assert [run.ledgers[system].apps[0].state for system in ("yarn", "mesos")] == ["FINISHED", "FINISHED"]
