"""Whether a run meets a lesson's goal. Only the run is looked at, so any way of getting there passes."""

from typing import NamedTuple

from dashboard.analysis.summary import Row, state_at
from dashboard.analysis.units import amount, number
from dashboard.core.mesos.records import STATES
from dashboard.core.reasons import REASONS
from dashboard.core.simulation import Run
from dashboard.lessons.model import Check, Goal
from dashboard.scenario.base import InputError
from dashboard.scenario.wording import quoted, suggestion

COUNTS = ("running", "waiting", "finished", "rejected", "killed", "borrowed")


class Result(NamedTuple):
    check: Check
    found: str  # In human units.
    met: bool


def has_reached(goal: Goal, run: Run) -> bool:
    return run.done or run.time >= 1000 * max(check.at for check in goal.checks)


def judge(goal: Goal, run: Run) -> list[Result]:
    """For a run that `has_reached` the goal's last check. Raises `InputError` if a check names what is not there."""
    states = {at: state_at(run, at) for at in {check.at for check in goal.checks}}
    return [_result(check, states[check.at]) for check in goal.checks]


def _result(check: Check, state: Row) -> Result:
    measures = _of_app(check.app, state) if check.app else _of_queue(check.queue, state)
    if check.measure not in measures:
        usual = ", ".join(COUNTS if check.app else measures)
        fix = suggestion(check.measure, list(measures)) or f" Use one such as {usual}."
        raise InputError(f"There is no measure {quoted(check.measure)}.{fix}")
    value = measures[check.measure]
    met = (check.at_least is None or value >= check.at_least) and (check.at_most is None or value <= check.at_most)
    return Result(check, number(value) if check.app else amount(value, check.measure), met)


def _of_app(name: str, state: Row) -> dict[str, float]:
    app = _rows(state["apps"], "name", name, "app or framework")[0]
    measures = {count: app[count] for count in COUNTS}
    measures |= {reason.code: app["reasons"].get(reason.code, 0) for reason in REASONS}
    if "statuses" in app:
        measures |= {status: app["statuses"].count(status) for status in STATES}
    return measures


def _of_queue(path: str, state: Row) -> dict[str, float]:
    partitions = _rows(state["queues"], "queue", path, "queue or role")
    return {resource: sum(row["used"][resource] for row in partitions) for resource in partitions[0]["used"]}


def _rows(rows: list[Row], field: str, name: str, noun: str) -> list[Row]:
    found = [row for row in rows if row[field] == name]
    if not found:
        raise InputError(f"There is no {noun} {quoted(name)}.{suggestion(name, [row[field] for row in rows])}")
    return found
