"""Features that decide whether an app gets in, and to which queue."""

import json

from tests.hadoop.generator.draft import CS, USERS, short_name

GROUPS = ("etl", "ml", "dev", "staff")


def _give_groups(draft):
    if not draft.groups:
        draft.groups = {user: draft.random.sample(GROUPS, draft.pick(1, 2, 3)) for user in draft.some(USERS, 0.85)}


def _dynamic_parents(draft):
    return [queue for queue in draft.children if any(key.startswith(f"{CS}{queue}.auto-") for key in draft.properties)]


def _take_leaf(draft):
    """A leaf that turns into a parent with no listed children, and the apps that were headed for it."""
    leaf = draft.pick(*sorted({app["queue"] for app in draft.apps} & set(draft.leaves)) or draft.leaves)
    draft.children[leaf] = None
    draft.properties.pop(draft.queue_key(leaf, "ordering-policy"), None)
    return leaf, [app for app in draft.apps if app["queue"] == leaf]


def _vary_template(draft, template):
    draft.maybe(template + "user-limit-factor", 1, 3)
    draft.maybe(template + "minimum-user-limit-percent", 30, probability=0.2)
    draft.maybe(template + "maximum-am-resource-percent", 0.2, 0.5, probability=0.3)
    draft.maybe(template + "maximum-applications", 1, 2, probability=0.2)
    draft.maybe(template + "ordering-policy", "fair", probability=0.2)


def legacy_auto_queues(draft):
    if len(draft.leaves) < 2:
        return
    parent, apps = _take_leaf(draft)
    draft.set(draft.queue_key(parent, "auto-create-child-queue.enabled"), True)
    draft.vary([parent], "auto-create-child-queue.max-queues", 1, 2, probability=0.2)
    draft.vary([parent], "auto-create-child-queue.fail-on-exceeding-parent-capacity", True, probability=0.2)
    template = draft.queue_key(parent, "leaf-queue-template.")
    if "absolute" in draft.features:
        memory, vcores = draft.amounts[parent, ""] or (0, 0)
        draft.set(template + "capacity", f"[memory={memory // 2},vcores={vcores // 2}]")
    else:
        draft.set(template + "capacity", draft.pick(20, 34, 50, 100))
        draft.maybe(template + "maximum-capacity", 100)
        for partition in draft.some(draft.access[parent]):
            draft.set(f"{template}accessible-node-labels.{partition}.capacity", draft.pick(25, 50))
    _vary_template(draft, template)
    draft.set(CS + "queue-mappings", f"u:%user:{parent}.%user")
    for app in apps + draft.some(draft.apps, 0.3):
        app["queue"] = "default" if draft.chance(0.9) else f"{parent}.{app['user']}"
    if draft.chance(0.7):
        draft.set("yarn.resourcemanager.scheduler.monitor.enable", True)
        policies = (
            "monitor.capacity.ProportionalCapacityPreemptionPolicy",
            "scheduler.capacity.QueueManagementDynamicEditPolicy",
        )[0 if "preemption" in draft.features else 1 :]
        names = (f"org.apache.hadoop.yarn.server.resourcemanager.{policy}" for policy in policies)
        draft.set("yarn.resourcemanager.scheduler.monitor.policies", ",".join(names))


def flexible_auto_queues(draft):
    weighted = [
        parent
        for parent in draft.parents
        if "vectors" in draft.features
        or all(draft.properties[draft.queue_key(child, "capacity")].endswith("w") for child in draft.children[parent])
    ]
    if weighted and draft.chance(0.6):
        parent, apps = draft.pick(*weighted), []
    elif len(draft.leaves) > 1:
        parent, apps = _take_leaf(draft)
    else:
        return
    prefix = draft.queue_key(parent, "auto-queue-creation-v2.")
    draft.set(prefix + "enabled", True)
    draft.maybe(prefix + "max-queues", 2, 3, probability=0.2)
    draft.maybe(prefix + "maximum-queue-depth", 1, 3, probability=0.2)
    draft.maybe(prefix + "template.capacity", "2w", "0.5w", probability=0.3)
    draft.maybe(prefix + "parent-template.capacity", "3w", probability=0.3)
    draft.maybe(prefix + "leaf-template.maximum-capacity", 40, 70, probability=0.3)
    draft.maybe(draft.queue_key(parent, "*.auto-queue-creation-v2.leaf-template.capacity"), "4w", probability=0.3)
    _vary_template(draft, prefix + "leaf-template.")
    for app in apps + draft.some(draft.apps, 0.4):
        app["queue"] = f"{parent}.{draft.pick(app['user'], app['user'], 'new', 'team.one', 'team.two', 'i.j.k')}"


def queue_names(draft):
    for app in draft.some(draft.apps):
        app["queue"] = draft.pick(
            *[short_name(app["queue"])] * 5, "default", "root.missing", draft.pick(*draft.parents)
        )


def shortened_paths(draft):
    """A path that starts below the root finds no queue, so Hadoop creates one for each such app."""
    if not _dynamic_parents(draft):
        flexible_auto_queues(draft)
    for parent in _dynamic_parents(draft):
        for app in draft.some(draft.apps, 0.6):
            if app["queue"].startswith(parent + "."):
                app["queue"] = short_name(parent) + app["queue"].removeprefix(parent)


def stopped_queues(draft):
    draft.vary(draft.queues, "state", "STOPPED", probability=0.2)


def acls(draft):
    _give_groups(draft)
    draft.set("yarn.acl.enable", draft.chance(0.9))
    draft.set(draft.queue_key("root", "acl_submit_applications"), draft.pick(" ", " ", "ann"))
    draft.set(draft.queue_key("root", "acl_administer_queue"), draft.pick(" ", " ", " ", " staff", "*"))
    lists = ("*", "ann,bob", "bob,cy,dee ml", " etl,dev", " ")
    draft.vary(draft.queues, "acl_submit_applications", *lists, probability=0.7)
    draft.vary(draft.queues, "acl_administer_queue", *lists, probability=0.15)
    grants = (
        "[user=ann max_priority=4 default_priority=2] [user=* max_priority=1 default_priority=0]",
        "[user=bob,cy group=etl max_priority=3 default_priority=1][user=ann,bob max_priority=8 default_priority=6]",
        "[group=ml user=dev max_priority=2]",
    )
    draft.vary(draft.leaves, "acl_application_max_priority", *grants, probability=0.3)


def _leave_to_rules(draft):
    _give_groups(draft)
    draft.maybe(CS + "queue-mappings-override.enable", True)
    for app in draft.some(draft.apps, 0.6):
        app["queue"] = "default"


def mappings(draft):
    _leave_to_rules(draft)
    rules = []
    for _ in range(draft.pick(1, 2, 4)):
        leaf, parent = draft.pick(*draft.leaves), draft.pick(*_dynamic_parents(draft) or draft.parents)
        variable = draft.pick("%user", "%primary_group", "%secondary_group")
        fixed = [f"u:{draft.pick(*USERS)}:{leaf}", f"g:{draft.pick(*GROUPS)}:{leaf}", f"u:%user:{leaf}"]
        varying = [f"u:%user:{variable}", f"u:%user:{parent}.{variable}", "u:%user:%primary_group.%user"]
        rules.append(draft.pick(*fixed, *fixed, *varying))
    draft.set(CS + "queue-mappings", ",".join(rules + draft.properties.get(CS + "queue-mappings", "").split()))
    by_name = f"{draft.pick(*draft.apps)['name']}:{draft.pick(*draft.leaves)}"
    draft.maybe("yarn.scheduler.queue-placement-rules.app-name", by_name, probability=0.2)


def json_rules(draft):
    _leave_to_rules(draft)
    draft.set(CS + "mapping-rule-format", "json")
    draft.set(CS + "mapping-rule-json", json.dumps({"rules": [_rule(draft) for _ in range(draft.pick(1, 2, 4))]}))


def _rule(draft):
    kind = draft.pick("user", "user", "group", "application")
    matches = {"user": ("*", "*", *USERS), "group": GROUPS, "application": ("*", "app1", "app2")}[kind]
    by_user = ("user", "primaryGroup", "secondaryGroup", "primaryGroupUser", "secondaryGroupUser", "applicationName")
    policy = draft.pick(
        "specified", "reject", "defaultQueue", "setDefaultQueue", "custom", "custom", "custom", *by_user
    )
    rule = {"type": kind, "matches": draft.pick(*matches), "policy": policy}
    parent = draft.pick(*_dynamic_parents(draft) or draft.parents)
    if policy == "custom":
        rule["customPlacement"] = draft.pick(*draft.leaves, f"{parent}.%primary_group", "%specified")
    elif policy == "setDefaultQueue":
        rule["value"] = draft.pick(*draft.leaves)
    elif policy in by_user and draft.chance(0.7):
        rule["parentQueue"] = parent
    if draft.chance(0.6):
        rule["fallbackResult"] = draft.pick("skip", "skip", "reject", "placeDefault")
    if draft.chance(0.3):
        rule["create"] = draft.chance(0.5)
    return rule


FEATURES = (
    legacy_auto_queues,
    flexible_auto_queues,
    shortened_paths,
    queue_names,
    stopped_queues,
    acls,
    mappings,
    json_rules,
)
