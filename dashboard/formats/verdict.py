"""The start-up verdict and the effective resources as plain data: what `queuescope check --json` prints."""

from collections.abc import Iterable
from typing import Any

from dashboard.core.problems import ERROR, WARNING, Problem
from dashboard.core.yarn.config.check import check, partitions_of
from dashboard.core.yarn.config.model import Configuration
from dashboard.formats.reproduction import beside_reported
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import Yarn

Row = dict[str, Any]


def verdict(scenario: Scenario, warnings: Iterable[Problem] = ()) -> Row:
    problems = list(warnings)
    queues: list[Row] = []
    reported: list[Row] = []
    if scenario.yarn:
        reported = [row._asdict() for row in beside_reported(scenario.yarn)]
        configuration = check(scenario.yarn)
        problems += configuration.problems
        queues += queue_rows(scenario.yarn, configuration)
    if scenario.mesos:
        from dashboard.core.mesos.check import check as check_mesos

        problems += check_mesos(scenario.mesos)
        queues += [
            {
                "system": "mesos",
                "queue": role.name,
                "partition": "",
                "guaranteed": role.guarantee,
                "maximum": role.limit,
            }
            for role in scenario.mesos.roles
        ]
    problems.sort(key=lambda problem: (problem.severity != ERROR, problem.severity != WARNING))
    return {
        "accepted": all(problem.severity != ERROR for problem in problems),
        "problems": [problem._asdict() for problem in dict.fromkeys(problems)],
        "queues": queues,
        "reported": reported,
        "assumptions": [each.text for each in scenario.assumptions],
    }


def queue_rows(yarn: Yarn, configuration: Configuration) -> list[Row]:
    """A row for each queue in each partition. Where a refused configuration leaves no share, it is zero."""
    names = configuration.resources
    nothing = (0,) * len(names)
    rows = []
    for partition in partitions_of(yarn):
        for path, queue in configuration.queues.items():
            share = queue.shares.get(partition)
            rows.append(
                {
                    "system": "yarn",
                    "queue": path,
                    "partition": partition,
                    "guaranteed": dict(zip(names, share.guaranteed if share else nothing, strict=True)),
                    "maximum": dict(zip(names, share.maximum if share else nothing, strict=True)),
                }
            )
    return rows
