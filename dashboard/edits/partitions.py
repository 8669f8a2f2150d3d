"""Partitions (node labels): their scheduling mode, and following one that is renamed or removed."""

import re

from msgspec.structs import replace

from dashboard.edits.keys import PREFIX
from dashboard.edits.properties import rename_keys
from dashboard.edits.records import FieldError
from dashboard.edits.systems import with_yarn, yarn_of
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import App, Partition, Request, Stream, Yarn

_LABELLED_KEY = re.compile(r"\.accessible-node-labels\.([^.]+)\.[^.]+$")


def partition_names(yarn: Yarn) -> list[str]:
    """The partitions that are listed, on a node, or given a capacity. The default one, "", is left out."""
    names = [each.name for each in yarn.partitions] + [group.partition for group in yarn.nodes]
    return [name for name in dict.fromkeys(names + configured_partitions(yarn.properties)) if name]


def configured_partitions(properties: dict[str, str]) -> list[str]:
    return list(dict.fromkeys(found[1] for key in properties if (found := _LABELLED_KEY.search(key))))


def is_exclusive(yarn: Yarn, name: str) -> bool:
    return next((each.exclusive for each in yarn.partitions if each.name == name), True)


def add_partition(scenario: Scenario, name: str, exclusive: bool = True) -> Scenario:
    yarn = yarn_of(scenario)
    _require_free_name(yarn, name)
    return with_yarn(scenario, partitions=(*yarn.partitions, Partition(name=name, exclusive=exclusive)))


def set_partition_mode(scenario: Scenario, name: str, exclusive: bool) -> Scenario:
    """A shared partition lends its idle nodes, under IGNORE_PARTITION_EXCLUSIVITY."""
    yarn = _yarn_with(scenario, name)
    if is_exclusive(yarn, name) == exclusive:
        return scenario
    listed = {each.name: each for each in yarn.partitions} | {name: Partition(name=name, exclusive=exclusive)}
    return with_yarn(scenario, partitions=tuple(listed.values()))


def rename_partition(scenario: Scenario, name: str, new_name: str) -> Scenario:
    if new_name != name:
        _require_free_name(_yarn_with(scenario, name), new_name)
    return _follow(scenario, name, new_name)


def remove_partition(scenario: Scenario, name: str) -> Scenario:
    """Its nodes and its work go to the default partition."""
    return _follow(scenario, name, "")


def _yarn_with(scenario: Scenario, name: str) -> Yarn:
    yarn = yarn_of(scenario)
    if name not in partition_names(yarn):
        raise InputError(f"There is no partition “{name}”. Add it on the Cluster page.")
    return yarn


def _require_free_name(yarn: Yarn, name: str) -> None:
    """Names follow `NodeLabelUtil.checkAndThrowLabelName`."""
    if not re.fullmatch(r"[0-9A-Za-z][0-9A-Za-z_-]{0,254}", name):
        raise FieldError("name", f"“{name}” cannot name a partition. Use letters and digits, and then also - and _.")
    if name in partition_names(yarn):
        raise FieldError("name", f"There is already a partition {name}. Choose another name.")


def _follow(scenario: Scenario, old: str, new: str) -> Scenario:
    yarn = _yarn_with(scenario, old)

    def moved[Work: (App, Request, Stream)](work: Work) -> Work:
        return replace(work, partition=new or None) if work.partition == old else work

    partitions = (replace(each, name=new) if each.name == old else each for each in yarn.partitions)
    return with_yarn(
        scenario,
        properties=_follow_properties(yarn.properties, old, new),
        partitions=tuple(each for each in partitions if each.name),
        nodes=tuple(replace(group, partition=new) if group.partition == old else group for group in yarn.nodes),
        apps=tuple(replace(moved(app), requests=tuple(map(moved, app.requests))) for app in yarn.apps),
        generator=tuple(map(moved, yarn.generator)),
    )


def _follow_properties(properties: dict[str, str], old: str, new: str) -> dict[str, str]:
    labelled = [found for key in properties if (found := _LABELLED_KEY.search(key)) and found[1] == old]
    names = {found.string: found.string[: found.start(1)] + new + found.string[found.end(1) :] for found in labelled}
    followed = rename_keys(properties, names) if new else {k: v for k, v in properties.items() if k not in names}
    for key, value in followed.items():
        if key.startswith(PREFIX) and key.endswith((".accessible-node-labels", ".default-node-label-expression")):
            labels = [label.strip() for label in value.split(",")]
            if old in labels:
                # A single space means none; an empty value would inherit the parent's.
                followed[key] = ",".join(filter(None, (new if label == old else label for label in labels))) or " "
    return followed
