"""Levers on the app itself and on the nodes."""

import math
from collections.abc import Iterator

from dashboard.analysis.units import counted
from dashboard.analysis.why.model import Lever
from dashboard.analysis.why.yarn.case import Case
from dashboard.core.yarn.resources import Resource, from_names, least, most, times
from dashboard.edits.changes import Change
from dashboard.edits.records import copy_name
from dashboard.scenario.yarn import NodeGroup, Stream

LONGEST_STEP = 3  # No fix more than triples a group of nodes in one step.


def rewrite(case: Case, title: str, of_app: bool = False, **fields: object) -> Iterator[Lever]:
    """Change the request, or the app. One that the generator drew is changed in its stream, with all its kind."""
    place: tuple[str | int, ...]
    position = next((at for at, app in enumerate(case.yarn.apps) if app is case.spec), None)
    if position is not None:
        place = ("yarn", "apps", position, *(() if of_app or case.is_master else ("requests", case.episode.request)))
    elif fields.keys() <= set(Stream.__struct_fields__):
        stream = case.spec.name.rpartition("-")[0]
        place = ("yarn", "generator", [each.name for each in case.yarn.generator].index(stream))
        title += f", in every {stream} app"
    else:
        return
    changes = [Change((*place, field), value) for field, value in fields.items()]
    yield Lever(f"rewrite {' '.join(fields)}", title, changes)


def resize(case: Case, title: str, resources: dict[str, int]) -> Iterator[Lever]:
    fields: dict[str, object] = {"master" if case.is_master else "resources": resources}
    return rewrite(case, title, False, **fields)


def shrink(case: Case, room: Resource) -> Iterator[Lever]:
    """Ask for no more than this, unless that leaves nothing of a resource that it needs."""
    asked, smaller = case.state.amounts(case.asked), least(case.asked, room)
    amounts = case.state.amounts(smaller)
    cut = [at for at, amount in enumerate(amounts) if amount < asked[at]]
    if cut and all(amounts[at] > 0 for at in cut):
        words = " and ".join(case.words(smaller, at) for at in cut)
        resources = case.request.resources | {case.resources[at]: amounts[at] for at in cut}
        yield from resize(case, f"Ask for {words} {'for the master' if case.is_master else 'a container'}", resources)


def default_partition(case: Case) -> Iterator[Lever]:
    return rewrite(case, "Ask in the default partition", partition="")


def size_of(case: Case, group: NodeGroup) -> Resource:
    return from_names(group.resources, case.resources)


def more_nodes(case: Case, push: int, growth: float = 0) -> Iterator[Lever]:
    """Enough for the containers that wait, or with `growth` to make the partition that many times as large."""
    size, partition = case.ask.size, case.ask.partition
    groups = [
        (position, group)
        for position, group in enumerate(case.yarn.nodes)
        if group.partition == partition.name and case.calculator.fits(size, size_of(case, group))
    ]
    if not groups or not case.nodes:
        yield from larger_node(case, size, partition.name)
        return
    position, group = max(groups, key=lambda each: each[1].count)
    node = size_of(case, group)
    if growth:
        needed = (growth - 1) * case.ratio(partition.total, node)
    else:
        needed = case.episode.containers / math.floor(1 / max(case.ratio(size, node), 1e-9) + 1e-9)
    count = group.count + min(math.ceil(max(needed, 1)) * push, (LONGEST_STEP - 1) * max(group.count, 2))
    yield Lever(
        "nodes", f"Grow {group.name} to {counted(count, 'node')}", [Change(("yarn", "nodes", position, "count"), count)]
    )


def larger_node(case: Case, size: Resource, partition: str) -> Iterator[Lever]:
    """One node like those that there are, enlarged until it holds the container."""
    like = max(case.yarn.nodes, key=lambda group: (group.partition == partition, size_of(case, group)), default=None)
    spare = times(size, 2) if like is None else most(size_of(case, like), size)
    resources = {name: amount for name, amount in zip(case.resources, case.state.amounts(spare), strict=True) if amount}
    taken = {group.name for group in case.yarn.nodes}
    name = copy_name("extra", taken) if "extra" in taken else "extra"
    group = {"name": name, "partition": partition, "resources": resources, "rack_names": [f"{name}-rack"]}
    title = f"Add a node with {case.size_words(spare)}" + (f" to {partition}" if partition else "")
    yield Lever("node", title, [Change(("yarn", "nodes", len(case.yarn.nodes)), group)])


def more_racks(case: Case, push: int) -> Iterator[Lever]:
    groups = [(at, group) for at, group in enumerate(case.yarn.nodes) if group.partition == case.ask.partition.name]
    if "rack" in (case.request.constraint or "").lower() and groups:
        position, group = max(groups, key=lambda each: each[1].count)
        racks = min(group.count, group.racks + case.episode.containers * push)
        if racks > group.racks and not group.rack_names:
            yield Lever(
                "racks",
                f"Spread {group.name} over {racks} racks",
                [Change(("yarn", "nodes", position, "racks"), racks)],
            )
