"""Reads a queue's capacities. Hadoop runs both of its parsers in both modes, and either can refuse a value."""

import re
from typing import Final

from dashboard.core.yarn.config.calculator import describe, exceeds
from dashboard.core.yarn.config.catalogue import key_of
from dashboard.core.yarn.config.model import Configuration, QueueConfig, Share, Written
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.config.units import MEMORY, UNITS, convert
from dashboard.core.yarn.config.vector import CapacityType, QueueCapacityVector, is_vector_text, number_text
from dashboard.core.yarn.java import LONG_MAX, f32, parse_float, parse_whole, split, trim

_ABSOLUTE: Final = re.compile(r"\[[\w.,\-= /]+\]\n?", re.ASCII)
_LETTERS: Final = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_FORMS: Final = "a percentage with no % sign (50), a weight (2w), or a vector such as [memory=4096,vcores=4]"
_AMOUNTS: Final = "whole amounts with no space after =, such as [memory=4Gi,vcores=4]"
_HEAVIEST: Final = 10_000


def in_partition(label: str) -> str:
    return f" in partition {label}" if label else ""


def parse(configuration: Configuration, text: str | None) -> Written:
    if text is None:
        return configuration.unset
    written = configuration.parsed.get(text)
    if written is None:
        written = configuration.parsed[text] = Written(configuration.nothing)
        written.is_absolute = _ABSOLUTE.fullmatch(text) is not None
        reading = "amounts" if written.is_absolute else "weight" if text.endswith("w") else "percent"
        try:
            if reading == "amounts":
                _read_amounts(configuration, text, written)
            elif reading == "weight":
                written.weight = parse_float(text[: text.index("w")])
            elif not is_vector_text(text):
                written.percent = parse_float(text)
        except ValueError:
            written.unreadable.add(reading)
        try:
            _read_vector(configuration, text, written)
        except ValueError:
            written.unreadable.add("vector")
    return written


def _read_vector(configuration: Configuration, text: str, written: Written) -> None:
    vector = QueueCapacityVector.parse(text, configuration.resources)
    # Before 3.5.0, a vector with no memory is no vector.
    if len(vector) == 0 or (vector.memory == 0 and "[" in text and configuration.hadoop == "3.4.3"):
        return
    written.entries = [vector[name] for name in configuration.resources]
    written.types = vector.defined_types
    written.unknown = [entry.name for entry in vector if entry.name not in configuration.resources]
    if written.types == {CapacityType.WEIGHT} and len({entry.value for entry in vector}) == 1:
        written.vector_weight = vector.memory


def _read_amounts(configuration: Configuration, text: str, written: Written) -> None:
    """Matches `CapacitySchedulerConfiguration.getMinimumResourceRequirement`."""
    amounts, units = list(configuration.nothing), list(configuration.units)
    for pair in trim(text.removesuffix("\n")[1:-1]).split(","):
        sides = split(pair, "=")
        name = MEMORY if sides and trim(sides[0]) == "memory" else trim(pair.partition("=")[0])
        if len(sides) < 2 or name not in configuration.resources:
            continue
        digits = sides[1].rstrip(_LETTERS)
        unit = sides[1][len(digits) :]
        if unit in UNITS:
            position = configuration.resources.index(name)
            amount = parse_whole(digits, LONG_MAX)
            amounts[position] = convert(amount, unit, "Mi") if unit else amount
            if position >= 2:
                units[position] = unit
    if amounts[0]:
        written.amounts = tuple(amounts)
        written.units = tuple(units) if tuple(units) != configuration.units else ()


def read_share(configuration: Configuration, path: str, label: str, template_of: QueueConfig | None = None) -> Share:
    """Matches `CSQueueUtils.loadCapacitiesByLabelsFromConf`."""
    read, is_root = configuration.read, path == "root"
    prefix = key_of("", path, label)
    share = configuration.blank_share()
    share.written = written = parse(configuration, read.values.get(prefix + "capacity"))
    share.written_maximum = maximum = parse(configuration, read.values.get(prefix + "maximum-capacity"))
    share.configured_minimum = written.amounts

    # Root's vectors and percentages go unread, but for its maximum in the default partition.
    for suffix, value in (("capacity", written), ("maximum-capacity", maximum)):
        if value.unreadable:
            skipped = {"vector"} if is_root or template_of is not None else set()
            if is_root and (label or suffix == "capacity"):
                skipped.add("percent")
            if suffix != "capacity":
                skipped.add("weight")
                if template_of is not None and not template_of.is_absolute:
                    skipped.add("amounts")
            if value.unreadable - skipped:
                read.unreadable(prefix + suffix, path, _AMOUNTS if value.is_absolute else _FORMS)
    if not label and (maximum.weight is not None or "weight" in maximum.unreadable):
        read.unreadable(prefix + "maximum-capacity", path, "a percentage or a vector: a maximum cannot be a weight")

    percent = 100.0 if is_root else written.percent or 0.0
    limit = 100.0 if maximum.percent is None or (is_root and label) else maximum.percent
    if limit == -1 and not label:
        limit = 100.0
    _check_percent(configuration, path, label, "capacity", percent)
    if label:
        _check_percent(configuration, path, label, "maximum-capacity", limit)
    share.capacity, share.maximum_capacity = f32(percent / 100), f32(limit / 100)

    if written.weight is not None:
        share.weight = weight = written.weight
        if weight > _HEAVIEST or (weight < -1e-6 and abs(weight + 1) > 1e-6):
            message = f"{path} has a weight of {number_text(weight)}{in_partition(label)}. Give it 0 to {_HEAVIEST}."
            read.refuse("WEIGHT_RANGE", path, prefix + "capacity", message)

    suffix = "maximum-am-resource-percent"
    share.am_percent = read.number(key_of(suffix, path), read.number(CS + suffix, f32(0.1)), path)
    if label:
        share.am_percent = read.number(prefix + suffix, share.am_percent, path)
    return share


def _check_percent(configuration: Configuration, path: str, label: str, suffix: str, percent: float) -> None:
    if percent < 0 or percent > 100:
        message = f"{path} has a {suffix} of {number_text(percent)}{in_partition(label)}. Give it 0 to 100."
        configuration.read.refuse("PERCENT_RANGE", path, key_of(suffix, path, label), message)


def read_capacities(configuration: Configuration, queue: QueueConfig) -> None:
    """Matches the capacity steps of `AbstractCSQueue.setupQueueConfigs`."""
    for label in queue.labels:
        queue.labelled[label] = share = read_share(configuration, queue.path, label)
        _limit(configuration, queue, label, share)
        if queue.parent is None:
            queue.is_absolute = configuration.legacy and queue.labelled[""].written.is_absolute
            continue
        if share.written.vector_weight is not None:
            share.weight = share.written.vector_weight
        absolute = share.written.is_absolute if configuration.legacy else share.written.types == {CapacityType.ABSOLUTE}
        if not label:
            queue.is_absolute = absolute
        elif absolute != queue.is_absolute and configuration.legacy:
            message = (
                f"{queue.path} is absolute in some partitions only: compare its capacity with that in {label}. "
                "Use amounts in all or none, or turn legacy queue mode off."
            )
            configuration.read.refuse("MIXED_PARTITIONS", queue.path, key_of("capacity", queue.path, label), message)


def _limit(configuration: Configuration, queue: QueueConfig, label: str, share: Share) -> None:
    """Matches `AbstractCSQueue.updateConfigurableResourceLimits`."""
    path, written = queue.path, share.written
    share.limit = share.written_maximum
    above = queue.parent.labelled.get(label) if queue.parent is not None else None
    if above is not None and above.limit.amounts[0]:
        if _is_above(configuration, share.limit, above.limit):
            message = (
                f"{path} has a maximum of {describe(configuration, share.limit.amounts)}{in_partition(label)}, above "
                f"its parent's {describe(configuration, above.limit.amounts)}. Lower it, or raise the parent's."
            )
            configuration.read.refuse("MAXIMUM_ABOVE_PARENT", path, key_of("maximum-capacity", path, label), message)
        if not share.limit.amounts[0] and written.amounts[0]:
            share.limit = above.limit
    if share.limit.amounts[0] and _is_above(configuration, written, share.limit):
        message = (
            f"{path} is guaranteed {describe(configuration, written.amounts)}{in_partition(label)}, above its maximum "
            f"of {describe(configuration, share.limit.amounts)}. Lower the guarantee, or raise the maximum."
        )
        configuration.read.refuse("GUARANTEE_ABOVE_MAXIMUM", path, key_of("capacity", path, label), message)


def _is_above(configuration: Configuration, left: Written, right: Written) -> bool:
    return exceeds(configuration, configuration.total, left.amounts, right.amounts, left.units, right.units)
