"""One colour for each queue and each reason, the same on every page and in both themes."""

from functools import lru_cache
from zlib import crc32

from dashboard.scenario.model import Scenario

# Okabe and Ito's colour-blind-safe set, with Paul Tol's sand and purple in place of its yellow and black.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#ddcc77", "#aa4499")
NEUTRAL = "#7c8aa0"
OTHERS = "#b0b9c6"  # What a chart groups together for lack of room.
SHADES = (0.0, 0.3, -0.22, 0.48, -0.38, 0.15, -0.11)

# Kept apart from the queues' hues. Refusals and kills are red, limits that someone set violet, a lack of room slate,
# placement and order brown, what a missing capability hides teal or olive, and routine waits grey.
REASON_COLOURS = {
    "COULD_NOT_PLACE_ON_NODE": "#c2334d",
    "COULD_NOT_SCHEDULE_ON_NODE": "#f0776c",
    "OPPORTUNISTIC_REFUSED": "#9b2f45",
    "MAXIMUM_ALLOCATION": "#e0566f",
    "MAX_APPLICATIONS": "#b5372f",
    "CONSTRAINTS_DISABLED": "#d94a5c",
    "NEEDS_MULTI_ROLE": "#c2334d",
    "PREEMPTED": "#d6455d",
    "EVICTED": "#e8919b",
    "QUEUE_MAXIMUM": "#6d4fd1",
    "USER_LIMIT": "#b19cf5",
    "AM_LIMIT": "#8c46b8",
    "USER_AM_LIMIT": "#d3a6e8",
    "MAX_PARALLEL_APPS": "#7b83eb",
    "QUOTA_LIMIT": "#6d4fd1",
    "QUOTA_HEADROOM": "#b19cf5",
    "CLUSTER_FULL": "#4d6285",
    "FRAGMENTED": "#93a9c9",
    "NODE_RESERVED": "#5f8b99",
    "NO_NODES": "#3f4d8f",
    "BLOCKED_BY_OTHERS": "#a07a5e",
    "PLACEMENT_CONSTRAINT": "#7d5a44",
    "LOCALITY": "#bf9a74",
    "NODE_QUEUE": "#d4bb9c",
    "NEEDS_GPU_RESOURCES": "#1f7a80",
    "NEEDS_REGION_AWARE": "#74bfc0",
    "NEEDS_REVOCABLE_RESOURCES": "#7c8b3a",
    "NEEDS_SHARED_RESOURCES": "#b05a9c",
    "NEEDS_RESERVATION_REFINEMENT": "#a07a5e",
    "RESERVED_FOR_OTHERS": "#77839a",
    "OFFER_STARVED": "#8c46b8",
    "BORROWING_DELAY": "#8b9099",
    "HEARTBEAT": "#bcc2cc",
    "NEXT_CYCLE": "#bcc2cc",
}
OTHER_REASON_COLOURS = ("#8f6f9e", "#5f8b99", "#b08a7a", "#6d7fb0", "#948d5c", "#7d5a44", "#a5728a", "#6b8a73")


def reason_colour(code: str) -> str:
    return REASON_COLOURS.get(code) or OTHER_REASON_COLOURS[crc32(code.encode()) % len(OTHER_REASON_COLOURS)]


def shade(colour: str, lighter: float) -> str:
    """Mix with white, or with black if `lighter` is negative."""
    target = 255 if lighter > 0 else 0
    return "#" + "".join(f"{round(part + (target - part) * abs(lighter)):02x}" for part in bytes.fromhex(colour[1:]))


def legible_on(colour: str) -> str:
    """White or near black, whichever contrasts more by WCAG's relative luminance."""
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour[1:]))
    return "#ffffff" if 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.18 else "#0f172a"


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


@lru_cache(maxsize=1_024)
def nth_colour(position: int, first_hue: int = 0) -> str:
    """The palette, and then lighter and darker turns of it."""
    return shade(PALETTE[(first_hue + position) % len(PALETTE)], SHADES[position // len(PALETTE) % len(SHADES)])


class QueueColours(dict[str, str]):
    """Colours by path. A queue that was created during the run gets a shade of its parent's."""

    def __init__(self, separator: str) -> None:
        super().__init__()
        self.separator = separator

    def __missing__(self, path: str) -> str:
        parent = path.rpartition(self.separator)[0]
        inherited, choice = self[parent] if parent else NEUTRAL, crc32(path.encode())
        if inherited == NEUTRAL:
            return shade(PALETTE[choice % len(PALETTE)], SHADES[1])
        return shade(inherited, SHADES[1 + choice % (len(SHADES) - 1)])


def queue_colours(scenario: Scenario, system: str) -> QueueColours:
    """In a small tree each leaf has its own hue. A large one is shown a level at a time, so there siblings differ."""
    colours = QueueColours("." if system == "yarn" else "/")
    children = _yarn_children(scenario) if system == "yarn" else _mesos_children(scenario)
    leaves = [path for path, below in children.items() if path and not below]
    if len(leaves) <= len(PALETTE):
        colours.update(dict.fromkeys(children, NEUTRAL) | dict(zip(leaves, PALETTE, strict=False)))
        return colours
    hue = {"": 0}
    for parent, below in children.items():
        for position, path in enumerate(below):
            hue[path] = hue[parent] + position
            colours[path] = NEUTRAL if path == "root" else nth_colour(position, first_hue=hue[parent])
    return colours


def _yarn_children(scenario: Scenario) -> dict[str, list[str]]:
    """Read from the properties alone, so that a refused configuration has its colours too."""
    properties = scenario.yarn.properties if scenario.yarn else {}
    children = {"": ["root"]}
    unvisited = ["root"]
    while unvisited:
        path = unvisited.pop()
        names = properties.get(f"yarn.scheduler.capacity.{path}.queues", "").split(",")
        children[path] = list(dict.fromkeys(f"{path}.{name.strip()}" for name in names if name.strip()))
        unvisited += reversed(children[path])
    return children


def _mesos_children(scenario: Scenario) -> dict[str, list[str]]:
    children: dict[str, list[str]] = {"": []}
    if mesos := scenario.mesos:
        for role in [role.name for role in mesos.roles] + [r for each in mesos.frameworks for r in each.roles]:
            parent = ""
            for name in role.split("/"):
                path = f"{parent}/{name}" if parent else name
                if path not in children:
                    children[parent].append(path)
                    children[path] = []
                parent = path
    return children
