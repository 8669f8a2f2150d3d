"""Which nodes could take the container: by partition, size, free room, reservations, and what it asks of a node."""

from collections.abc import Iterable
from functools import reduce

from dashboard.analysis.units import counted, duration
from dashboard.analysis.why.model import REASON_NAMED, Setting
from dashboard.analysis.why.yarn.case import Case, Check
from dashboard.core import reasons
from dashboard.core.yarn.asks import Ask
from dashboard.core.yarn.config.settings.allocation import QUEUING, RETRY_ATTEMPTS
from dashboard.core.yarn.config.settings.kinds import CS, NM, RM
from dashboard.core.yarn.nodes import Node
from dashboard.core.yarn.resources import NOTHING, Resource, add, most, subtract
from dashboard.scenario.wording import listed

HANDLER = RM + "placement-constraints.handler"
POLICY = NM + "opportunistic-containers-queue-policy"
QUEUE_LENGTH = NM + "opportunistic-containers-max-queue-length"
COMPARATOR = QUEUING + "load-comparator"
NODE_DELAY = CS + "node-locality-delay"


def together(amounts: Iterable[Resource]) -> Resource:
    return reduce(add, amounts, NOTHING)


def cluster(case: Case) -> Check:
    up = [node for node in case.state.nodes if node.up]
    down = len(case.state.nodes) - len(up)
    text = f"{counted(len(up), 'node')} with {case.size_words(case.state.total)}."
    return Check(
        "", "The cluster", False, text + (f" {down:,} more are down." if down else ""), (), case.state.total, up
    )


def partition(case: Case) -> Check:
    text = f"It asks in {case.partition}"
    if case.ask.partition.index == 0 and (closed := [p.name for p in case.state.partitions[1:] if not p.shared]):
        text += f"; {listed(closed)} {'is' if len(closed) == 1 else 'are'} exclusive"
    return Check("", "Its partition", False, f"{text}.", (), case.ask.partition.total, case.nodes)


def node_size(case: Case) -> Check:
    size = case.ask.size
    fitting = [node for node in case.nodes if case.calculator.fits(size, node.total)]
    if not case.nodes:
        variant = "partition" if case.state.nodes_up else "empty"
        return Check("NO_NODES", "Node size", True, f"No node of {case.partition} is up.", (), NOTHING, [], 0, variant)
    largest = reduce(most, case.ask.partition.node_sizes)
    at = case.tightest(largest, size)
    text = f"It needs {case.size_words(size)}; the largest node has {case.words(largest, at)}."
    settings: tuple[Setting, ...] = ()
    if size[0] != case.asked[0]:
        text += f" It asked for {case.words(case.asked, 0)}, which is rounded up."
        settings = (case.cluster_setting("yarn.scheduler.minimum-allocation-mb"),)
    return Check("NO_NODES", "Node size", not fitting, text, settings, together(n.total for n in fitting), fitting, at)


def free_room(case: Case) -> Check:
    free, root = together(node.free for node in case.nodes), case.state.root.lanes[case.ask.partition.index]
    at = case.tightest(free, case.ask.size)
    stops = bool(case.nodes) and not case.calculator.fits(case.ask.size, free)
    text = f"Free: {case.words(free, at)} of {case.words(case.ask.partition.total, at)}"
    if case.episode.code == "CLUSTER_FULL":
        text += f"; it needs {case.words(case.ask.size, at)}; all waiting work wants {case.words(root.pending, at)}."
        lanes = [queue.lanes[root.partition.index] for queue in case.state.queues.values() if queue.is_leaf]
        top = max(lanes, key=lambda lane: case.state.amounts(lane.used)[at])
        text += (
            f" Queue {case.name_of(top.queue.config)} holds the most: {case.words(top.used, at)}, "
            f"against a guarantee of {case.words(top.guaranteed, at)}"
        )
    return Check("CLUSTER_FULL", "Free room", stops, text + ".", (), free, None, at)


def _roomy(case: Case) -> list[Node]:
    return [node for node in case.nodes if case.calculator.fits(case.ask.size, node.free)]


def room_on_one_node(case: Case) -> Check:
    size, roomy = case.ask.size, _roomy(case)
    if roomy:
        text = f"{len(roomy):,} of {counted(len(case.nodes), 'node')} could take {case.size_words(size)} now."
        return Check("FRAGMENTED", "Room on one node", False, text, (), together(n.free for n in roomy), roomy)
    best = min((node.free for node in case.nodes), key=lambda free: _shortage(case, free), default=NOTHING)
    at = case.tightest(best, size)
    text = f"It needs {case.words(size, at)} on one node; the emptiest has {case.words(best, at)} free."
    # Where too little is free in all, or no node is large enough, this is no second cause.
    stops = not free_room(case).stops and not node_size(case).stops
    return Check("FRAGMENTED", "Room on one node", stops, text, (), NOTHING, [], at)


def _shortage(case: Case, free: Resource) -> float:
    at = case.tightest(free, case.ask.size)
    return -case.state.amounts(free)[at] / max(1, case.state.amounts(case.ask.size)[at])


def reservations(case: Case) -> Check | None:
    roomy = _roomy(case)
    holders = [node.reservation.ask.app.row.name for node in roomy if node.reservation]
    if not holders:
        return None
    names = listed(dict.fromkeys(holders), 3)
    free = [node for node in roomy if case.rules.has_room(node, case.ask.size)]
    text = f"Of {counted(len(roomy), 'node')} with room, {len(holders):,} reserved for {names}."
    return Check("NODE_RESERVED", "Reservations", not free, text, (), together(node.free for node in free), free)


def preferences(case: Case) -> Check | None:
    ask, request = case.ask, case.request
    if ask.constraint is None and not ask.local:
        return None
    suiting = [node for node in case.nodes if case.rules.suits(ask, node)]
    roomy = {node for node in case.nodes if case.rules.has_room(node, ask.size)}
    both = roomy.intersection(suiting)
    tally = f"{len(suiting):,} of {counted(len(case.nodes), 'node')}, of which {len(both):,} with room"
    stops, room = not suiting or (bool(roomy) and not both), together(node.free for node in suiting)
    if not ask.local:
        text = f"“{request.constraint or request.partition or 'its partition'}” holds on {tally}."
        return Check(
            "PLACEMENT_CONSTRAINT", "Its constraint", stops, text, (case.cluster_setting(HANDLER),), room, suiting
        )
    text = f"It names {listed([*request.hosts, *request.racks], 3)}; without delay it takes {tally}."
    if not request.relax_locality:
        strict = (Setting("relax_locality", "false"),)
        return Check("LOCALITY", "Locality", stops, f"{text} It takes no others.", strict, room, suiting, 0, "strict")
    passed = counted(int(ask.opportunities), "chance")
    text += f" It has passed up {passed}; the delay is {case.state.settings.node_delay:,}."
    return Check("LOCALITY", "Locality", stops, text, (case.cluster_setting(NODE_DELAY),), room, suiting)


def borrowing(case: Case) -> Check | None:
    """Only where that is the reason: the way round its own partition, which the rules above it close."""
    if case.episode.code != "BORROWING_DELAY":
        return None
    text = (
        f"It may borrow from {listed(each.name for each in case.state.shared)} once it has been passed over "
        f"{counted(int(case.state.nodes_up), 'time')}, once for each node; so far, {case.ask.missed:,}."
    )
    return Check("BORROWING_DELAY", "Borrowing", True, text)


def obstacle(case: Case) -> Ask | None:
    """The request that this one is stuck behind: the app's own, else one too large for what its queue has left."""
    passing = (reasons.BLOCKED_BY_OTHERS, reasons.HEARTBEAT, reasons.NO_REASON)
    asking = list(case.app.asking)
    ahead = asking[: asking.index(case.ask)] if case.ask in asking else []
    apps = [*case.app.leaf.active, *case.state.apps.values()]
    blocking = (reasons.QUEUE_MAXIMUM, reasons.CLUSTER_FULL, reasons.FRAGMENTED)
    asks = [(ask, ask.cohort.reason) for app in apps for ask in app.asking if ask.cohort]
    others = [ask for wanted in blocking for ask, reason in asks if reason == wanted]
    return next((ask for ask in (*ahead, *others) if ask.cohort and ask.cohort.reason not in passing), None)


def turn(case: Case) -> Check | None:
    code = case.episode.code
    if code == "HEARTBEAT":
        every = duration(case.state.settings.heartbeat / 1000)
        text = f"No rule stops it. Nodes take work as they report in, every {every}."
        return Check(code, "Its turn", True, text, (case.cluster_setting(RM + "nodemanagers.heartbeat-interval-ms"),))
    if code != "BLOCKED_BY_OTHERS":
        return None
    root = case.state.root.lanes[case.ask.partition.index]
    unbooked = subtract(root.partition.total, root.used)
    if not case.calculator.fits(case.ask.size, unbooked):
        at = case.tightest(unbooked, case.ask.size)
        names = dict.fromkeys(node.reservation.ask.app.row.name for node in case.nodes if node.reservation)
        text = (
            f"Reservations for {listed(names, 3)} hold {case.words(root.reserved, at)}, which Hadoop counts as used. "
            f"That leaves {case.words(unbooked, at)}; it needs {case.words(case.ask.size, at)}."
        )
        return Check(code, "Others’ reservations", True, text, (), unbooked, None, at)
    if (ahead := obstacle(case)) and ahead.cohort:
        whose = "Its own" if ahead.app is case.app else f"{ahead.app.row.name}’s"
        label = reasons.REASONS[ahead.cohort.reason].label
        text = f"{whose} request for {case.size_words(ahead.size)} goes first, and waits on “{label}”."
    elif case.lane.reserved[0]:
        text = f"The queue’s reservations of {case.size_words(case.lane.reserved)} count against its limits."
    else:
        text = REASON_NAMED[code].meaning
    return Check(code, "Its turn", True, text)


def node_queue_length(case: Case) -> Check:
    allocator = case.cluster.masters.opportunistic
    taking = [queue.node for queue in allocator.queues if allocator.takes(queue)]
    text = "Chosen by waiting time, any node is sent it."
    if allocator.by_length:
        length = max((queue.length for queue in allocator.queues), default=0)
        text = f"A node is sent it only while fewer than {length:,} are queued there, as on {len(taking):,} now."
    if taking and case.episode.code == "NO_NODE_QUEUE":
        text += " Its master asks again at its next heartbeat."
    settings = tuple(map(case.cluster_setting, (COMPARATOR, QUEUE_LENGTH)))
    stops = case.episode.code == "NO_NODE_QUEUE"
    return Check("NO_NODE_QUEUE", "A node to send it to", stops, text, settings, None, taking if stops else None)


def node_policy(case: Case) -> Check:
    queues = [queue for queue in case.cluster.runtime.node_queues if queue.node.up]
    taking = [queue.node for queue in queues if queue.admits(case.ask.size)]
    if any(queue.by_resources for queue in queues):
        text, keys = f"A node queues it only if {case.size_words(case.ask.size)} fits beside all that it has", [POLICY]
    else:
        text, keys = f"A node queues at most {case.cluster_setting(QUEUE_LENGTH).value}", [POLICY, QUEUE_LENGTH]
    text += f"; {len(taking):,} of {counted(len(queues), 'node')} would take another."
    stops = case.episode.code == "OPPORTUNISTIC_REFUSED"
    if stops and taking:
        text += " The one that it was sent to did not, or shed it as over the cluster’s limit."
    return Check("OPPORTUNISTIC_REFUSED", "The node’s policy", stops, text, tuple(map(case.cluster_setting, keys)))


def node_queue(case: Case) -> Check | None:
    if case.episode.code != "NODE_QUEUE":
        return None
    node = next(each.node for each in case.app.containers() if each.ask is case.ask and not each.started)
    queue, size = case.cluster.runtime.node_queues[node.index], case.ask.size
    text = (
        f"{node.name} has {case.words(queue.free, 0)} and {case.words(queue.free, 1)} free; it needs "
        f"{case.words(size, 0)} and {case.words(size, 1)}, and is one of "
        f"{len(queue.guaranteed) + len(queue.opportunistic):,} in line there. A node counts vcores too."
    )
    return Check("NODE_QUEUE", "The node’s queue", True, text, (case.cluster_setting(POLICY),))


def processor(case: Case) -> Check:
    """Where no rule, taken alone, accounts for what the placement processor did."""
    code = case.episode.code
    text = REASON_NAMED[code].meaning
    if code != "UNTAGGED":
        text += " It chooses among all nodes, of any partition, and does not see what its own choices use up."
    settings = (HANDLER, RETRY_ATTEMPTS)[: 1 if code == "UNTAGGED" else 2]
    return Check(code, "Placement processor", True, text, tuple(map(case.cluster_setting, settings)))
