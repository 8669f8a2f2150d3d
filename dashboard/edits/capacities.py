"""Capacities and maxima, for each partition and resource, and making siblings add up."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Literal

from dashboard.core.yarn.config.catalogue import TEMPLATES
from dashboard.edits.keys import ROOT, QueueTree, child_names, queue_key
from dashboard.edits.properties import set_properties, set_property
from dashboard.edits.quantities import plain, read_amount, read_number
from dashboard.edits.systems import yarn_of
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

Setting = Literal["capacity", "maximum-capacity"]
Kind = Literal["percentage", "weight", "absolute"]
MAX_WEIGHT = 10_000
_BASIC_RESOURCES = ("memory", "vcores")
_PERCENT = re.compile(r"(\d{1,9}(\.\d{0,20})?|\.\d{1,20})%")


def set_capacity(
    scenario: Scenario, path: str, text: str, partition: str = "", setting: Setting = "capacity"
) -> Scenario:
    """Set a capacity as typed: 60, 60%, 2w, 64 GiB, or Hadoop's [memory=50%,vcores=2w]. Blank unsets it."""
    _require_queue(yarn_of(scenario).properties, path)
    text = text.strip()
    if text.startswith("["):
        value = _checked_vector(text)
    elif re.search(r"\d\s*[kmgtp]i?b?$", text, re.IGNORECASE):
        return set_resource_capacity(scenario, path, "memory", text, "absolute", partition, setting)
    elif text.lower().endswith("w"):
        value = _entry("", text, "weight", setting)
    else:
        value = text and _entry("", text, "percentage", setting).removesuffix("%")
    return set_property(scenario, queue_key(path, setting, partition), value or None)


def set_resource_capacity(
    scenario: Scenario,
    path: str,
    resource: str,
    amount: str,
    kind: Kind,
    partition: str = "",
    setting: Setting = "capacity",
) -> Scenario:
    """Set one resource of a capacity vector, leaving the others as they are written."""
    return set_vector(scenario, path, {resource: (amount, kind)}, partition, setting)


def set_vector(
    scenario: Scenario,
    path: str,
    amounts: Mapping[str, tuple[str, Kind]],
    partition: str = "",
    setting: Setting = "capacity",
    resources: tuple[str, ...] = _BASIC_RESOURCES,
) -> Scenario:
    """Set an amount and its kind for some resources. A plain 60 or 2w stands for each of `resources`."""
    properties = yarn_of(scenario).properties
    _require_queue(properties, path)
    key = queue_key(path, setting, partition)
    entries = vector_entries(properties.get(key, "0" if setting == "capacity" else "100"), resources)
    for resource, (amount, kind) in amounts.items():
        entries[short_name(resource)] = _entry(resource, amount, kind, setting)
    return set_property(scenario, key, vector_text(entries, resources))


def vector_entries(text: str, resources: tuple[str, ...] = _BASIC_RESOURCES) -> dict[str, str]:
    """Each resource's entry as it is written, such as 50%, 2w or 4Gi, even where Hadoop would refuse it."""
    text = text.strip()
    if not text.startswith("["):
        return dict.fromkeys(map(short_name, resources), text if text.endswith(("w", "%")) else f"{text or 0}%")
    pairs = (entry.partition("=") for entry in text.strip("[]").split(",") if entry.strip())
    return {short_name(name.strip()): entry.strip() for name, _, entry in pairs}


def kind_of(entry: str) -> Kind:
    return "percentage" if entry.endswith("%") else "weight" if entry.endswith("w") else "absolute"


def rebalance(scenario: Scenario, parent: str, partition: str = "", keep: str | None = None) -> Scenario:
    """Scale the percentages of `parent`'s children to exactly 100, resource by resource. `keep` stays as it is."""
    properties = yarn_of(scenario).properties
    tree = QueueTree(properties)
    tree.require(parent)
    texts = {child: properties.get(queue_key(child, "capacity", partition), "0") for child in tree.children[parent]}
    resources = tuple(dict.fromkeys(name for text in texts.values() for name in vector_entries(text)))
    before = {child: vector_entries(text, resources) for child, text in texts.items()}
    after = {child: dict(entries) for child, entries in before.items()}
    if not any(kind_of(entry) == "percentage" for entries in before.values() for entry in entries.values()):
        raise InputError(f"No child of {parent} has a percentage. Weights and amounts need not add up to 100.")
    for resource in resources:
        entries = {child: before[child].get(resource, "") for child in texts}
        percents = {child: _percent(entry) for child, entry in entries.items() if kind_of(entry) == "percentage"}
        for child, percent in _to_hundred(percents, keep).items():
            if percent != percents[child] or not _PERCENT.fullmatch(entries[child]):
                after[child][resource] = f"{percent.normalize():f}%"
    changed = (child for child in texts if after[child] != before[child])
    return set_properties(
        scenario, {queue_key(child, "capacity", partition): vector_text(after[child], resources) for child in changed}
    )


def percent_total(properties: Mapping[str, str], parent: str, partition: str = "") -> float | None:
    """What a funded parent's children add up to, if all have percentages: the resource furthest from 100."""
    if child_kinds(properties, parent, partition) != {"percentage"} or not is_funded(properties, parent, partition):
        return None
    totals: dict[str, Decimal] = {}
    for name in child_names(properties, parent):
        text = properties.get(queue_key(f"{parent}.{name}", "capacity", partition), "0")
        for resource, entry in vector_entries(text).items():
            totals[resource] = totals.get(resource, 0) + _percent(entry)
    return float(max(totals.values(), key=lambda total: abs(total - 100), default=0))


def _require_queue(properties: Mapping[str, str], path: str) -> None:
    template = next((name for name in TEMPLATES if path.endswith(f".{name}")), None)
    QueueTree(properties).require(path.removesuffix(f".{template}") if template else path)


def child_kinds(properties: Mapping[str, str], parent: str, partition: str, without: str = "") -> set[Kind]:
    children = (f"{parent}.{name}" for name in child_names(properties, parent))
    keys = (queue_key(child, "capacity", partition) for child in children if child != without)
    kinds = [(kinds_in(properties[key]), properties[key]) for key in keys if key in properties]
    # As in Hadoop, a zero percentage beside weights or amounts does not count.
    return set().union(*(each for each, text in kinds if text.strip() != "0")) or {"percentage" for _ in kinds}


def kinds_in(text: str) -> set[Kind]:
    return set(map(kind_of, vector_entries(text).values()))


def is_funded(properties: Mapping[str, str], path: str, partition: str) -> bool:
    entries = vector_entries(properties.get(queue_key(path, "capacity", partition), "0")).values()
    return path == ROOT or any(re.search("[1-9]", entry) for entry in entries)


def _percent(entry: str) -> Decimal:
    return Decimal(entry[:-1]) if _PERCENT.fullmatch(entry) else Decimal(0)


def _to_hundred(percents: dict[str, Decimal], keep: str | None) -> dict[str, Decimal]:
    """Scale to hundredths by largest remainder; the largest share takes any finer digits of the kept one."""
    if not percents or sum(percents.values()) == 100:
        return percents
    kept = {keep: min(percents[keep], Decimal(100))} if keep in percents and len(percents) > 1 and keep else {}
    weights = {child: percent for child, percent in percents.items() if child not in kept}
    if not any(weights.values()):
        weights = dict.fromkeys(weights, Decimal(1))
    room, total, step = 100 - sum(kept.values(), Decimal(0)), sum(weights.values()), Decimal("0.01")
    exact = {child: weight * room / total for child, weight in weights.items()}
    shares = {child: share // step * step for child, share in exact.items()}
    for child in sorted(shares, key=lambda each: shares[each] - exact[each])[
        : int((room - sum(shares.values())) / step)
    ]:
        shares[child] += step
    shares[max(weights, key=weights.__getitem__)] += room - sum(shares.values())
    return kept | shares


def _entry(resource: str, amount: str, kind: Kind, setting: Setting) -> str:
    if kind == "absolute":
        return plain(read_amount(amount, resource, whole=True))
    if kind == "weight" and setting != "capacity":
        raise InputError("A maximum cannot be a weight. Type a percentage, such as 80, or an amount.")
    suffix, most = ("w", MAX_WEIGHT) if kind == "weight" else ("%", 100)
    try:
        number = read_number(amount.strip().lower().removesuffix(suffix))
    except InputError:
        raise InputError(f"“{amount}” is not a capacity. Type 60%, a weight such as 2w, or 64 GiB.") from None
    if not 0 <= number <= most:
        raise InputError(f"A {kind} runs from 0 to {most:,}. Type one in that range.")
    return plain(number) + suffix


def _checked_vector(text: str) -> str:
    entry = r"\s*[\w./-]+\s*=\s*[0-9.]+\s*[%A-Za-z]*\s*"
    if not re.fullmatch(rf"\[{entry}(,{entry})*\]", text):
        raise InputError(f"“{text}” is not a vector. Write it as [memory=4096,vcores=4] or [memory=50%,vcores=2w].")
    return re.sub(r"\s", "", text)


def vector_text(entries: dict[str, str], resources: tuple[str, ...]) -> str:
    """The plain form where it says the same, since legacy queue mode reads no other percentages or weights."""
    first = next(iter(entries.values()))
    if (
        set(entries.values()) == {first}
        and kind_of(first) != "absolute"
        and entries.keys() >= set(map(short_name, resources))
    ):
        return first.removesuffix("%")
    return f"[{','.join(f'{name}={entry}' for name, entry in entries.items())}]"


def short_name(resource: str) -> str:
    return "memory" if resource == "memory-mb" else resource
