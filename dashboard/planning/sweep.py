"""Sweep: one or two settings through their values, with every figure at every point."""

import math
from itertools import islice, product
from statistics import fmean

from msgspec import Struct

from dashboard.core.yarn.config.catalogue import locate
from dashboard.edits.systems import System
from dashboard.planning.basis import Basis, basis_of
from dashboard.planning.choices import label_of, read_values, usual_values
from dashboard.planning.intervals import margin
from dashboard.planning.knobs import full_key, turned
from dashboard.planning.lab import Bench, Lab, Runs, require_accepted, seeds_for
from dashboard.planning.metrics import METRICS
from dashboard.planning.targets import find_queue
from dashboard.planning.trial import WHOLE, Changes, Measurement
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

MOST_POINTS = 400
MOST_QUEUES = 8


class Axis(Struct, frozen=True):
    key: str
    label: str
    values: list[str]


class SweepQuestion(Struct, frozen=True):
    axes: list[Axis]
    system: System = "yarn"
    seeds: int = 1
    queues: tuple[str, ...] = ()  # To report on, beside the whole cluster and the busiest.


class SweepPoint(Struct, frozen=True):
    values: tuple[str, ...]  # One for each axis.
    refused: str = ""
    hourly_cost: float = 0
    figures: dict[str, dict[str, float]] = {}  # By queue and metric.
    margins: dict[str, dict[str, float]] = {}  # Half of each figure's 95% interval, if there were several seeds.


class Sweep(Struct, frozen=True):
    basis: Basis
    axes: list[Axis]
    queues: list[str]
    today: dict[str, dict[str, float]]
    points: list[SweepPoint]  # The last axis turns fastest. A partial result has only the first of them.

    @property
    def settled(self) -> bool:
        return len(self.points) == math.prod(len(axis.values) for axis in self.axes)

    def changes(self, point: SweepPoint) -> Changes:
        return tuple(zip([axis.key for axis in self.axes], point.values, strict=True))


def axis_of(scenario: Scenario, system: System, key: str, values: str = "") -> Axis:
    """With no values, the usual ones. Raises `InputError` if the setting cannot take one of them."""
    key = full_key(key.strip())
    text = values.strip() or usual_values(scenario, system, key)
    if not text:
        turned(scenario, system, ((key, "1"),))  # Says so if the key is unknown.
    axis = Axis(key, label_of(key), read_values(text))
    try:
        for value in {axis.values[0], axis.values[-1]}:
            turned(scenario, system, ((key, value),))
    except InputError as error:
        raise InputError(f"{axis.label}: {error}") from None
    return axis


def check_axes(axes: list[Axis]) -> None:
    if not 1 <= len({axis.key for axis in axes}) == len(axes) <= 2:
        raise InputError("Sweep one setting, or two different ones.")
    if (count := math.prod(len(axis.values) for axis in axes)) > MOST_POINTS:
        raise InputError(f"That makes {count:,} points, and the limit is {MOST_POINTS}. Take larger steps.")


def sweep(scenario: Scenario, question: SweepQuestion, lab: Lab) -> Sweep:
    system, axes = question.system, question.axes
    check_axes(axes)
    require_accepted(scenario, system)
    bench = Bench(lab, scenario, system, seeds_for(scenario, system, question.seeds))
    grid = list(product(*(axis.values for axis in axes)))
    candidates = [(), *(tuple(zip([axis.key for axis in axes], values, strict=True)) for values in grid)]
    lab.expect(len(candidates) * len(bench.seeds), 1, "Running each point")
    measured = lab.each(bench.trial(seed, changes) for changes in candidates for seed in bench.seeds)
    try:
        today = list(islice(measured, len(bench.seeds)))
        queues = _queues(today[0], question)
        result = Sweep(basis_of(scenario, system, bench.seeds), axes, queues, _point((), today, queues).figures, [])
        lab.partial = lambda: result
        for values in grid:
            result.points.append(_point(values, list(islice(measured, len(bench.seeds))), queues))
    finally:
        measured.close()
    return result


def _queues(today: Measurement, question: SweepQuestion) -> list[str]:
    """Those asked for, those whose settings are swept, and the busiest."""
    named = [find_queue(name, list(today.queues)) for name in question.queues]
    swept = [place.queue if (place := locate(axis.key)) else axis.key.rpartition(":")[2] for axis in question.axes]
    working = [queue for queue, figures in today.queues.items() if figures.leaf and figures.containers]
    busiest = sorted(working, key=lambda queue: -today.queues[queue].containers)[:MOST_QUEUES]
    chosen = {WHOLE, *named, *swept, *busiest}
    return [queue for queue in today.queues if queue in chosen]


def _point(values: tuple[str, ...], runs: Runs, queues: list[str]) -> SweepPoint:
    if runs[0].refused:
        return SweepPoint(values, runs[0].refused)
    figures: dict[str, dict[str, float]] = {queue: {} for queue in queues}
    margins: dict[str, dict[str, float]] = {queue: {} for queue in queues if len(runs) > 1}
    for queue, metric in product(queues, METRICS):
        samples = [getattr(run.of(queue), metric) for run in runs]
        figures[queue][metric] = fmean(samples)
        if margins and math.isfinite(figures[queue][metric]):
            margins[queue][metric] = margin(samples)
    return SweepPoint(values, "", runs[0].hourly_cost, figures, margins)
