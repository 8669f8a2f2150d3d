"""Features that decide which node a container may have."""

from tests.hadoop.generator.draft import CS, RM

TAGS = ("hbase", "spark", "zk")
HANDLER = RM + "placement-constraints.handler"


def locality(draft):
    draft.maybe(CS + "node-locality-delay", -1, 0, 2, 5)
    draft.maybe(CS + "rack-locality-additional-delay", 0, 1, 4)
    draft.maybe(CS + "rack-locality-full-reset", False, probability=0.3)
    for request in draft.some(draft.requests, 0.7):
        if draft.chance(0.75):
            request["hosts"] = draft.random.sample([*draft.hosts, "elsewhere"], draft.pick(1, 1, 2))
        if "hosts" not in request or draft.chance(0.2):
            request["racks"] = draft.random.sample(["rack-1", "rack-2", "rack-3"], draft.pick(1, 1, 2))
        request["relax_locality"] = draft.chance(0.75)


def _single(draft):
    scope = draft.pick("node", "node", "rack", "NODE")
    tags = ",".join(
        draft.pick("", "", "", "all/", "not-self/", "self/") + tag
        for tag in draft.random.sample(TAGS, draft.pick(1, 1, 2))
    )
    if draft.chance(0.3):
        least = draft.pick(0, 0, 0, 1)
        return f"cardinality,{scope},{tags},{least},{least + draft.pick(0, 1, 2, 4)}"
    return f"{draft.pick('notin', 'notin', 'in')},{scope},{tags}"


def _constraint(draft, depth=0):
    if depth < 2 and draft.chance(0.2):
        return f"{draft.pick('and', 'or', 'AND')}({_constraint(draft, depth + 1)}:{_constraint(draft, depth + 1)})"
    return _single(draft)


def _constrain(draft, share):
    for request in draft.some(draft.requests, share):
        request["count"] = min(request["count"], draft.pick(3, 8, 40))
        if draft.chance(0.85):
            request["tags"] = draft.random.sample(TAGS, draft.pick(1, 1, 2))
        if "tags" not in request or draft.chance(0.8):
            request["constraint"] = _constraint(draft)


def constraints(draft):
    draft.set(HANDLER, "scheduler")
    _constrain(draft, 0.6)


def processor(draft):
    draft.set(HANDLER, "placement-processor")
    draft.maybe(RM + "placement-constraints.retry-attempts", 1, 2, 5)
    draft.maybe(RM + "placement-constraints.algorithm.iterator", "POPULAR_TAGS", probability=0.3)
    _constrain(draft, 0.6)


def constraints_off(draft):
    _constrain(draft, 0.2)


def attributes(draft):
    draft.properties.setdefault(HANDLER, "scheduler")
    for group in draft.nodes:
        group["attributes"] = {name: draft.pick("1", "2") for name in draft.some(["java", "nm.yarn.io/os"], 0.7)}

    def test():
        return f"{draft.pick('java', 'rm.yarn.io/java', 'nm.yarn.io/os')}{draft.pick('=', '!=')}{draft.pick(1, 2)}"

    for request in draft.some(draft.requests, 0.4):
        request["constraint"] = draft.pick(test(), test(), f"or({test()}:{test()})", f"and({test()}:{_single(draft)})")


def opportunistic(draft):
    """Not among FEATURES: on more than one node Hadoop picks at random, so it has suites of its own."""
    draft.set(RM + "opportunistic-container-allocation.enabled", draft.chance(0.95))
    draft.maybe(
        "yarn.nodemanager.opportunistic-containers-queue-policy", "BY_RESOURCES", "BY_RESOURCES", "BY_QUEUE_LEN"
    )
    draft.maybe("yarn.nodemanager.opportunistic-containers-max-queue-length", 0, 1, 2, 5, 10, 50, probability=0.95)
    draft.maybe(RM + "nm-container-queuing.load-comparator", "QUEUE_WAIT_TIME", probability=0.6)
    draft.maybe(RM + "nm-container-queuing.min-queue-length", 1, 3, probability=0.2)
    for request in draft.some(draft.requests, 0.55):
        request["execution"] = "OPPORTUNISTIC"
    draft.features.add("opportunistic")


FEATURES = (locality, constraints, processor, constraints_off, attributes)
