"""Single machines, as inventories list them, folded into node groups."""

from collections.abc import Iterable
from typing import NamedTuple

from dashboard.scenario.yarn import NodeGroup, Resources

DEFAULT_RACK = "/default-rack"


class Host(NamedTuple):
    name: str
    resources: Resources | None  # None: the source gives no size.
    rack: str = DEFAULT_RACK
    partition: str = ""
    attributes: tuple[tuple[str, str], ...] = ()
    group: str = ""  # A name that the source gives to its kind.
    price: float | None = None
    copies: int | None = None  # Set where the row stands for a whole group of unnamed nodes.
    racks: int = 1


def fold(hosts: Iterable[Host], usual: Resources) -> tuple[NodeGroup, ...]:
    """Hosts that differ only in name and rack become one group."""
    kinds: dict[object, list[Host]] = {}
    for host in hosts:
        size = tuple(sorted((host.resources or usual).items()))
        alone = host.name if host.copies is not None else None
        kinds.setdefault((size, host.partition, host.attributes, host.group, host.price, alone), []).append(host)
    names = UniqueNames()
    groups = []
    for members in kinds.values():
        first = members[0]
        resources = first.resources or usual
        racks = [member.rack for member in members]
        named = first.copies is None
        groups.append(
            NodeGroup(
                name=names.take(first.group or _describe(first.partition, resources)),
                count=len(members) if first.copies is None else first.copies,
                racks=max(len(set(racks)), first.racks),
                partition=first.partition,
                resources=resources,
                attributes=dict(first.attributes),
                hosts=tuple(member.name for member in members) if named else (),
                rack_names=() if first.racks > 1 else tuple(racks if len(set(racks)) > 1 else racks[:1]),
                price=first.price,
            )
        )
    return tuple(groups)


class UniqueNames:
    """Hands out each name once, and numbers those that come again."""

    def __init__(self) -> None:
        self.uses: dict[str, int] = {}

    def take(self, name: str) -> str:
        unique = name = name[:900]
        while unique in self.uses:
            self.uses[name] += 1
            unique = f"{name} ({self.uses[name]})"
        self.uses[unique] = 1
        return unique


def _describe(partition: str, resources: Resources) -> str:
    return f"{partition or 'worker'}-{resources.get('memory-mb', 0) / 1024:.0f}g-{resources.get('vcores', 0)}c"
