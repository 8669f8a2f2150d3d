"""Features that take containers back."""

from tests.hadoop.generator import limits, workload
from tests.hadoop.generator.draft import CS, RM

POLICY = RM + "monitor.capacity.preemption."


def preemption(draft):
    """Early apps spread beyond their guarantees, and hold on for long enough to be worth preempting."""
    if POLICY + "max_wait_before_kill" in draft.properties:
        return
    draft.set(RM + "scheduler.monitor.enable", True)
    draft.set(POLICY + "max_wait_before_kill", draft.pick(0, 1000, 3000, 5000, 15_000))
    draft.maybe(POLICY + "monitoring_interval", 1000, 2000, 5000)
    draft.maybe(POLICY + "total_preemption_per_round", 0.05, 0.3, 1, probability=0.7)
    draft.maybe(POLICY + "natural_termination_factor", 0.5, 1, 1, probability=0.7)
    draft.maybe(POLICY + "max_ignored_over_capacity", 0, 0.05, 0.5)
    draft.maybe(POLICY + "observe_only", True, probability=0.03)
    draft.maybe(POLICY + "conservative-drf", True, probability=0.25)
    draft.vary(["root", *draft.queues], "disable_preemption", True, True, False, probability=draft.pick(0, 0, 0.25))
    if "user-limits" not in draft.features:
        limits.elastic(draft)
    if "master-limits" not in draft.features:
        draft.maybe(CS + "maximum-am-resource-percent", 0.5, probability=0.7)
    for app in draft.apps:
        early = draft.chance(0.4)
        app["submit"] = draft.random.randint(0, 2) if early else draft.random.randint(5, draft.until * 2 // 3)
        for request in app["requests"] if early else ():
            request |= {"count": request["count"] * 2, "duration": draft.pick(30, 60, 500)}


def intra_queue_preemption(draft):
    preemption(draft)
    prefix = POLICY + "intra-queue-preemption."
    draft.set(prefix + "enabled", True)
    draft.maybe(prefix + "preemption-order-policy", "priority_first", "userlimit_first")
    draft.maybe(prefix + "max-allowable-limit", 0.1, 0.5, 1, probability=0.7)
    draft.maybe(prefix + "minimum-threshold", 0.1, 0.9, probability=0.3)
    draft.maybe(prefix + "conservative-drf", False, probability=0.3)
    draft.vary(draft.queues, "intra-queue-preemption.disable_preemption", True, probability=0.1)
    crowded = draft.pick(*draft.apps)["queue"]
    for app in draft.some(draft.apps):
        app["queue"] = crowded
    if draft.chance(0.7):
        limits.app_priorities(draft)
    if "user-weights" not in draft.features:
        draft.vary(draft.leaves, "minimum-user-limit-percent", 10, 25, 50, probability=0.7)


def _block_large_containers(draft):
    """One app spreads small containers over every node, and later ones in other queues reserve for large ones."""
    preemption(draft)
    workload.reservations(draft)
    if draft.chance(0.2):
        return
    first, *others = draft.apps
    memory = sum(draft.total("memory-mb", partition) for partition in ("", *draft.partitions))
    count = int(memory / 1024 * draft.pick(0.6, 0.8, 0.9))
    first |= {"submit": 0, "requests": [{"count": count, "resources": {"memory-mb": 1024, "vcores": 1}}]}
    draft.set(draft.queue_key(first["queue"], "user-limit-factor"), -1)
    draft.set(CS + "per-node-heartbeat.maximum-offswitch-assignments", 3)
    draft.set(POLICY + "total_preemption_per_round", draft.pick(0.3, 1))
    for app in others:
        app["submit"] = draft.random.randint(8, 20)
        for request in draft.some(app["requests"], 0.7):
            request["resources"]["memory-mb"] = draft.pick(3072, 4096, 6144)


def reservation_preemption(draft):
    _block_large_containers(draft)
    draft.set(POLICY + "select_based_on_reserved_containers", True)


def priority_preemption(draft):
    _block_large_containers(draft)
    limits.queue_priorities(draft)
    prefix = CS + "ordering-policy.priority-utilization.underutilized-preemption."
    draft.set(prefix + "enabled", True)
    draft.set(prefix + "reserved-container-delay-ms", draft.pick(0, 1000, 4000))
    draft.maybe(prefix + "allow-move-reservation", True)


def balancing_preemption(draft):
    preemption(draft)
    draft.set(POLICY + "additional_res_balance_based_on_reserved_containers", draft.chance(0.3))
    draft.set(POLICY + "preemption-to-balance-queue-after-satisfied.enabled", True)
    draft.maybe(POLICY + "preemption-to-balance-queue-after-satisfied.max-wait-before-kill", 0, 6000, probability=0.9)


FEATURES = (preemption, intra_queue_preemption, reservation_preemption, priority_preemption, balancing_preemption)
