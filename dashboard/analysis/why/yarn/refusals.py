"""The gates that an app, and then each of its requests, must pass before it may so much as wait."""

from collections.abc import Callable

from dashboard.analysis.units import counted
from dashboard.analysis.why.model import Setting
from dashboard.analysis.why.yarn.case import Case, Check, lineage, queue_key
from dashboard.analysis.why.yarn.limits import FACTOR, USER_PERCENT
from dashboard.analysis.why.yarn.nodes import HANDLER
from dashboard.core.yarn import requests
from dashboard.core.yarn.config.catalogue import LABELS, RESOURCE_TYPES
from dashboard.core.yarn.config.priorities import PRIORITY_ACL, priority_in
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.scenario.wording import listed, suggestion

MOST_APPS = "maximum-applications"
SUBMIT_ACL = "acl_submit_applications"
OVERRIDE = CS + "queue-mappings-override.enable"

Refusal = tuple[str, tuple[Setting, ...], str]  # The arithmetic, the settings, and the variant of Hadoop's phrase.


def _rule(case: Case) -> Refusal:
    text = f"The rules reject {case.spec.user}’s app for {case.spec.queue}, or name a queue that cannot take it."
    keys = dict.fromkeys(rule.key for rule in case.configuration.rules)
    return text, tuple(Setting(key, case.yarn.properties.get(key, "")) for key in keys), ""


def undeclared(case: Case) -> list[str]:
    return [name for name, amount in case.request.resources.items() if amount and name not in case.resources]


def _form(case: Case) -> Refusal:
    if names := undeclared(case):
        return f"It asks for {listed(names)}, which is not declared.", (case.cluster_setting(RESOURCE_TYPES),), ""
    text = "It is opportunistic and has tags or a constraint, which the scheduler takes only for guaranteed containers."
    return text, (case.cluster_setting(HANDLER),), "execution"


def oversized(case: Case) -> list[int]:
    """The resources of which it asks for more than the maximum allocation."""
    most = case.state.amounts(requests.maximum_allocation(case.state, case.queue))
    return [at for at, asked in enumerate(case.state.amounts(case.asked)) if asked > most[at]]


def allocation_keys(case: Case, at: int) -> list[str]:
    """Those that cap one resource of a container in its queue: any that queues set, then the cluster's."""
    suffixes = ["maximum-allocation", *(["maximum-allocation-mb"], ["maximum-allocation-vcores"], [])[min(at, 2)]]
    keys = [queue_key(suffix, queue) for queue in (lineage(case.queue) if case.queue else ()) for suffix in suffixes]
    whole = f"yarn.scheduler.{suffixes[1]}" if at < 2 else f"{RESOURCE_TYPES}.{case.resources[at]}.maximum-allocation"
    return [*(key for key in keys if case.yarn.properties.get(key)), whole]


def _size(case: Case) -> Refusal:
    most, at = requests.maximum_allocation(case.state, case.queue), next(iter(oversized(case)), 0)
    text = f"It asks for {case.words(case.asked, at)}; the largest container allowed is {case.words(most, at)}"
    allowed = (case.queue if case.queue and case.queue.is_leaf else case.configuration).maximum_allocation[at]
    if case.state.amounts(most)[at] < allowed:
        return f"{text}, which is all that the largest node has.", (), ""
    key = allocation_keys(case, at)[0]
    given = case.yarn.properties.get(key)
    return f"{text}.", (Setting(key, given or str(allowed), not given),), ""


def label_of(case: Case) -> str:
    if not case.episode.refused:
        return case.ask.partition.name
    if case.is_master:
        return requests.master_label(case.state, case.spec, case.queue)
    return case.request.partition or case.spec.partition or (case.queue and case.queue.default_partition) or ""


def _partition(case: Case) -> Refusal:
    label = label_of(case)
    if label not in case.state.partition_named or case.queue is None:
        return f"It asks for the partition {label}, which the cluster does not have.", (), "unknown"
    access = sorted(case.queue.accessible_partitions)
    allowed = listed(access) or "only the default"
    text = f"It asks for the partition {label}; queue {case.name_of(case.queue)} may use {allowed}."
    return text, (case.setting(LABELS, case.queue, ",".join(access)),), "" if case.episode.refused else "waits"


def lacks_priority(case: Case) -> bool:
    spec = case.spec
    groups = case.yarn.groups.get(spec.user, ())
    return priority_in(case.configuration, case.queue, spec.user, groups, spec.priority) is None


def _access(case: Case) -> Refusal:
    groups = case.yarn.groups.get(case.spec.user, ())
    if case.queue and lacks_priority(case):
        wanted = "a default priority" if case.spec.priority is None else f"priority {case.spec.priority}"
        setting = case.setting(PRIORITY_ACL, case.queue, "*")
        return f"The priority ACL of {case.row.queue} does not give {case.spec.user} {wanted}.", (setting,), "priority"
    text = f"No ACL from {case.row.queue} up to root names {case.spec.user}"
    text += f", or the groups {listed(groups)}." if groups else ", who is in no group."
    keys = [queue_key(SUBMIT_ACL, queue) for queue in lineage(case.queue or case.configuration.root)]
    return text, tuple(Setting(key, case.yarn.properties[key]) for key in keys if key in case.yarn.properties), ""


def _queue(case: Case) -> Refusal:
    name, configuration = case.row.queue, case.configuration
    if configuration.is_ambiguous(name):
        paths = listed(queue.path for queue in configuration.short_names[name])
        return f"Several queues are called {name}: {paths}.", (), "ambiguous"
    if case.queue and not case.queue.is_leaf:
        return f"{name} is a parent, and only leaves take apps.", (case.setting("queues", case.queue, ""),), "parent"
    parent = configuration.find(name.rpartition(".")[0])
    if parent and parent.template:
        return f"Only a placement rule may put an app in a queue below {parent.path}.", (), "managed"
    leaves = [path for path, queue in configuration.queues.items() if queue.is_leaf]
    return f"There is no queue {name}, and none can be created.{suggestion(name, leaves)}", (), ""


def stopped_queues(case: Case) -> list[Setting]:
    queues = lineage(case.queue) if case.queue else []
    return [case.setting("state", queue, "STOPPED") for queue in queues if queue.state == "STOPPED"]


def _state(case: Case) -> Refusal:
    return f"{case.row.queue} is stopped, or is below a queue that is.", tuple(stopped_queues(case)), ""


def apps_held(case: Case) -> tuple[int, int]:
    """By the queue, and by the user in it."""
    apps = [app for app in case.state.apps.values() if app.row.queue == case.row.queue]
    return len(apps), sum(app.spec.user == case.spec.user for app in apps)


def is_cluster_crowded(case: Case) -> bool:
    return case.queue is None or len(case.state.apps) >= case.state.settings.most_apps


def _count(case: Case) -> Refusal:
    whole, queue = case.cluster_setting(CS + MOST_APPS), case.queue
    if queue is None or is_cluster_crowded(case):
        return f"The cluster has {counted(len(case.state.apps), 'app')}; the limit is {whole.value}.", (whole,), ""
    (apps, own), most = apps_held(case), queue.max_applications
    setting = case.setting(MOST_APPS, queue, most)
    if apps >= most:
        sums = "" if queue.own_max_applications >= 0 else f", its share of the cluster’s {whole.value}"
        return f"Queue {case.name_of(queue)} has {counted(apps, 'app')}; the limit is {most:,}{sums}.", (setting,), ""
    text = (
        f"User {case.spec.user} has {counted(own, 'app')} here; the limit is {queue.max_applications_per_user:,} = "
        f"{most:,} × {queue.user_limit_percent:.4g}% × factor {queue.user_limit_factor:.4g}, rounded down."
    )
    return text, (setting, case.setting(USER_PERCENT, queue, 100), case.setting(FACTOR, queue, 1)), ""


def _handler(case: Case) -> Refusal:
    return "It has tags or a constraint, and no handler takes those.", (case.cluster_setting(HANDLER),), ""


# In Hadoop's order: each gate's name, and why it refuses.
GATES: dict[str, tuple[str, Callable[[Case], Refusal]]] = {
    "PLACEMENT_RULE": ("Placement rules", _rule),
    "CONSTRAINTS_DISABLED": ("Constraint handler", _handler),
    "INVALID_REQUEST": ("A valid request", _form),
    "MAXIMUM_ALLOCATION": ("Largest container", _size),
    "INVALID_PARTITION": ("Partition access", _partition),
    "ACCESS_DENIED": ("Who may submit", _access),
    "UNKNOWN_QUEUE": ("A leaf queue", _queue),
    "QUEUE_STOPPED": ("Queue state", _state),
    "MAX_APPLICATIONS": ("Number of apps", _count),
}


def gates(case: Case) -> list[Check]:
    """Those that it passed, then the one that refused it. Hadoop looks no further."""
    code = case.episode.code
    passed = [each for each in list(GATES)[: list(GATES).index(code)] if each != "CONSTRAINTS_DISABLED"]
    if not case.is_master or not case.configuration.rules:
        passed = [each for each in passed if each != "PLACEMENT_RULE"]
    if code == "MAX_APPLICATIONS" and is_cluster_crowded(case):  # That comes before the queue is looked at.
        passed = [each for each in passed if each not in ("UNKNOWN_QUEUE", "QUEUE_STOPPED")]
    rule, refuse = GATES[code]
    text, settings, variant = refuse(case)
    at = next(iter(oversized(case)), 0) if code == "MAXIMUM_ALLOCATION" else 0
    refusal = Check(code, rule, True, text, settings, resource=at, variant=variant)
    return [*(Check(each, GATES[each][0], False, "") for each in passed), refusal]
