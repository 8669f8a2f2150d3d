"""The priority that an app gets in a leaf, and whether its user may have it. Matches `AppPriorityACLsManager`."""

import re
from typing import Final, NamedTuple

from dashboard.core.yarn.config.catalogue import key_of
from dashboard.core.yarn.config.model import Configuration, QueueConfig
from dashboard.core.yarn.config.settings.cluster import HIGHEST_PRIORITY
from dashboard.core.yarn.java import parse_whole, split, trim

PRIORITY_ACL: Final = "acl_application_max_priority"
_GROUP: Final = re.compile(r"\[([^\]]+)")


class _Grant(NamedTuple):
    acl: str
    highest: int
    default: int | None


def allows(acl: str, user: str, groups: tuple[str, ...]) -> bool:
    """Matches `AccessControlList`: users, a space, then groups."""
    users, _, listed_groups = acl.partition(" ")
    if "*" in (trim(users), trim(listed_groups)):
        return True
    allowed = [trim(group) for group in listed_groups.split(",")]
    return user in [trim(name) for name in users.split(",")] or any(group in allowed for group in groups)


def check_priority_acl(configuration: Configuration, leaf: QueueConfig) -> None:
    try:
        _grants(configuration, leaf)
    except ValueError:
        wanted = "groups such as [user=ana group=eng max_priority=2 default_priority=1]"
        configuration.read.unreadable(key_of(PRIORITY_ACL, leaf.path), leaf.path, wanted)


def priority_in(
    configuration: Configuration, queue: QueueConfig | None, user: str, groups: tuple[str, ...], asked: int | None
) -> int | None:
    """None if it is denied, or if the user's entry has no default for an app that needs one, where Hadoop throws."""
    priority = asked if asked is not None else queue.default_app_priority if queue is not None else 0
    highest = configuration.integer(HIGHEST_PRIORITY)
    listed = configuration.queues.get(queue.hadoop_path) if queue and configuration.flag("yarn.acl.enable") else None
    grants = _grants(configuration, listed) if listed and listed.is_leaf and not listed.is_dynamic else []
    if not grants:
        return min(priority, highest)
    own = sorted([grant for grant in grants if allows(grant.acl, user, groups)], key=lambda g: -min(g.highest, highest))
    chosen = own[-1].default if own and asked is None else priority
    return min(chosen, highest) if own and chosen is not None and min(chosen, highest) <= own[0].highest else None


def _grants(configuration: Configuration, leaf: QueueConfig) -> list[_Grant]:
    text = configuration.read.values.get(key_of(PRIORITY_ACL, leaf.path), "")
    return [_grant(group) for group in _GROUP.findall(text) if trim(group)]


def _grant(text: str) -> _Grant:
    """Matches `AppPriorityACLConfigurationParser`, which takes the first list for users whatever its name."""
    lists: list[str] = []
    numbers: dict[str, int] = {}
    for pair in [split(pair, "=") for pair in trim(text).split(" ")]:
        name = trim(pair[0]).lower() if len(pair) > 1 else None
        if name in ("user", "group"):
            lists.append(trim(pair[1]))
        elif name is not None:
            numbers[name] = parse_whole(pair[1])
    if not lists or set(numbers) - {"default_priority"} != {"max_priority"}:
        raise ValueError(text)
    default = max(0, numbers["default_priority"]) if "default_priority" in numbers else None
    return _Grant(trim(" ".join(lists[:2])), numbers["max_priority"], default)
