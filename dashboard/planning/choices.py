"""The knobs that a sweep offers, with a name and some values worth trying for each."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dashboard.analysis.units import resource_label
from dashboard.core.mesos import flags
from dashboard.core.yarn.config.catalogue import CLUSTER_SETTINGS, locate
from dashboard.core.yarn.config.settings import kinds
from dashboard.edits.keys import ROOT, QueueTree, queue_key
from dashboard.edits.quantities import plain, read_number
from dashboard.edits.roles import role_names
from dashboard.edits.systems import System, mesos_of, yarn_of
from dashboard.planning.knobs import GROWTH, find_group, groups_of
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import quoted

MOST_VALUES = 50
STEPS = 6  # In a range that gives no step.
_USUAL = {
    "capacity": "10..90:10",
    "maximum-capacity": "20..100:10",
    "user-limit-factor": "1, 1.5, 2, 3, 4, 6",
    "minimum-user-limit-percent": "10, 20, 25, 33, 50, 100",
    "maximum-am-resource-percent": "0.1..0.6:0.1",
}
_OF_PARENTS = ("capacity", "maximum-capacity")
_NUMBERS = (kinds.INTEGER, kinds.LONG, kinds.NUMBER, kinds.DOUBLE)


class Choice(NamedTuple):
    key: str
    topic: str


def choices(scenario: Scenario, system: System) -> Iterator[Choice]:
    yield from (Choice(f"nodes:{group.name}", "Cluster and work") for group in groups_of(scenario, system))
    yield Choice(GROWTH, "Cluster and work")
    if system == "mesos":
        for role in role_names(mesos_of(scenario)):
            bounds = (f"{bound}:{name}:{role}" for bound in ("guarantee", "limit") for name in ("cpus", "mem"))
            yield from (Choice(key, role) for key in (f"weight:{role}", *bounds))
        return
    for path, children in QueueTree(yarn_of(scenario).properties).children.items():
        if path != ROOT:
            yield from (Choice(queue_key(path, name), path) for name in (_OF_PARENTS if children else _USUAL))
    for key, setting in CLUSTER_SETTINGS.items():
        if usual_values(scenario, system, key):
            yield Choice(key, setting.topic)


def label_of(key: str) -> str:
    kind, _, name = key.removeprefix("exactly:").partition(":")
    if kind in ("guarantee", "limit"):
        resource, _, role = name.partition(":")
        return f"{role}: {resource_label(resource)} {kind}"
    if place := locate(kind):
        where = place.queue.removeprefix("root.") + (f" ({place.name})" if place.name else "")
        return f"{where}: {place.setting.label}" if where else place.setting.label
    flag = flags.BY_NAME[name].label if name in flags.BY_NAME else name
    return {"nodes": f"{name} nodes", GROWTH: "Growth, %", "weight": f"{name}: Weight", "flag": flag}.get(kind, key)


def usual_values(scenario: Scenario, system: System, key: str) -> str:
    """As `read_values` reads them. Empty if there is no good guess."""
    kind, _, name = key.partition(":")
    if kind == "nodes":
        count = find_group(scenario, system, name).count
        step = max(1, round(count / 6))
        return f"{max(count % step or step, count - step)}..{count + 5 * step}:{step}"
    if kind in ("guarantee", "limit"):
        total = sum(
            group.count * group.resources.get(name.partition(":")[0], 0) for group in groups_of(scenario, system)
        )
        return _listed(total * eighths // 8 for eighths in range(1, 7))
    if (place := locate(key)) is None:
        return {GROWTH: "0..40:10", "weight": "0.25, 0.5, 1, 2, 4, 8"}.get(kind, "")
    setting = place.setting
    written = yarn_of(scenario).properties.get(key, "").strip() or setting.default
    if setting.key == "capacity" and written.endswith("w"):
        return "0.5w, 1w, 2w, 4w, 8w"
    if setting.kind in (kinds.FLAG, kinds.CHOICE):
        return ", ".join(setting.choices or ("false", "true"))
    if setting.key in _USUAL or setting.kind not in _NUMBERS or not re.fullmatch(r"\d*\.?\d*[1-9]\d*", written):
        return _USUAL.get(setting.key, "")
    if float(written) > 10**8:  # That stands for no limit.
        return ""
    whole = setting.kind in (kinds.INTEGER, kinds.LONG)
    return _listed(round(float(written) * factor, 0 if whole else 6) for factor in (0.25, 0.5, 1, 2, 4))


def read_values(text: str) -> list[str]:
    """A list, as in `1, 2, 4`, or a range with or without its step: `10..50:5`."""
    values: list[str] = []
    for part in filter(None, map(str.strip, re.findall(r"(?:\[[^\]]*\]|[^,])+", text))):
        if (span := re.fullmatch(r"([-\d.]*\d)\s*\.\.\s*([-\d.]+)(?:\s*:\s*([-\d.]+))?", part)) is None:
            values.append(part)
            continue
        low, high = read_number(span[1]), read_number(span[2])
        step = read_number(span[3]) if span[3] else (high - low) / STEPS
        if high <= low or step <= 0:
            raise InputError(f"{quoted(part)} is not a range. Write one from low to high, as 10..50 or 10..50:5.")
        digits = 0 if not span[3] and isinstance(low + high, int) else 9
        count = int(min((high - low) / step + 1e-9, MOST_VALUES)) + 1
        values += [plain(round(low + step * position, digits)) for position in range(count)]
    values = list(dict.fromkeys(values))
    if not 1 <= len(values) <= MOST_VALUES:
        raise InputError(f"Give 1 to {MOST_VALUES} values for each setting, such as 1, 2, 4 or 10..50:5.")
    return values


def _listed(numbers: Iterable[float]) -> str:
    return ", ".join(dict.fromkeys(plain(number) for number in numbers if number))
