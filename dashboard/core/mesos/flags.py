"""The master's flags that are simulated, and how their values are read."""

import re
from typing import Final, NamedTuple

from dashboard.scenario.base import MAX_SECONDS, InputError
from dashboard.scenario.mesos import FlagValue


class Flag(NamedTuple):
    name: str
    label: str
    help: str
    kind: str  # "switch", "duration", "names" or "minimums".
    default: FlagValue


FLAGS: Final = (
    Flag(
        "filter_gpu_resources",
        "Keep GPU agents for GPU frameworks",
        "Offer agents that have GPUs only to frameworks with GPU_RESOURCES.",
        "switch",
        True,
    ),
    Flag("allocation_interval", "Time between cycles", "How often the allocator makes offers.", "duration", "1secs"),
    Flag(
        "min_allocatable_resources",
        "Smallest offer",
        "An offer must hold one of these: | separates the choices, and ; joins the resources within one.",
        "minimums",
        "cpus:0.01|mem:32",
    ),
    Flag(
        "fair_sharing_excluded_resource_names",
        "Left out of fair shares",
        "These resources are still offered, but do not count towards a dominant share.",
        "names",
        "",
    ),
    Flag(
        "offer_timeout",
        "Offer time-out",
        "An offer that has no answer after this long is rescinded. Empty: offers never expire.",
        "duration",
        "",
    ),
    Flag(
        "registry_max_agent_age",
        "Remember lost agents for",
        "After this long the master forgets an unreachable agent, and reconciles its tasks as TASK_UNKNOWN.",
        "duration",
        "2weeks",
    ),
)
BY_NAME: Final = {flag.name: flag for flag in FLAGS}

UNIT_MS: Final = {
    "ns": 1e-6,
    "us": 1e-3,
    "ms": 1.0,
    "secs": 1e3,
    "mins": 6e4,
    "hrs": 36e5,
    "days": 864e5,
    "weeks": 6048e5,
}
NUMBER: Final = r"(\d{1,15}(?:\.\d*)?|\.\d+)"


def read_switch(name: str, value: FlagValue) -> bool:
    text = str(value).strip().lower()
    if text not in ("true", "false", "1", "0", "1.0", "0.0"):
        raise InputError(f"The flag {name} is {value!r}. Make it true or false.")
    return text[0] in "t1"


def read_duration(name: str, value: FlagValue) -> int:
    """Milliseconds, from a number of seconds or the units of stout's `Duration::parse`. Empty is the default, or 0."""
    text = str(value).strip() or str(BY_NAME[name].default)
    if not text:
        return 0
    found = re.fullmatch(NUMBER + r"\s*([a-z]*)", text)
    milliseconds = round(float(found[1]) * UNIT_MS.get(found[2] or "secs", 0.0)) if found else 0
    if not 0 < milliseconds <= MAX_SECONDS * 1000:
        raise InputError(f"The flag {name} is {value!r}. Give a time from 1ms to ten years, such as 5secs or 2mins.")
    return milliseconds


def read_names(name: str, value: FlagValue) -> list[str]:
    """A list, names with commas, or a set as /state prints it: { gpus }."""
    if isinstance(value, bool | float | int):
        raise InputError(f"The flag {name} is {value!r}. Give resource names, such as gpus.")
    return re.findall(r"[^\s,{}]+", value if isinstance(value, str) else ",".join(value))


def read_minimums(name: str, value: FlagValue) -> list[dict[str, float]]:
    """Matches `Master::initialize`: choices split by |, each read by `ResourceQuantities::fromString`."""
    choices: list[dict[str, float]] = []
    for choice in value if isinstance(value, tuple) else str(value).split("|"):
        amounts: dict[str, float] = {}
        for part in choice.split(";"):
            found = re.fullmatch(r"\s*([^:\s]+)\s*:\s*" + NUMBER + r"\s*", part)
            if found:
                amounts[found[1]] = amounts.get(found[1], 0.0) + float(found[2])
            elif part.strip():
                raise InputError(f"The flag {name} is {value!r}. Write it like cpus:0.01|mem:32.")
        if amounts:
            choices.append(amounts)
    return choices


def read(name: str, value: FlagValue) -> object:
    """A simulated flag's value. Raises `InputError` if the master could not read it."""
    readers = {"switch": read_switch, "duration": read_duration, "names": read_names, "minimums": read_minimums}
    return readers[BY_NAME[name].kind](name, value)


class Settings:
    """The value in force of each simulated flag. Times are milliseconds."""

    def __init__(self, flags: dict[str, FlagValue]) -> None:
        def given(name: str) -> tuple[str, FlagValue]:
            return name, flags.get(name, BY_NAME[name].default)

        self.filter_gpus = read_switch(*given("filter_gpu_resources"))
        self.interval = read_duration(*given("allocation_interval"))
        self.minimums = read_minimums(*given("min_allocatable_resources"))
        self.excluded = read_names(*given("fair_sharing_excluded_resource_names"))
        self.offer_timeout = read_duration(*given("offer_timeout"))  # 0: none.
        self.agent_age = read_duration(*given("registry_max_agent_age"))
