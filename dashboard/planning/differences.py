"""The settings in which two scenarios differ."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dashboard.core.yarn.config.catalogue import locate
from dashboard.edits.quantities import plain
from dashboard.edits.systems import System, mesos_of, yarn_of
from dashboard.formats.change import changes
from dashboard.formats.write.diff import diff
from dashboard.scenario.base import Record
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import Baseline, Yarn

MOST_DIFFERENCES = 2_000


class Difference(Struct, frozen=True):
    key: str  # The property, or the place in the scenario.
    subject: str  # The queue, role, group or app. Empty for the whole cluster.
    label: str
    old: str | None
    new: str | None


def differences(before: Scenario, after: Scenario, system: System) -> list[Difference]:
    found: list[Difference] = []
    halves: tuple[Record, Record]
    if system == "yarn":
        for key, old, new in changes(_measured(before, after)):
            place = locate(key)
            label = place.setting.label + (f" ({place.name})" if place.name else "") if place else key
            found.append(Difference(key, place.queue if place else "", label, old, new))
        halves = tuple(replace(yarn_of(side), properties={}, baseline=None) for side in (before, after))  # type: ignore[assignment]
    else:
        halves = mesos_of(before), mesos_of(after)
    found += islice(_walk(*halves, system, "", ""), MOST_DIFFERENCES)
    olds, news = (
        dict.fromkeys(f"{each.kind} {each.target} at {each.at:g} s" for each in side.events) for side in (before, after)
    )
    found += [Difference("events", "", "Event", each, None) for each in olds if each not in news]
    return found + [Difference("events", "", "Event", None, each) for each in news if each not in olds]


def patch(before: Scenario, after: Scenario, system: System) -> str:
    """The change to capacity-scheduler.xml, as a unified diff."""
    return diff(_measured(before, after)) if system == "yarn" else ""


def _measured(before: Scenario, after: Scenario) -> Yarn:
    old = yarn_of(before)
    baseline = Baseline(properties=old.properties, xml=old.baseline.xml if old.baseline else None)
    return replace(yarn_of(after), baseline=baseline)


def _walk(old: Any, new: Any, key: str, subject: str, label: str) -> Iterator[Difference]:
    if old == new:
        return
    if isinstance(old, Record) and isinstance(new, Record):
        for field in old.__struct_fields__:
            words = f"{label} {field}".strip().replace("_", " ")
            yield from _walk(getattr(old, field), getattr(new, field), f"{key}.{field}", subject, words)
    elif isinstance(old, dict) and isinstance(new, dict):
        for name in {**old, **new}:
            yield from _walk(old.get(name), new.get(name), f"{key}.{name}", subject, f"{label}, {name}")
    elif isinstance(old, tuple) and isinstance(new, tuple) and isinstance((old or new)[0], Record):
        olds, news = ({getattr(each, "name", at): each for at, each in enumerate(side, 1)} for side in (old, new))
        for name in {**olds, **news}:
            pair = olds.get(name), news.get(name)
            within = (subject, f"{label} {name}") if subject else (str(name), "" if all(pair) else label)
            yield from _walk(*pair, f"{key}.{name}", *within)
        if olds == news:
            yield Difference(key, subject, f"Order of {label}", *(", ".join(map(str, each)) for each in (olds, news)))
    else:
        yield Difference(key, subject, label[:1].upper() + label[1:], _text(old), _text(new))


def _text(value: Any) -> str | None:
    if value is None or value == ():
        return None
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Record):
        fields = msgspec.to_builtins(value)
        return "; ".join(f"{name} {_text(each)}" for name, each in fields.items() if name != "name")[:200] or "listed"
    if isinstance(value, dict):
        return ", ".join(f"{name} {_text(each)}" for name, each in value.items())
    if isinstance(value, tuple | list):
        return ", ".join(str(_text(each)) for each in value)
    return plain(value) if isinstance(value, float) else str(value)
