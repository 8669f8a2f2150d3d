"""Queuescope from Python: load files, change properties, and get results as pandas frames.

from dashboard import api

today = api.load("capacity-scheduler.xml", "nodes.json", "apps.json")
candidate = api.with_properties(today, {"yarn.scheduler.capacity.root.etl.user-limit-factor": 2})
api.run(candidate).queues
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from dashboard.analysis import recorded, tables
from dashboard.analysis.summary import state_at
from dashboard.analysis.why import inquiry
from dashboard.analysis.why.model import Fix
from dashboard.charts.studies import Result, exhibit
from dashboard.core.problems import Problem, RefusedError
from dashboard.core.simulation import Run, simulate
from dashboard.core.validation import validate
from dashboard.edits.changes import apply_changes
from dashboard.edits.properties import set_properties
from dashboard.formats.exports import EXPORTS
from dashboard.formats.load import load_paths
from dashboard.formats.verdict import verdict
from dashboard.planning import compare as comparing
from dashboard.planning import size as sizing
from dashboard.planning import sweep as sweeping
from dashboard.planning import tune as tuning
from dashboard.planning.knobs import system_of, turned
from dashboard.planning.lab import Lab
from dashboard.planning.tables import table_of
from dashboard.planning.targets import Targets
from dashboard.planning.workers import open_workers
from dashboard.report import report
from dashboard.scenario.base import InputError
from dashboard.scenario.document import hadoop_text
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import quoted

__all__ = [
    "Answer",
    "InputError",
    "RefusedError",
    "Results",
    "Scenario",
    "Verdict",
    "check",
    "compare",
    "export",
    "load",
    "run",
    "size",
    "sweep",
    "tune",
    "why",
    "with_fix",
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


def why(scenario: Scenario, app: str | None = None, **options: Any) -> inquiry.Answer:
    """Findings, one app's explanation, and fixes that were run.

    The options are `seconds`, `queue`, `reason`, `request`, `system` and `fixes`.
    """
    return inquiry.why(validate(scenario), app, **options)


def with_fix(scenario: Scenario, fix: Fix) -> Scenario:
    """A copy with a fix that `why` offered for this scenario."""
    return validate(apply_changes(scenario, fix.changes))


def export(scenario: Scenario, name: str = "xml") -> str:
    """The text that `queuescope export --format NAME` prints."""
    if name not in EXPORTS:
        raise InputError(f"There is no format {quoted(name)}. Use one of {', '.join(EXPORTS)}.")
    return EXPORTS[name].text(scenario)


class Answer:
    """What `compare`, `size`, `sweep` and `tune` return. `scenario` has the answer applied, where there is one."""

    def __init__(self, result: Result, scenario: Scenario) -> None:
        self._exhibit = exhibit(result, scenario)
        self.sentence = self._exhibit.brief.answer
        self.table = table_of(result)
        self.result = result
        changes = result.changes if isinstance(result, sizing.Sizing | tuning.Tuning) else ()
        self.scenario = turned(scenario, result.basis.system, changes)

    def report(self, path: str | Path) -> None:
        Path(path).write_text(report([self._exhibit]), "utf-8")


def _ask(
    study: Callable[[Scenario, Any, Lab], Result], scenario: Scenario, question: object, dask: str | None
) -> Answer:
    with closing(open_workers(dask)) as workers:
        return Answer(study(validate(scenario), question, Lab(workers)), scenario)


def _targets(p95_wait: float | None, queue_wait: float | Mapping[str, float] | None) -> Targets:
    if isinstance(queue_wait, Mapping):
        return Targets(p95_wait, None, dict(queue_wait))
    return Targets(p95_wait, queue_wait)


def compare(
    baseline: Scenario,
    candidate: Scenario,
    *,
    seeds: int = comparing.SEEDS,
    system: str | None = None,
    dask: str | None = None,
) -> Answer:
    question = comparing.CompareQuestion(validate(baseline), system_of(candidate, system), seeds)
    return _ask(comparing.compare, candidate, question, dask)


def size(
    scenario: Scenario,
    p95_wait: float | None = None,
    *,
    queue_wait: float | Mapping[str, float] | None = None,
    system: str | None = None,
    dask: str | None = None,
    **options: Any,
) -> Answer:
    """The options are `group`, `growth`, `lose_rack`, `price`, `currency` and `seeds`."""
    cluster = system_of(scenario, system, options.get("group"))
    return _ask(sizing.size, scenario, sizing.SizeQuestion(_targets(p95_wait, queue_wait), cluster, **options), dask)


def sweep(
    scenario: Scenario,
    vary: Mapping[str, str | Sequence[object]],
    *,
    seeds: int = 1,
    queues: Sequence[str] = (),
    system: str | None = None,
    dask: str | None = None,
) -> Answer:
    """`vary` gives one or two settings their values: a list, or text such as "10..50:5"."""
    cluster = system_of(scenario, system)
    texts = (
        each if isinstance(each, str) else ",".join(str(hadoop_text(one)) for one in each) for each in vary.values()
    )
    axes = [sweeping.axis_of(scenario, cluster, key, text) for key, text in zip(vary, texts, strict=True)]
    return _ask(sweeping.sweep, scenario, sweeping.SweepQuestion(axes, cluster, seeds, tuple(queues)), dask)


def tune(
    scenario: Scenario,
    p95_wait: float | None = None,
    *,
    queue_wait: float | Mapping[str, float] | None = None,
    system: str | None = None,
    dask: str | None = None,
    **options: Any,
) -> Answer:
    """The options are `bounds`, `tries`, `seeds`, `fresh_seeds`, `consider_buying`, `group`, `price` and `currency`."""
    cluster = system_of(scenario, system, options.get("group"))
    return _ask(tuning.tune, scenario, tuning.TuneQuestion(_targets(p95_wait, queue_wait), cluster, **options), dask)
