"""Features that limit or order what queues, users and apps get."""

from tests.hadoop.generator.draft import CS, USERS


def elastic(draft):
    draft.vary(draft.leaves, "user-limit-factor", 2, 4, 10, 100, -1, probability=0.9)


def maximums(draft):
    for (queue, partition), amounts in draft.amounts.items():
        key = draft.queue_key(queue, "maximum-capacity", partition)
        if queue == "root" or draft.chance(0.4):
            continue
        capacity = draft.properties[draft.queue_key(queue, "capacity", partition)]
        if "absolute" in draft.features:
            # A child's maximum may not pass its parent's, so only leaves have one.
            if queue in draft.leaves:
                memory, vcores = (int(amount * draft.pick(1, 1.5, 2)) for amount in amounts or (0, 0))
                most = draft.amounts["root", partition]
                rest = "".join("," + part for part in capacity[1:-1].split(",")[2:])
                draft.set(key, f"[memory={min(memory, most[0])},vcores={min(vcores, most[1])}{rest}]")
        else:
            least = float(capacity) if capacity[-1].isdigit() else 30
            draft.set(key, f"{min(100, least + draft.pick(0, 5, 12.5, 20, 40)):g}")
    elastic(draft)


def user_limits(draft):
    draft.vary(draft.leaves, "minimum-user-limit-percent", 1, 10, 25, 33, 50, probability=0.8)
    draft.vary(draft.leaves, "user-limit-factor", 0.3, 0.5, 1.5, 2, 5, -1)
    draft.maybe(CS + "minimum-user-limit-percent", 20, 50, probability=0.2)
    draft.maybe(CS + "user-limit-factor", 2, 3, probability=0.2)


def user_weights(draft):
    for leaf in draft.leaves:
        draft.set(draft.queue_key(leaf, "minimum-user-limit-percent"), draft.pick(10, 20, 30))
    for user in draft.some(USERS):
        draft.vary(draft.queues, f"user-settings.{user}.weight", 0, 0.5, 0.7, 1.5, 2, 3, probability=0.4)


def master_limits(draft):
    draft.maybe(CS + "maximum-am-resource-percent", 0.05, 0.2, 0.5, 1)
    draft.vary(draft.leaves, "maximum-am-resource-percent", 0, 0.1, 0.3, 0.6, 1)
    for partition in draft.partitions:
        draft.vary(draft.leaves, f"accessible-node-labels.{partition}.maximum-am-resource-percent", 0.2, 0.8)


def max_applications(draft):
    draft.maybe(CS + "maximum-applications", 3, 6, 10, 20)
    draft.maybe(CS + "global-queue-max-application", 1, 2, 4, probability=0.2)
    draft.vary(draft.leaves, "maximum-applications", 0, 1, 2, 3)


def parallel_apps(draft):
    draft.vary(["root", *draft.queues], "max-parallel-apps", 0, 1, 1, 2, 2, 3, probability=0.35)
    draft.maybe(CS + "max-parallel-apps", 2, 4, probability=0.2)
    draft.maybe(CS + "user.max-parallel-apps", 1, 2, 3, probability=0.3)
    for user in USERS:
        draft.maybe(f"{CS}user.{user}.max-parallel-apps", 1, 2, probability=0.2)


def fair(draft):
    draft.vary(draft.leaves, "ordering-policy", "fair", probability=0.8)
    draft.vary(draft.leaves, "ordering-policy.fair.enable-size-based-weight", True, probability=0.3)


def app_priorities(draft):
    draft.set("yarn.cluster.max-application-priority", draft.pick(2, 5, 10))
    draft.vary(draft.leaves, "default-application-priority", 1, 3)
    for app in draft.some(draft.apps, 0.7):
        app["priority"] = draft.random.randint(0, 6)


def queue_priorities(draft):
    draft.vary(draft.parents, "ordering-policy", "priority-utilization", probability=0.8)
    draft.vary(draft.queues, "priority", 1, 2, 5, probability=0.6)


def container_sizes(draft):
    draft.maybe("yarn.scheduler.minimum-allocation-mb", 256, 512, 700, 2048)
    draft.maybe("yarn.scheduler.minimum-allocation-vcores", 2, probability=0.2)
    draft.maybe("yarn.scheduler.maximum-allocation-mb", 4096, 5000, 16_384)
    draft.maybe("yarn.scheduler.maximum-allocation-vcores", 2, 8)
    draft.vary(draft.queues, "maximum-allocation-mb", 2048, 3000, 4096, probability=0.2)
    draft.vary(draft.queues, "maximum-allocation", "memory-mb=3072,vcores=2", probability=0.1)
    for app in draft.some(draft.apps, 0.1):
        app["master"] = {"memory-mb": draft.pick(3500, 9000), "vcores": draft.pick(1, 5)}
    for request in draft.some(draft.requests, 0.2):
        request["resources"] |= {"memory-mb": draft.pick(0, 1, 4500, 7000, 12_000), "vcores": draft.pick(0, 1, 4, 6)}


def heartbeats(draft):
    draft.maybe(CS + "per-node-heartbeat.maximum-offswitch-assignments", 2, 3, 10, 100, probability=0.8)
    draft.maybe(CS + "per-node-heartbeat.maximum-container-assignments", -1, 1, 2, 5)
    draft.maybe(CS + "per-node-heartbeat.multiple-assignments-enabled", False, probability=0.15)
    draft.maybe("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 500, 700, 3000, probability=0.3)


def default_partitions(draft):
    for queue in draft.some(draft.queues, 0.4):
        if draft.access[queue] and queue in draft.leaves:
            draft.set(draft.queue_key(queue, "default-node-label-expression"), draft.pick(*draft.access[queue]))
    draft.maybe("yarn.resourcemanager.node-labels.am.allow-non-exclusive-allocation", True)


FEATURES = (
    elastic,
    maximums,
    user_limits,
    user_weights,
    master_limits,
    max_applications,
    parallel_apps,
    fair,
    app_priorities,
    queue_priorities,
    container_sizes,
    heartbeats,
    default_partitions,
)
