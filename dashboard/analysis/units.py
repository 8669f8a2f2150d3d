"""Amounts and times in the units that people use."""

import math
from typing import NamedTuple

MEBIBYTE_RESOURCES = frozenset({"memory-mb", "mem", "disk"})
RESOURCE_LABELS = {
    "memory-mb": "Memory",
    "mem": "Memory",
    "vcores": "Vcores",
    "cpus": "CPUs",
    "disk": "Disk",
    "gpus": "GPUs",
    "yarn.io/gpu": "GPUs",
    "yarn.io/fpga": "FPGAs",
}
COUNT_NAMES = {"vcores": "vcores", "cpus": "CPUs"}


class Unit(NamedTuple):
    size: float  # In the scheduler's own unit, or in seconds.
    name: str


def resource_label(resource: str) -> str:
    return RESOURCE_LABELS.get(resource, resource)


def partition_label(partition: str) -> str:
    return partition or "default"


def amount_unit(resource: str, largest: float) -> Unit:
    """The unit in which amounts up to `largest` read best."""
    if resource not in MEBIBYTE_RESOURCES:
        return Unit(1, COUNT_NAMES.get(resource, resource_label(resource)))
    for power, name in ((3, "PiB"), (2, "TiB")):
        if largest >= 2 * 1024**power:
            return Unit(1024**power, name)
    return Unit(1024, "GiB") if largest >= 1024 or largest == 0 else Unit(1, "MiB")


def time_unit(seconds: float) -> Unit:
    for size, name, least in ((86_400, "d", 3), (3_600, "h", 2), (60, "min", 2)):
        if seconds >= least * size:
            return Unit(size, name)
    return Unit(1, "s")


def number(value: float) -> str:
    """At most one decimal, and none from 100 up: 0.25 is kept, 12.04 is 12, 1234.5 is 1,234."""
    decimals = 0 if abs(value) >= 100 else 1 if abs(value) >= 1 else 2
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def amount(value: float, resource: str) -> str:
    unit = amount_unit(resource, abs(value))
    return f"{number(value / unit.size)} {unit.name}"


def duration(seconds: float) -> str:
    if math.isinf(seconds):
        return "never"
    unit = time_unit(abs(seconds))
    if abs(seconds) >= 10:
        seconds = round(seconds)
    return f"{number(seconds / unit.size)} {unit.name}"


def clock(seconds: float, horizon: float) -> str:
    """A time in a run that lasts until `horizon`: 4:05 within the hour, else 0:04:05 or 2d 0:04:05."""
    minutes, second = divmod(int(seconds), 60)
    if horizon < 3_600:
        return f"{minutes}:{second:02}"
    hours, minute = divmod(minutes, 60)
    days, hour = divmod(hours, 24) if horizon >= 2 * 86_400 else (0, hours)
    return f"{f'{days}d ' if days else ''}{hour}:{minute:02}:{second:02}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def counted(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"
