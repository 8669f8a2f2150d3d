"""A YARN request's path through the rules, in the order that the ledger's reasons follow."""

from dashboard.analysis.why.model import REASON_NAMED, Funnel, Phrase, Stage, Verdict
from dashboard.analysis.why.phrases import HADOOP
from dashboard.analysis.why.yarn import limits, nodes, refusals
from dashboard.analysis.why.yarn.case import Case, Check

BY_PROCESSOR = ("COULD_NOT_PLACE_ON_NODE", "COULD_NOT_SCHEDULE_ON_NODE")


def checks_of(case: Case) -> list[Check]:
    code = case.episode.code
    if code in refusals.GATES:
        return [nodes.cluster(case), *refusals.gates(case)]
    if not case.is_alive:  # It ended in the heartbeat in which this was refused.
        return [nodes.cluster(case), Check(code, REASON_NAMED[code].label, True, REASON_NAMED[code].meaning)]
    if code == "UNTAGGED":
        return [nodes.cluster(case), nodes.processor(case)]
    found: list[Check | None] = [nodes.cluster(case)]
    if case.ask.opportunistic:
        found += [nodes.node_queue_length(case), nodes.node_policy(case), nodes.node_queue(case)]
    elif code == "NODE_QUEUE":  # The scheduler has placed it already.
        found.append(nodes.node_queue(case))
    else:
        found += _guaranteed(case)
    return [check for check in found if check]


def _guaranteed(case: Case) -> list[Check | None]:
    code = case.episode.code
    first = [nodes.partition(case) if case.yarn.partitions else None]
    sized = nodes.node_size(case)
    allowed = [limits.queue_maximum(case), limits.user_limit(case)]
    room = [nodes.free_room(case), nodes.room_on_one_node(case), nodes.reservations(case), nodes.preferences(case)]
    if code in BY_PROCESSOR:  # It finds a node first, and only then asks the scheduler.
        path = [*first, sized, *room, *allowed]
        if code == "COULD_NOT_PLACE_ON_NODE":
            path = [*first, sized, *(check for check in room if check and check.code != "NODE_RESERVED")]
        return path if any(check and check.stops for check in path) else [*path, nodes.processor(case)]
    if case.is_master or not case.app.active:
        first += [limits.parallel_apps(case), limits.masters(case), limits.user_masters(case)]
    return [*first, sized, *allowed, *room, nodes.borrowing(case), nodes.turn(case)]


def binding(case: Case, checks: list[Check]) -> Check:
    """The rule behind the ledger's reason. The processor's two rejections each stand for whichever rule failed."""
    named = [check for check in checks if check.code == case.episode.code]
    return next(iter(named or [check for check in checks if check.stops]), checks[-1])


def explain(case: Case) -> tuple[Funnel, Phrase | None]:
    checks = checks_of(case)
    binds = binding(case, checks)
    at = binds.resource
    whole = left = case.state.amounts(case.state.total)[at]
    surviving = {node for node in case.state.nodes if node.up}
    stages = []
    for check in checks:
        # A routine wait has no cause, even if the next container would meet a limit.
        stops = check is binds or (check.stops and case.episode.code != "HEARTBEAT")
        verdict: Verdict = "binds" if check is binds else "also binds" if stops else "passes"
        alone = (0 if stops else left) if check.room is None else max(0, case.state.amounts(check.room)[at])
        left = min(left, alone)
        surviving = set() if stops else surviving if check.nodes is None else surviving.intersection(check.nodes)
        stage = (check.rule, check.code, verdict, len(surviving), left, min(alone, whole))
        stages.append(Stage(*stage, check.arithmetic, check.settings))
    size = case.asked if case.episode.code in refusals.GATES or not case.is_alive else case.ask.size
    phrase = HADOOP.get(f"{case.episode.code}/{binds.variant}") or HADOOP.get(case.episode.code)
    return Funnel(case.resources[at], case.state.amounts(size)[at], stages), phrase
