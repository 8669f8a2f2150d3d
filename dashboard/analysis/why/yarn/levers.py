"""For each rule that makes YARN work wait, the settings that would move it just far enough.

`push` starts at 1 and doubles each time that a lever proves too short, as when other work takes what it frees.
"""

import math
from collections.abc import Callable, Iterator
from functools import reduce

from dashboard.analysis.why.episodes import Episode
from dashboard.analysis.why.model import Lever
from dashboard.analysis.why.yarn import admission, limits, nodes, work
from dashboard.analysis.why.yarn.admission import set_to
from dashboard.analysis.why.yarn.case import Case, lineage, queue_key
from dashboard.analysis.why.yarn.funnel import BY_PROCESSOR, binding, checks_of
from dashboard.core.yarn import activation, users
from dashboard.core.yarn.config.cluster import CALCULATOR
from dashboard.core.yarn.config.settings.allocation import QUEUING
from dashboard.core.yarn.config.settings.cluster import DOMINANT_CALCULATOR
from dashboard.core.yarn.config.settings.kinds import CS, RM
from dashboard.core.yarn.queues import Lane
from dashboard.core.yarn.resources import NOTHING, Resource, add, is_nothing, least, most, subtract, times
from dashboard.edits.capacities import rebalance, set_capacity, short_name
from dashboard.edits.changes import Change, property_change, property_changes
from dashboard.scenario.wording import counted

Levers = Iterator[Lever]
PREEMPTION = RM + "scheduler.monitor.enable"


def levers(case: Case, push: int) -> Levers:
    """The smallest first: a setting, then the app, then hardware."""
    code = case.episode.code
    if code in admission.LEVERS:
        yield from admission.LEVERS[code](case, push)
    elif case.is_alive:
        cause = binding(case, checks_of(case)).code
        if cause in LEVERS:
            yield from LEVERS[cause](case, push)
        if code in BY_PROCESSOR:
            yield set_to("Let the scheduler place constrained requests, so that they wait", nodes.HANDLER, "scheduler")


def _up(value: float, step: float) -> float:
    return round(math.ceil(value / step - 1e-9) * step, 6)


def _parallel(case: Case, push: int) -> Levers:
    queue, running, limit = limits.parallel_limit(case)
    ahead = [app for app in case.state.apps.values() if not app.runnable and app.attempt <= case.app.attempt]
    if queue:
        who, key = case.name_of(queue.config), queue_key(limits.PARALLEL, queue.config)
        ahead = [app for app in ahead if f"{app.row.queue}.".startswith(f"{queue.config.path}.")]
    else:
        who, key = case.spec.user, f"{CS}user.{case.spec.user}.{limits.PARALLEL}"
        ahead = [app for app in ahead if app.spec.user == who]
    count = max(running, limit) + max(1, len(ahead)) * push
    yield set_to(f"Let {who} run {counted(count, 'app')} at once", key, count)


def _masters_ahead(case: Case, push: int, of_user: bool) -> Resource:
    """Its own master, and those whose turn comes first."""
    waiting = case.app.leaf.inactive
    ahead = waiting[: waiting.index(case.app) + 1] if case.app in waiting else [case.app]
    alike = [app for app in ahead if app.master_partition == case.app.master_partition]
    return times(nodes.together(app.master_size for app in alike if not of_user or app.user is case.app.user), push)


def _master_percent(case: Case, lane: Lane, percent: float) -> Levers:
    percent = min(1, _up(max(percent, lane.master_percent + 0.005), 0.01))
    key = queue_key(limits.MASTER_PERCENT, lane.queue.config, lane.partition.name)
    yield set_to(f"Let masters hold {percent:.0%} of {case.name_of(lane.queue.config)}", key, f"{percent:g}")


def _masters(case: Case, push: int) -> Levers:
    lane = limits.master_lane(case)
    needed = add(lane.masters, _masters_ahead(case, push, False))
    percent = case.ratio(needed, activation.master_base(lane, case.calculator))
    yield from _master_percent(case, lane, percent)
    if percent > 1:
        yield from _raise_maximum(case, lane, needed)
        yield from _guarantee(case, lane, percent)
    yield from work.more_nodes(case, push, case.ratio(needed, activation.master_limit(lane, case.calculator)))


def _user_masters(case: Case, push: int) -> Levers:
    lane = limits.master_lane(case)
    needed = add(case.app.user.holdings[lane.partition.index].masters, _masters_ahead(case, push, True))
    growth = case.ratio(needed, activation.user_master_limit(case.state, lane, case.app.user))
    if growth:
        yield from _master_percent(case, lane, lane.master_percent * growth)
        yield from _factor(case, lane.queue.config.user_limit_factor * growth)
    yield from _guarantee(case, lane, growth)
    yield from work.more_nodes(case, push, growth) if growth else admission.another_queue(case, push)


def _factor(case: Case, factor: float) -> Levers:
    config = case.app.leaf.config
    if config.user_limit_factor != -1:
        factor = _up(max(factor, config.user_limit_factor + 0.05), 0.1)
        title = f"Let one user have {factor:g} times the guarantee of {case.name_of(config)}"
        yield set_to(title, queue_key(limits.FACTOR, config), f"{factor:g}")


def _guarantee(case: Case, lane: Lane, growth: float) -> Levers:
    """Out of its siblings' shares. Absolute amounts are left alone, since no sibling gives way to them."""
    config, name = lane.queue.config, lane.partition.name
    share, key = config.shares[name], queue_key("capacity", config, name)
    written = case.yarn.properties.get(key, "0").strip()
    if lane.parent and lane.parent.parent and is_nothing(lane.parent.guaranteed):
        yield from _guarantee(case, lane.parent, growth)
    if config.parent is None or config.is_dynamic or written.startswith("[") or len(config.parent.children) < 2:
        return
    if written.endswith("w"):
        weight = _up(max(share.weight * growth, share.weight + 0.5), 0.5)
        yield set_to(f"Raise the weight of {case.name_of(config)} to {weight:g}", key, f"{weight:g}w")
    elif (percent := math.ceil(100 * share.capacity * max(growth, 1.01)) or 10) < 100:
        edited = set_capacity(case.scenario, config.path, str(percent), name)
        changes = property_changes(case.scenario, rebalance(edited, config.parent.path, name, config.path))
        yield Lever(key, f"Guarantee {case.name_of(config)} {percent}%, out of its siblings’ shares", changes)


def _wanted(case: Case, push: int) -> Resource:
    """All that waits; or for a wait that ends anyway, as much of it as the nodes have room for."""
    count = case.episode.containers
    if not case.episode.is_final:
        free = nodes.together(node.free for node in case.nodes)
        count = max(1, min(count, math.floor(1 / (case.ratio(case.ask.size, free) or 1))))
    return times(case.ask.size, count * push)


def _raise_maximum(case: Case, lane: Lane, needed: Resource) -> Levers:
    if lane.parent is None:
        if name := lane.partition.name:  # Not even root has any of a partition until a property says so.
            changes = [
                property_change(queue_key("capacity", each, name), 100) for each in lineage(case.app.leaf.config)
            ]
            yield Lever(
                "claim",
                f"Guarantee {case.name_of(case.app.leaf.config)} the {name} partition, which no queue has",
                changes,
            )
        return
    config, ceiling = lane.queue.config, lane.parent.maximum
    key = queue_key("maximum-capacity", config, lane.partition.name)
    if config.shares[lane.partition.name].written_maximum.is_absolute:
        larger = least(most(needed, lane.maximum), ceiling)
        amounts = zip(case.resources, case.state.amounts(larger), strict=True)
        value = f"[{','.join(f'{short_name(name)}={amount}' for name, amount in amounts)}]"
        yield set_to(f"Raise the maximum of {case.name_of(config)} to {case.size_words(larger)}", key, value)
    else:
        percent = min(
            100, math.floor(100 * case.ratio(most(case.calculator.round_up(needed), lane.maximum), ceiling)) + 1
        )
        written = config.shares[lane.partition.name].written_maximum.percent
        if key not in case.yarn.properties or percent > (written or 0):
            yield set_to(f"Raise the maximum of {case.name_of(config)} to {percent}%", key, percent)


def _maximum(case: Case, push: int) -> Levers:
    lane = limits.capping_lane(case)
    needed = add(limits.queue_holding(case, lane), _wanted(case, push))
    yield from _raise_maximum(case, lane, needed)
    if lane.parent and lane.parent.capped:
        yield from _raise_maximum(case, lane.parent, add(lane.parent.used, _wanted(case, push)))
    yield from _share_partition(case)
    if is_nothing(lane.maximum):
        yield from work.default_partition(case) if lane.partition.index else admission.another_queue(case, push)
    elif not lane.queue.config.shares[lane.partition.name].written_maximum.is_absolute:
        yield from work.more_nodes(case, push, case.ratio(needed, lane.maximum))


def _user_limit(case: Case, push: int) -> Levers:
    lane, config, user = case.lane, case.app.leaf.config, case.app.user
    if not user.present:
        yield from _parallel(case, push)
        return
    # The last container is granted while the user is still within the limit.
    needed = add(limits.user_holding(case), subtract(_wanted(case, push), case.ask.size))
    needed = least(needed, lane.maximum) if case.calculator.fits(limits.user_holding(case), lane.maximum) else needed
    limit = users.user_limit(lane, user, False, case.calculator)
    growth = case.ratio(needed, lane.partition.total) / (case.ratio(limit, lane.partition.total) or math.inf)
    if user.weight < 1:
        key = queue_key(f"user-settings.{user.name}.weight", config)
        yield set_to(f"Give {user.name} the usual weight in {case.name_of(config)}", key, 1)
    if limits.is_capped_by_factor(case):
        guaranteed = case.ratio(most(lane.guaranteed, case.calculator.minimum), lane.partition.total) * user.weight
        yield from _factor(case, case.ratio(needed, lane.partition.total) / (guaranteed or math.inf))
        yield from _guarantee(case, lane, growth)
    else:
        percent = min(
            100,
            math.ceil(
                max(config.user_limit_percent * growth, 100 * case.ratio(needed, add(lane.used, _wanted(case, 1))))
            ),
        )
        yield set_to(
            f"Let each user have {percent}% of {case.name_of(config)}", queue_key(limits.USER_PERCENT, config), percent
        )
    yield from _share_partition(case)
    yield from work.more_nodes(case, push, growth)


def _share_partition(case: Case) -> Levers:
    if case.ask.partition.index == 0 and not case.is_master and not case.ask.scheduling_request:
        for position, partition in enumerate(case.yarn.partitions):
            idle = [
                node
                for node in case.state.partition_named[partition.name].nodes
                if case.rules.has_room(node, case.ask.size)
            ]
            if partition.exclusive and idle:
                change = Change(("yarn", "partitions", position, "exclusive"), False)
                yield Lever("share", f"Share the idle nodes of the {partition.name} partition", [change])
                return


def _room(case: Case, push: int) -> Levers:
    lane, config = case.lane, case.app.leaf.config
    yield from _share_partition(case)
    if case.calculator.fits(add(subtract(lane.used, lane.reserved), case.ask.size), lane.guaranteed):
        lanes = [queue.lanes[lane.partition.index] for queue in case.state.queues.values() if queue is not lane.queue]
        borrowed = any(each.queue.is_leaf and not case.calculator.fits(each.used, each.guaranteed) for each in lanes)
        if borrowed and not case.configuration.flag(PREEMPTION):
            yield set_to(f"Turn preemption on, so that {case.name_of(config)} gets its guarantee", PREEMPTION, "true")
    elif config.ordering == "fifo" and case.app.leaf.active[:1] != [case.app] and not case.episode.is_final:
        yield set_to(
            f"Share {case.name_of(config)} fairly among its apps", queue_key("ordering-policy", config), "fair"
        )
    yield from work.more_nodes(case, push)


def _fragmented(case: Case, push: int) -> Levers:
    yield from _room(case, push)
    emptiest = max((node.free for node in case.nodes), default=NOTHING)
    if emptiest[0] < case.ask.size[0]:
        yield from work.shrink(case, (case.calculator.round_down(emptiest)[0], *case.asked[1:]))


def _no_nodes(case: Case, push: int) -> Levers:
    if case.nodes:
        yield from work.shrink(case, case.calculator.round_down(reduce(most, case.ask.partition.node_sizes)))
    if case.ask.partition.index:
        yield from work.default_partition(case)
    yield from work.more_nodes(case, push)


def _constraint(case: Case, push: int) -> Levers:
    yield from work.more_racks(case, push)
    yield from work.rewrite(case, "Drop the constraint", constraint=None)
    yield from work.more_nodes(case, push)


def _locality(case: Case, push: int) -> Levers:
    if case.request.relax_locality:
        yield set_to("Do not hold out for the named hosts", nodes.NODE_DELAY, 0)
    else:
        yield from work.rewrite(case, "Let it fall back on other nodes", relax_locality=True)
    yield from work.rewrite(case, "Name no hosts or racks", hosts=(), racks=())


def _behind(case: Case, push: int) -> Levers:
    """Clear the way for whatever is in front."""
    if (ask := nodes.obstacle(case)) and ask.cohort:
        ahead = Episode(ask.app.index, ask.position, ask.cohort.reason, 0, 1, ask.outstanding, False)
        yield from levers(Case(case.run, ahead), push)
    else:
        yield from _maximum(case, push) if limits.capping_lane(case).capped else _user_limit(case, push)
    yield from work.more_nodes(case, push)


def _untagged(case: Case, push: int) -> Levers:
    if not case.request.tags:
        yield from work.rewrite(case, "Give the request a tag", tags=("placed",))
    yield set_to("Let the scheduler place constrained requests", nodes.HANDLER, "scheduler")


def _node_queues(case: Case, push: int) -> Levers:
    allocator = case.cluster.masters.opportunistic
    longest = max((queue.length for queue in allocator.queues), default=0)
    length = max(0, longest) + math.ceil(case.episode.containers * push / max(1, case.state.nodes_up))
    changes = [property_change(nodes.QUEUE_LENGTH, length)]
    if any(queue.by_resources for queue in allocator.queues):
        changes.append(property_change(nodes.POLICY, "BY_QUEUE_LEN"))
    if allocator.by_length:  # Or the longer queues would be shed.
        bounds = {"min-queue-length": allocator.shortest_limit, "max-queue-length": allocator.longest_limit}
        changes += [property_change(QUEUING + bound, length) for bound, now in bounds.items() if now < length]
    yield Lever(nodes.QUEUE_LENGTH, f"Let each node queue {length:,} opportunistic containers", changes)
    yield from work.rewrite(case, "Ask for guaranteed containers", execution="GUARANTEED")


def _queued(case: Case, push: int) -> Levers:
    if case.ask.opportunistic:
        yield from work.rewrite(case, "Ask for guaranteed containers", execution="GUARANTEED")
    elif not case.calculator.dominant:
        yield set_to("Have the scheduler count vcores, as the nodes do", CALCULATOR, DOMINANT_CALCULATOR)
    yield from work.more_nodes(case, push)


LEVERS: dict[str, Callable[[Case, int], Levers]] = {
    "MAX_PARALLEL_APPS": _parallel,
    "AM_LIMIT": _masters,
    "USER_AM_LIMIT": _user_masters,
    "NO_NODES": _no_nodes,
    "QUEUE_MAXIMUM": _maximum,
    "USER_LIMIT": _user_limit,
    "CLUSTER_FULL": _room,
    "FRAGMENTED": _fragmented,
    "NODE_RESERVED": _room,
    "PLACEMENT_CONSTRAINT": _constraint,
    "LOCALITY": _locality,
    "BORROWING_DELAY": work.more_nodes,
    "BLOCKED_BY_OTHERS": _behind,
    "UNTAGGED": _untagged,
    "NO_NODE_QUEUE": _node_queues,
    "OPPORTUNISTIC_REFUSED": _node_queues,
    "NODE_QUEUE": _queued,
}
