"""The figures that are compared and swept, and how each reads."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from dashboard.analysis.units import Unit, amount, amount_unit, duration, number, time_unit
from dashboard.edits.quantities import read_amount, read_number, read_seconds
from dashboard.planning.intervals import Effect
from dashboard.scenario.base import InputError
from dashboard.scenario.wording import quoted, suggestion

GIB_HOUR = 1024 * 3_600
Verdict = Literal["better", "worse", "same", "unclear"]


class Metric(NamedTuple):
    name: str  # A field of `Figures`.
    label: str
    write: Callable[[float], str]
    read: Callable[[str], float]
    unit: Callable[[float], Unit]  # For an axis that goes up to this much.
    more_is_better: bool = False

    def verdict(self, effect: Effect) -> Verdict:
        if effect.direction in ("same", "unclear"):
            return "same" if effect.direction == "same" else "unclear"
        return "better" if (effect.direction == "up") == self.more_is_better else "worse"


def _time(name: str, label: str) -> Metric:
    return Metric(name, label, duration, read_seconds, time_unit)


def _count(name: str, label: str) -> Metric:
    return Metric(name, label, number, read_number, lambda _: Unit(1, ""))


_ALL = (
    Metric(
        "guarantee",
        "Guarantee",
        lambda value: amount(value, "mem"),
        lambda text: read_amount(text, "mem"),
        lambda top: amount_unit("mem", top),
        more_is_better=True,
    ),
    Metric(
        "utilisation",
        "Utilisation",
        lambda value: f"{number(100 * value)}%",
        lambda text: read_number(text) / 100,
        lambda _: Unit(0.01, "%"),
        more_is_better=True,
    ),
    _time("wait_p50", "Median wait"),
    _time("wait_p95", "p95 wait"),
    _time("below_guarantee", "Time below guarantee"),
    Metric(
        "preempted_work",
        "Preempted work",
        lambda value: f"{number(value / GIB_HOUR)} GiB·h",
        lambda text: read_number(text) * GIB_HOUR,
        lambda _: Unit(GIB_HOUR, "GiB·h"),
    ),
    _count("rejected", "Rejected"),
    _count("never_started", "Never started"),
)
METRICS = {metric.name: metric for metric in _ALL}
WAIT = METRICS["wait_p95"]


def metric_named(name: str) -> Metric:
    if (metric := METRICS.get(name.replace("-", "_"))) is None:
        raise InputError(f"There is no figure {quoted(name)}.{suggestion(name, METRICS)} Use {', '.join(METRICS)}.")
    return metric
