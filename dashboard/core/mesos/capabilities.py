"""The nine values of `FrameworkInfo.Capability.Type`, with upstream's names and numbers."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Final, NamedTuple

from dashboard.scenario.base import InputError


class Capability(NamedTuple):
    name: str
    number: int
    label: str  # A few plain words.
    effect: str  # One sentence on what it changes.


CAPABILITIES: Final = (
    Capability("UNKNOWN", 0, "Unknown", "Changes nothing: it stands for any value that this master does not know."),
    Capability(
        "REVOCABLE_RESOURCES",
        1,
        "Revocable resources",
        "Offers include oversubscribed resources, whose tasks are killed when the agent takes them back.",
    ),
    Capability(
        "TASK_KILLING_STATE",
        2,
        "Killing state",
        "A killed task reports TASK_KILLING during its grace period, instead of seeming to run until it ends.",
    ),
    Capability("GPU_RESOURCES", 3, "GPU agents", "Agents with GPUs are offered; without it, nothing on them is."),
    Capability(
        "SHARED_RESOURCES",
        4,
        "Shared volumes",
        "Shared volumes are offered and can be created, so that several tasks use one at once.",
    ),
    Capability(
        "PARTITION_AWARE",
        5,
        "Partition aware",
        "It hears whether a task is unreachable, gone, dropped or unknown, instead of TASK_LOST for them all.",
    ),
    Capability(
        "MULTI_ROLE", 6, "Several roles", "It may subscribe with several roles, and each offer names the one it is for."
    ),
    Capability(
        "RESERVATION_REFINEMENT",
        7,
        "Refined reservations",
        "Reservations refined for a child role are offered and can be made, and offers use the new resource format.",
    ),
    Capability("REGION_AWARE", 8, "Remote regions", "Agents outside the master’s region are offered."),
)
EFFECTIVE: Final = CAPABILITIES[1:]
BY_NAME: Final = {capability.name: capability for capability in CAPABILITIES}

# A set of capabilities is a mask of these bits.
REVOCABLE_RESOURCES: Final = 1 << 1
TASK_KILLING_STATE: Final = 1 << 2
GPU_RESOURCES: Final = 1 << 3
SHARED_RESOURCES: Final = 1 << 4
PARTITION_AWARE: Final = 1 << 5
MULTI_ROLE: Final = 1 << 6
RESERVATION_REFINEMENT: Final = 1 << 7
REGION_AWARE: Final = 1 << 8


def value_of(name: str) -> Capability:
    """The capability that a scenario names. Like Java's `valueOf`, it takes only the exact name."""
    if name in BY_NAME:
        return BY_NAME[name]
    spelt = name.strip().upper().replace("-", "_").replace(" ", "_")
    close = [known for known in BY_NAME if len(spelt) > 2 and spelt in known] or get_close_matches(spelt, list(BY_NAME))
    fix = f"Did you mean {close[0]}?" if close else f"Use one of {', '.join(BY_NAME)}."
    raise InputError(f"{name!r} is not a Mesos framework capability. {fix}")


def from_wire(value: object) -> Capability:
    """The capability that a master's JSON names or numbers. As in stout's `protobuf::parse`, the rest is UNKNOWN."""
    for capability in CAPABILITIES:
        if value == capability.name or value == capability.number:
            return capability
    return CAPABILITIES[0]


def mask_of(names: Iterable[str]) -> int:
    """Matches `protobuf::framework::Capabilities`: repeats and UNKNOWN are harmless."""
    mask = 0
    for name in names:
        mask |= 1 << value_of(name).number
    return mask
