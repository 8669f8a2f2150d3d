"""Queuescope from Python: load files, change properties, and get results as pandas frames.

from dashboard import api

today = api.load("capacity-scheduler.xml", "nodes.json", "apps.json")
candidate = api.with_properties(today, {"yarn.scheduler.capacity.root.etl.user-limit-factor": 2})
api.run(candidate).queues
"""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import pandas as pd

from dashboard.analysis import recorded, tables
from dashboard.analysis.summary import state_at
from dashboard.core.problems import Problem, RefusedError
from dashboard.core.simulation import Run, simulate
from dashboard.core.validation import validate
from dashboard.edits.properties import set_properties
from dashboard.formats.exports import EXPORTS
from dashboard.formats.load import load_paths
from dashboard.formats.verdict import verdict
from dashboard.scenario.base import InputError
from dashboard.scenario.document import hadoop_text
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import quoted

__all__ = [
    "InputError",
    "RefusedError",
    "Results",
    "Scenario",
    "Verdict",
    "check",
    "export",
    "load",
    "run",
    "with_properties",
]


def load(*files: str | Path) -> Scenario:
    """Any mix of the formats that the commands read. What had to be assumed is in the scenario's `assumptions`."""
    return load_paths(files).completed().scenario


def with_properties(scenario: Scenario, properties: Mapping[str, str | float | bool | None]) -> Scenario:
    """A copy with Hadoop's properties set. None removes one."""
    texts = {key: None if value is None else str(hadoop_text(value)) for key, value in properties.items()}
    return validate(set_properties(scenario, texts))


class Verdict:
    """What `queuescope check` reports."""

    def __init__(self, scenario: Scenario) -> None:
        document = verdict(validate(scenario))
        self.accepted: bool = document["accepted"]
        self.problems = pd.DataFrame(document["problems"], columns=list(Problem._fields))
        self.queues = pd.json_normalize(document["queues"])
        self.reported = pd.json_normalize(document["reported"])


def check(scenario: Scenario) -> Verdict:
    return Verdict(scenario)


class Results:
    """The tables of one run. Each is built when it is first read."""

    def __init__(self, finished: Run) -> None:
        self._run = finished

    @cached_property
    def summary(self) -> dict[str, float | None]:
        state = state_at(self._run)
        return {"time": state["time"], **state["summary"]}

    @cached_property
    def queues(self) -> pd.DataFrame:
        return tables.queues(self._run)

    @cached_property
    def apps(self) -> pd.DataFrame:
        return tables.apps(self._run)

    @cached_property
    def containers(self) -> pd.DataFrame:
        return tables.containers(self._run)

    @cached_property
    def waits(self) -> pd.DataFrame:
        return tables.waits(self._run)

    @cached_property
    def rejections(self) -> pd.DataFrame:
        return tables.rejections(self._run)

    @cached_property
    def recorded_waits(self) -> pd.DataFrame:
        return pd.DataFrame(recorded.app_waits(self._run), columns=list(recorded.AppWait._fields))


def run(scenario: Scenario, until: float | None = None) -> Results:
    """Simulate to `until` seconds, or until nothing more can happen. Raises `RefusedError` if it would not start."""
    return Results(simulate(validate(scenario), until))


def export(scenario: Scenario, name: str = "xml") -> str:
    """The text that `queuescope export --format NAME` prints."""
    if name not in EXPORTS:
        raise InputError(f"There is no format {quoted(name)}. Use one of {', '.join(EXPORTS)}.")
    return EXPORTS[name].text(scenario)
