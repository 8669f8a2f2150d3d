"""The settings that Tune may turn, each with its bounds, and how a position of them all is kept consistent."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dashboard.core.yarn.config.check import check
from dashboard.core.yarn.config.model import UNLIMITED, Configuration, QueueConfig
from dashboard.edits.capacities import kind_of, vector_entries, vector_text
from dashboard.edits.keys import queue_key
from dashboard.edits.quantities import plain, read_amount, read_number
from dashboard.edits.roles import role_names, role_of
from dashboard.edits.systems import System, mesos_of, yarn_of
from dashboard.planning.choices import label_of
from dashboard.planning.knobs import full_key
from dashboard.planning.trial import Changes
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import listed, quoted, suggestion

Bounds = Mapping[str, tuple[float | None, float | None]]  # By key. None leaves that end at its default.
Position = tuple[float, ...]  # A value for each dial.


class Dial(NamedTuple):
    key: str
    queue: str
    setting: str
    start: float
    low: float
    high: float
    step: float  # Values that the search picks are multiples of this.
    unit: str = ""  # "%", "w" or "MiB".
    partition: str | None = None  # None: it holds in them all.
    family: str = ""  # The dials of one family keep their sum.
    vector: tuple[tuple[str, float, str], ...] = ()  # Resource, amount and suffix. All follow the first in proportion.

    def text(self, value: float) -> str:
        if not self.vector:
            return plain(value) + ("w" if self.unit == "w" else "")
        scaled = ((name, amount * value / self.start, suffix) for name, amount, suffix in self.vector)
        entries = {name: plain(round(amount, 2) if suffix else int(amount)) + suffix for name, amount, suffix in scaled}
        return vector_text(entries, ("memory", "vcores"))

    def near(self, value: float) -> float:
        return min(self.high, max(self.low, round(round(value / self.step) * self.step, 6)))


def dials_of(scenario: Scenario, system: System, bounds: Bounds) -> list[Dial]:
    found = _yarn_dials(check(yarn_of(scenario))) if system == "yarn" else _mesos_dials(scenario)
    dials = {dial.key: dial for dial in found}
    for name, (low, high) in bounds.items():
        if (dial := dials.get(full_key(name))) is None:
            raise InputError(f"Tune does not turn {quoted(name)}.{suggestion(full_key(name), dials)}")
        # One end that is given moves the other's default out of its way.
        low = min(dial.low, dial.low if high is None else high) if low is None else low
        high = max(dial.high, low) if high is None else high
        most = 100 if dial.unit == "%" else 1 if dial.setting == "maximum-am-resource-percent" else 10**12
        if not 0 <= low <= high <= most:
            raise InputError(
                f"{label_of(dial.key)} cannot run from {low:g} to {high:g}. Go upwards, within 0 to {most:,}."
            )
        dials[dial.key] = dial._replace(low=low, high=high)
    return list(dials.values())


def read_bound(text: str) -> float | None:
    """A number, with or without its % or w, or a size. Nothing leaves the bound at its default."""
    return read_amount(text.strip().rstrip("%w"), "memory") if text.strip() else None


def changes_at(dials: list[Dial], position: Position) -> Changes:
    moved = ((dial, value) for dial, value in zip(dials, position, strict=True) if value != dial.start)
    return tuple((dial.key if ":" in dial.key else f"exactly:{dial.key}", dial.text(value)) for dial, value in moved)


def settled(dials: list[Dial], wanted: Mapping[int, float], position: Position) -> Position | None:
    """The position with some dials turned, their siblings making room, and each maximum at least its guarantee.

    None if the bounds do not allow that.
    """
    values = [min(dial.high, max(dial.low, wanted.get(at, position[at]))) for at, dial in enumerate(dials)]
    families: dict[str, list[int]] = defaultdict(list)
    for at, dial in enumerate(dials):
        if dial.family:
            families[dial.family].append(at)
    for members in families.values():
        excess = round(sum(values[at] - dials[at].start for at in members), 6)
        for at in sorted(members, key=lambda at: (at in wanted, (dials[at].start - values[at]) * excess)):
            if excess:
                value = min(dials[at].high, max(dials[at].low, round(values[at] - excess, 6)))
                values[at], excess = value, round(excess - values[at] + value, 6)
        if excess:
            return None
    floors = {
        (dial.queue, dial.partition, dial.unit): (value, dial.start)
        for dial, value in zip(dials, values, strict=True)
        if dial.setting == "capacity"
    }
    for at, dial in enumerate(dials):
        if dial.setting == "maximum-capacity":
            floor, was = floors.get((dial.queue, dial.partition, dial.unit), (0, 0))
            if (floor, values[at]) != (was, dial.start):  # A pair that is as it was stays so.
                values[at] = min(dial.high, max(values[at], floor))
    return tuple(values)


def starting_position(dials: list[Dial]) -> Position:
    """Today's settings, moved as little as the bounds demand."""
    today = tuple(dial.start for dial in dials)
    if all(dial.low <= dial.start <= dial.high for dial in dials):
        return today
    if position := settled(dials, {}, today):
        return position
    outside = listed(dial.queue for dial in dials if dial.family and not dial.low <= dial.start <= dial.high)
    raise InputError(f"Within these bounds, the capacities of {outside} and its siblings cannot add up. Widen one.")


def _yarn_dials(configuration: Configuration) -> Iterator[Dial]:
    for queue in configuration.queues.values():
        if queue.parent is None or queue.is_dynamic:
            continue
        for partition in queue.shares:
            if queue_key(queue.path, "capacity", partition) not in configuration.properties:
                continue
            for setting in (
                ("capacity", "maximum-capacity") if len(queue.parent.children) > 1 else ("maximum-capacity",)
            ):
                if dial := _capacity_dial(configuration, queue, partition, setting):
                    yield dial
            if queue.is_leaf:
                share, setting = round(queue.shares[partition].am_percent, 6), "maximum-am-resource-percent"
                key = queue_key(queue.path, setting, partition)
                yield Dial(key, queue.path, setting, share, share, max(share, 0.5), 0.05, partition=partition)
        if queue.is_leaf:
            yield from _limit_dials(configuration, queue)


def _capacity_dial(configuration: Configuration, queue: QueueConfig, partition: str, setting: str) -> Dial | None:
    key = queue_key(queue.path, setting, partition)
    written = configuration.properties.get(key, "").strip()
    if setting == "maximum-capacity" and written in ("", "-1"):
        if queue.is_absolute:
            return None
        written = "100"
    try:
        entries = [(name, *_amount(name, entry)) for name, entry in vector_entries(written).items()]
    except InputError:
        return None
    entries.sort(key=lambda entry: entry[0] != "memory")
    if not entries or (written.startswith("[") and not entries[0][1]):
        return None
    _, start, suffix = entries[0]
    unit = suffix or "MiB"
    step = {"%": 1 if start >= 5 or not start else 0.1, "w": 0.1, "MiB": 1024 if start >= 8192 else 1}[unit]
    if setting == "capacity":
        high = min(100, max(2 * start, start + 10)) if unit == "%" else max(2 * start, step)
        family = f"{queue.path.rpartition('.')[0]} {partition} {unit}"
    else:
        high, family = 100 if unit == "%" else max(start, min(4 * start, configuration.total_of(partition)[0])), ""
    vector = tuple(entries) if written.startswith("[") else ()
    return Dial(key, queue.path, setting, start, start / 2, high, step, unit, partition, family, vector)


def _amount(resource: str, entry: str) -> tuple[float, str]:
    if kind_of(entry) != "absolute":
        return read_number(entry[:-1]), entry[-1]
    return read_amount(re.sub(r"i$", "iB", entry), resource), ""


def _limit_dials(configuration: Configuration, queue: QueueConfig) -> Iterator[Dial]:
    def dial(setting: str, start: float, high: float, step: float) -> Dial:
        return Dial(queue_key(queue.path, setting), queue.path, setting, start, start, max(start, high), step)

    if queue.user_limit_factor > 0:
        yield dial("user-limit-factor", round(queue.user_limit_factor, 6), 5, 0.5)
    if queue.max_parallel_apps < UNLIMITED:
        yield dial("max-parallel-apps", queue.max_parallel_apps, min(4 * queue.max_parallel_apps, UNLIMITED), 1)
    if queue_key(queue.path, "maximum-applications") in configuration.properties and queue.max_applications > 0:
        yield dial("maximum-applications", queue.max_applications, min(4 * queue.max_applications, UNLIMITED), 1)


def _mesos_dials(scenario: Scenario) -> Iterator[Dial]:
    mesos = mesos_of(scenario)
    for name in role_names(mesos):
        if name == "*":
            continue
        role = role_of(mesos, name)
        yield Dial(f"weight:{name}", name, "weight", role.weight, role.weight / 4, role.weight * 4, role.weight / 4)
        for setting, amounts in (("guarantee", role.guarantee), ("limit", role.limit)):
            for resource, start in amounts.items():
                unit, step = ("MiB", 1024 if start >= 8192 else 1) if resource in ("mem", "disk") else ("", 1)
                yield Dial(f"{setting}:{resource}:{name}", name, setting, start, start / 2, start * 2, step, unit)
