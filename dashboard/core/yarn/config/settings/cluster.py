"""Settings for the whole cluster: resources, limits, placement and access."""

from typing import Final

from dashboard.core.yarn.config.settings.kinds import (
    ACL,
    CHOICE,
    CS,
    FLAG,
    INTEGER,
    JSON,
    LIST,
    LONG,
    NUMBER,
    RESOURCE,
    RM,
    TEXT,
    USER,
    Setting,
    topic,
)

HIGHEST_PRIORITY: Final = "yarn.cluster.max-application-priority"
MEMORY_CALCULATOR: Final = "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator"
DOMINANT_CALCULATOR: Final = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"

SETTINGS: Final[list[Setting]] = [
    *topic(
        "Resources",
        [
            Setting(
                "yarn.scheduler.maximum-allocation-mb",
                INTEGER,
                "8192",
                "Largest container, MiB",
                "Larger requests are refused.",
            ),
            Setting(
                "yarn.scheduler.maximum-allocation-vcores",
                INTEGER,
                "4",
                "Largest container, vcores",
                "Larger requests are refused.",
            ),
        ],
    ),
    *topic(
        "Resources",
        [
            Setting(
                CS + "legacy-queue-mode.enabled",
                FLAG,
                "true",
                "Legacy queue mode",
                "Turn it off to mix amounts, percentages and weights freely.",
            ),
            Setting(
                CS + "resource-calculator",
                CHOICE,
                MEMORY_CALCULATOR,
                "Resource calculator",
                "Count memory alone, or every resource by its dominant share.",
                (MEMORY_CALCULATOR, DOMINANT_CALCULATOR),
            ),
            Setting(
                "yarn.scheduler.minimum-allocation-mb",
                INTEGER,
                "1024",
                "Smallest container, MiB",
                "Requests round up to a multiple of it.",
            ),
            Setting(
                "yarn.scheduler.minimum-allocation-vcores",
                INTEGER,
                "1",
                "Smallest container, vcores",
                "Requests round up to a multiple of it.",
            ),
            Setting(
                "yarn.resource-types", LIST, "", "Custom resources", "Beyond memory and vcores, such as yarn.io/gpu."
            ),
        ],
        restart=True,
    ),
    *topic(
        "Resources",
        [
            Setting("units", TEXT, "", "Unit", "What one of it is, such as G or Mi."),
            Setting("minimum-allocation", LONG, "0", "Smallest request", "Requests round up to a multiple of it."),
            Setting("maximum-allocation", LONG, "", "Largest request", "Larger requests are refused."),
        ],
        RESOURCE,
        restart=True,
    ),
    *topic(
        "Apps",
        [
            Setting(
                CS + "maximum-applications",
                INTEGER,
                "10000",
                "Apps in the cluster",
                "Running and waiting. Queues split it by capacity.",
            ),
            Setting(
                CS + "global-queue-max-application",
                INTEGER,
                "-1",
                "Apps in each queue",
                "For queues with no limit of their own.",
            ),
            Setting(
                CS + "maximum-am-resource-percent",
                NUMBER,
                "0.1",
                "Share for masters",
                "A fraction of each queue: 0.1 is 10%.",
            ),
            Setting(
                CS + "max-parallel-apps", INTEGER, "2147483647", "Parallel apps in each queue", "Further apps wait."
            ),
            Setting(
                HIGHEST_PRIORITY,
                INTEGER,
                "0",
                "Highest app priority",
                "Higher priorities are cut to it.",
                restart=True,
            ),
        ],
    ),
    *topic(
        "Users",
        [
            Setting(
                CS + "minimum-user-limit-percent",
                NUMBER,
                "100",
                "Each user's least share, %",
                "For queues with no value of their own.",
            ),
            Setting(
                CS + "user-limit-factor", NUMBER, "1", "User limit factor", "For queues with no value of their own."
            ),
            Setting(
                CS + "user.max-parallel-apps",
                INTEGER,
                "2147483647",
                "Parallel apps for each user",
                "Across all queues.",
            ),
        ],
    ),
    *topic(
        "Users",
        [
            Setting("max-parallel-apps", INTEGER, "", "Parallel apps", "This user's, across all queues."),
        ],
        USER,
    ),
    *topic(
        "Placement",
        [
            Setting(
                CS + "mapping-rule-format",
                CHOICE,
                "legacy",
                "Rule format",
                "Use the queue mappings, or the JSON rules.",
                ("legacy", "json"),
            ),
            Setting(
                CS + "queue-mappings",
                LIST,
                "",
                "Queue mappings",
                "Such as u:ana:etl, g:sales:adhoc or u:%user:root.users.%user.",
            ),
            Setting(
                CS + "queue-mappings-override.enable",
                FLAG,
                "false",
                "Mappings override",
                "Map an app even if it names a queue.",
            ),
            Setting(
                CS + "mapping-rule-json", JSON, "", "JSON rules", "Tried in order until one places or rejects the app."
            ),
            Setting(
                "yarn.scheduler.queue-placement-rules",
                LIST,
                "user-group",
                "Placement rules",
                "user-group, app-name, or both.",
            ),
            Setting(
                "yarn.scheduler.queue-placement-rules.app-name", LIST, "", "App name mappings", "Such as nightly:etl."
            ),
            Setting(
                CS + "auto-queue-creation-v2.maximum-queue-depth",
                INTEGER,
                "2",
                "Depth of created queues",
                "Levels that may be created below a listed queue.",
            ),
            Setting(
                CS + "auto-queue-creation-v2.queue-expiration-time",
                LONG,
                "300",
                "Idle queue lifetime, s",
                "A created queue is removed after this long without apps.",
            ),
        ],
    ),
    *topic(
        "Placement",
        [
            Setting(
                RM + "monitor.capacity.queue-management.monitoring-interval",
                LONG,
                "1500",
                "Leaf capacity check, ms",
                "How often QueueManagementDynamicEditPolicy passes an empty created leaf's capacity on.",
                restart=True,
            )
        ],
    ),
    *topic(
        "Access",
        [
            Setting(
                "yarn.acl.enable", FLAG, "false", "Enforce ACLs", "Check each app's user against its queue's ACLs."
            ),
            Setting("yarn.admin.acl", ACL, "*", "Administrators", "Users, a space, then groups."),
        ],
        restart=True,
    ),
    *topic(
        "Partitions",
        [
            Setting(
                "yarn.node-labels.enabled",
                FLAG,
                "false",
                "Node labels",
                "A label on a node group turns them on as well.",
            ),
            Setting(
                RM + "node-labels.am.default-node-label-expression",
                TEXT,
                "",
                "Masters' partition",
                "For apps that name none.",
            ),
            Setting(
                RM + "node-labels.am.allow-non-exclusive-allocation",
                FLAG,
                "false",
                "Masters may borrow",
                "Let masters run in a shared partition that they did not ask for.",
            ),
        ],
        restart=True,
    ),
]
