"""For each gate at which YARN refuses an app or a request, the changes that would open it."""

import math
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

from dashboard.analysis.why.model import Lever
from dashboard.analysis.why.yarn import refusals, work
from dashboard.analysis.why.yarn.case import Case, lineage, queue_key
from dashboard.analysis.why.yarn.nodes import HANDLER
from dashboard.core.yarn import requests
from dashboard.core.yarn.config.catalogue import LABELS
from dashboard.core.yarn.config.priorities import PRIORITY_ACL
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.nodes import largest_node
from dashboard.core.yarn.resources import from_vector, most, within
from dashboard.edits.changes import property_change, property_changes
from dashboard.edits.fixes import declare_resources, grant_partition
from dashboard.scenario.wording import counted, listed

Levers = Iterator[Lever]


def set_to(title: str, key: str, value: object) -> Lever:
    return Lever(key, title, [property_change(key, value)])


def another_queue(case: Case, push: int) -> Levers:
    """The running leaf whose name is most like the one that it gave, of those with a guarantee."""
    queues = case.configuration.queues.values()
    leaves = [each.path for each in queues if each.is_leaf and not each.stopped and not each.is_dynamic]
    leaves = [path for path in leaves if path not in (case.row.queue, case.spec.queue)]
    leaves = [path for path in leaves if any(case.configuration.queues[path].shares[""].guaranteed)] or leaves
    if leaves:
        wanted = case.row.queue.removeprefix("root.")[:200]
        nearest = max(leaves, key=lambda path: SequenceMatcher(None, wanted, path.removeprefix("root.")).ratio())
        yield from work.rewrite(case, f"Submit it to {nearest}", of_app=True, queue=nearest)


def _placement(case: Case, push: int) -> Levers:
    if case.configuration.rules and case.configuration.flag(refusals.OVERRIDE):
        yield set_to("Let an app that names a queue bypass the placement rules", refusals.OVERRIDE, "false")
    yield from another_queue(case, push)


def _access(case: Case, push: int) -> Levers:
    queue = case.queue or case.configuration.find(case.row.queue.rpartition(".")[0])
    if queue and refusals.lacks_priority(case):
        yield set_to(f"Let anyone have any priority in {queue.name}", queue_key(PRIORITY_ACL, queue), "*")
    elif queue:
        queue = next(each for each in lineage(queue) if not each.is_dynamic)
        key = queue_key(refusals.SUBMIT_ACL, queue)
        users, _, groups = case.yarn.properties.get(key, "").partition(" ")
        value = f"{','.join(filter(None, [users, case.spec.user]))} {groups}".rstrip()
        yield set_to(f"Let {case.spec.user} submit to {case.name_of(queue)}", key, value)
    else:
        yield from another_queue(case, push)


def _start(case: Case, push: int) -> Levers:
    changes = [property_change(setting.key, "RUNNING") for setting in refusals.stopped_queues(case)]
    yield Lever("start", f"Start {case.row.queue}", changes)
    yield from another_queue(case, push)


def _more_apps(case: Case, push: int) -> Levers:
    queue = case.queue
    if queue is None or refusals.is_cluster_crowded(case):
        count = len(case.state.apps) + push
        yield set_to(f"Let the cluster have {counted(count, 'app')}", CS + refusals.MOST_APPS, count)
        return
    apps, own = refusals.apps_held(case)
    part = 1 if queue.user_limit_factor == -1 else min(1, queue.user_limit_percent / 100 * queue.user_limit_factor)
    count = max(apps + push, queue.max_applications + 1, math.ceil((own + push) / part) if part > 0 else 0)
    yield set_to(f"Let {case.name_of(queue)} have {counted(count, 'app')}", queue_key(refusals.MOST_APPS, queue), count)


def _larger_containers(case: Case, push: int) -> Levers:
    asked, allowed = case.state.amounts(case.asked), (case.queue or case.configuration).maximum_allocation
    changes, words = {}, []
    for at in (at for at in refusals.oversized(case) if asked[at] > allowed[at]):
        *own, whole = refusals.allocation_keys(case, at)
        words.append(case.words(case.asked, at))
        if asked[at] > case.configuration.maximum_allocation[at]:
            changes[whole] = str(asked[at])
        for key in own[:1]:
            larger = case.state.amounts(most(from_vector(allowed), case.asked))
            vector = ",".join(f"{name}={amount}" for name, amount in zip(case.resources, larger, strict=True))
            changes[key] = vector if key.endswith("allocation") else str(asked[at])
    if changes:
        made = [property_change(key, value) for key, value in changes.items()]
        yield Lever("allocation", f"Allow containers of {' and '.join(words)}", made)
    yield from work.shrink(case, requests.maximum_allocation(case.state, case.queue))
    if not changes and not within(case.asked, largest_node(case.state.partitions)):
        yield from work.larger_node(case, case.asked, refusals.label_of(case))


def _partition(case: Case, push: int) -> Levers:
    label = refusals.label_of(case)
    if case.queue and label in case.state.partition_named:
        changes = property_changes(case.scenario, grant_partition(case.scenario, case.queue.path, label))
        # A list that is only a space names nothing, and an unset one is inherited.
        blank = [queue_key(LABELS, each) for each in lineage(case.queue) if not each.accessible_partitions]
        changes += [property_change(key, label) for key in blank if key not in {each.place[-1] for each in changes}]
        yield Lever("grant", f"Let {case.name_of(case.queue)} use the {label} partition", changes)
    yield from work.default_partition(case)


def _valid_request(case: Case, push: int) -> Levers:
    if not (names := refusals.undeclared(case)):
        yield from work.rewrite(case, "Ask for guaranteed containers", execution="GUARANTEED")
        return
    if any(name in group.resources for group in case.yarn.nodes for name in names):
        yield Lever(
            "declare", f"Declare {listed(names)}", property_changes(case.scenario, declare_resources(case.scenario))
        )
    rest = {name: amount for name, amount in case.request.resources.items() if name not in names}
    yield from work.resize(case, f"Do not ask for {listed(names)}", rest)


def _handler(case: Case, push: int) -> Levers:
    yield set_to("Let the scheduler place constrained requests", HANDLER, "scheduler")
    yield from work.rewrite(case, "Drop its tags and constraint", tags=(), constraint=None)


LEVERS: dict[str, Callable[[Case, int], Levers]] = {
    "PLACEMENT_RULE": _placement,
    "UNKNOWN_QUEUE": _placement,
    "ACCESS_DENIED": _access,
    "QUEUE_STOPPED": _start,
    "MAX_APPLICATIONS": _more_apps,
    "MAXIMUM_ALLOCATION": _larger_containers,
    "INVALID_PARTITION": _partition,
    "INVALID_REQUEST": _valid_request,
    "CONSTRAINTS_DISABLED": _handler,
}
