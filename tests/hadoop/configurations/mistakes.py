"""Random slips and odd spellings. Many are refused; Hadoop decides which."""

from dashboard.core.yarn.config.catalogue import CLUSTER_SETTINGS, key_of
from dashboard.core.yarn.config.rules import JSON_RULES, MAPPINGS, RULE_SETS
from dashboard.core.yarn.config.settings.kinds import CS, PREEMPTION, RM
from dashboard.core.yarn.config.settings.queue import V1, V2
from tests.hadoop.configurations.trees import SETTINGS

CAPACITIES = (
    *(
        "50%",
        "101",
        "-1",
        "-5",
        "0",
        "100",
        "abc",
        "",
        " ",
        " 50 ",
        "\n  50\n",
        "50\n",
        "5e1",
        "50f",
        "+50",
        "50.",
        "5.0.0",
    ),
    *("33,3", "NaN", "2w", "2 w", "2w ", "-1w", "-2w", "10001w", "w", "2W", "1e1w", "[]", "[memory]", "[memory=]"),
    *("[memory=0,vcores=4]", "[vcores=4]", "[memory=1024.0,vcores=1]", "[memory=1.5Gi]", "[memory=4GB,vcores=2]"),
    *("[memory= 2048,vcores=2]", "[ memory=2048 , vcores=2 ]", "[memory=2048, vcores=2] ", "[memory=2048,vcores=2]\n"),
    *(
        "[memory=-5,vcores=1]",
        "[memory=2048,cpu=2]",
        "[memory=2048,vcores=2Ki]",
        "[memory=2048;vcores=2]",
        "memory=2048",
    ),
    *("[memory=50%,vcores=50%]", "[memory=1w,vcores=2w]", "[memory=150%,vcores=1.5]", "[memory=0%,vcores=10%]"),
    *(
        "[memory=99999999,vcores=999]",
        "[memory=1,vcores=999]",
        "[memory=1Ti,vcores=1,vcores=3]",
        "[memory=2048,disk=3Gi]",
    ),
)
NUMBERS = ("", " ", "ten", "1.5", "-1", "0", " 7 ", "1,000", "0x10", "3000000000", "10%", "1e2", "true")
QUEUE_SLIPS = {
    "state": ("RUNNING", "STOPPED", "DRAINING", "running", "STOPPED ", "paused"),
    "ordering-policy": (
        *("fair", "fifo", "FAIR", "utilization", "drf", "fifo-with-partitions"),
        "org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.FairOrderingPolicy",
    ),
    "accessible-node-labels": ("*", " ", "gpu", "gpu, ssd", "other", "x,*"),
    "accessible-node-labels.gpu": ("50",),
    "default-node-label-expression": ("gpu", "other", "gpu&&ssd", " "),
    "maximum-allocation-mb": ("9000", "100000", "512"),
    "maximum-allocation-vcores": ("5", "64"),
    "maximum-allocation": ("memory=64G,vcores=1", "memory-mb=4Gi", "gpu=1,memory=1G", "disk=5", "4096", "vcores=99"),
    "maximum-application-lifetime": ("30",),
    "default-application-lifetime": ("7200",),
    "user-settings.ana.weight": ("2", "-1", "heavy", "5"),
    "allow-zero-capacity-sum": ("true",),
    "acl_application_max_priority": ("[user=ana max_priority=2]", "[user=ana]", "[max_priority=2]", "[who=ana]", "*"),
    "multi-node-sorting.policy": ("default",),
    V1 + "enabled": ("true",),
    V1 + "management-policy": ("none",),
    V2 + "enabled": ("true",),
    V2 + "maximum-queue-depth": NUMBERS,
    "capcity": ("50",),
}
CLUSTER_SLIPS = {
    CS + "resource-calculator": ("", "DominantResourceCalculator", "org.apache.hadoop.yarn.util.resource.Dominant"),
    CS + "legacy-queue-mode.enabled": ("true", "false", "no"),
    CS + "mapping-rule-format": ("JSON", "json", "legacy"),
    CS + "workflow-priority-mappings": ("flow:root.a:2", "flow:2", "flow:root.a:high"),
    CS + "root.ghost.capacity": ("50",),
    CS + "root.ghost.accessible-node-labels.other.capacity": ("50",),
    MAPPINGS: (
        "u:ana",
        "x:ana:root.a",
        "u:ana:ghost",
        "u:ana:root",
        "u:%user:ghost.%user",
        "u:ana:root..a",
        "u::ana:a",
    ),
    JSON_RULES: (
        *("{", "[]", "{}", '{"rules": [{"type": "user"}]}', '{"rules": []} and more'),
        '{"rules": [{"type": "group", "matches": "*", "policy": "user"}]}',
        '{"rules": [{"type": "user", "matches": "*", "policy": "custom"}]}',
        '{"rules": [{"type": "User", "matches": "*", "policy": "user"}]}',
    ),
    RULE_SETS: ("user-group, app-name", "user-group,user-group", "users"),
    RM + "scheduler.monitor.policies": ("preemption",),
    PREEMPTION + "intra-queue-preemption.preemption-order-policy": ("PRIORITY_FIRST", "fair"),
    "yarn.resource-types": ("disk", "vcores", "9lives", "disk,disk", ""),
    "yarn.resource-types.yarn.io/gpu.units": ("G",),
    "yarn.resource-types.disk.type": ("COUNTABLE", "countable"),
    "yarn.scheduler.minimum-allocation-mb": ("0", "100000"),
    "yarn.scheduler.minimum-allocation-vcores": ("0", "8"),
    "yarn.scheduler.maximum-allocation-mb": ("512", "2048"),
}
NUMERIC = [
    key
    for key, setting in CLUSTER_SETTINGS.items()
    if setting.kind in ("integer", "long", "number", "double") and key.startswith((CS, PREEMPTION, "yarn.scheduler."))
]


def slip(draft, properties):
    """Changes one thing."""
    random, pick = draft.random, draft.random.choice
    path, label = pick(draft.leaves + draft.parents), pick(["", "", *draft.labels])
    kind = random.choices(["capacity", "number", "queue", "cluster", "drop", "children"], [6, 2, 4, 2, 1, 1])[0]
    if kind == "capacity":
        written = [key for key in properties if key.endswith("capacity")]
        anywhere = key_of(pick(["capacity", "maximum-capacity"]), path, label)
        properties[pick(written) if written and draft.chance(0.5) else anywhere] = pick(CAPACITIES)
    elif kind == "number":
        properties[pick(NUMERIC) if draft.chance(0.5) else key_of(pick(list(SETTINGS)), path)] = pick(NUMBERS)
    elif kind == "queue":
        suffix = pick(list(QUEUE_SLIPS))
        properties[key_of(suffix, path)] = pick(QUEUE_SLIPS[suffix])
    elif kind == "cluster":
        key = pick(list(CLUSTER_SLIPS))
        properties[key] = pick(CLUSTER_SLIPS[key])
    elif kind == "drop":
        properties.pop(pick(list(properties)))
    else:
        key = key_of("queues", pick(draft.parents))
        listed = properties.get(key, "")
        properties[key] = pick(
            [listed + ",", listed + ", ", listed + ",extra", f"{listed},{listed}", listed + ",x.y", " "]
        )
        if draft.chance(0.1):
            properties[key.removesuffix("queues") + "reservable"] = "true"
