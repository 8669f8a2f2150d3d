"""Settings of one queue. Each key follows `yarn.scheduler.capacity.<path>.`."""

from typing import Final

from dashboard.core.yarn.config.settings.kinds import (
    ACL,
    CAPACITY,
    CHOICE,
    FLAG,
    INTEGER,
    LEAF,
    LIST,
    LONG,
    NUMBER,
    PARENT,
    PARTITION,
    QUEUE,
    QUEUE_USER,
    TEXT,
    Setting,
    topic,
)

V1: Final = "auto-create-child-queue."
V2: Final = "auto-queue-creation-v2."

SETTINGS: Final[list[Setting]] = [
    *topic(
        "Capacity",
        [
            Setting(
                "capacity",
                CAPACITY,
                "0",
                "Guarantee",
                "A percentage of the parent (50), a weight (2w) or a vector ([memory=4096,vcores=4]).",
            ),
            Setting(
                "maximum-capacity",
                CAPACITY,
                "100",
                "Maximum",
                "The most it may hold when it borrows: a percentage or a vector.",
            ),
        ],
        PARTITION,
    ),
    *topic(
        "Capacity",
        [
            Setting(
                "allow-zero-capacity-sum",
                FLAG,
                "false",
                "Allow children of 0%",
                "Their percentages may total 0 in place of 100.",
                applies_to=PARENT,
            ),
            Setting(
                "maximum-allocation-mb", INTEGER, "", "Largest container, MiB", "Inherited, and at most the cluster's."
            ),
            Setting(
                "maximum-allocation-vcores",
                INTEGER,
                "",
                "Largest container, vcores",
                "Inherited, and at most the cluster's.",
            ),
            Setting(
                "maximum-allocation",
                TEXT,
                "",
                "Largest container",
                "For any resource, such as memory-mb=4096,vcores=2. It overrides the two above.",
            ),
        ],
        QUEUE,
    ),
    *topic(
        "Tree",
        [
            Setting("queues", LIST, "", "Children", "The names of the queues below it."),
            Setting(
                "state", CHOICE, "", "State", "A stopped queue takes no new apps. Inherited.", ("RUNNING", "STOPPED")
            ),
        ],
        QUEUE,
    ),
    *topic(
        "Users",
        [
            Setting(
                "minimum-user-limit-percent",
                NUMBER,
                "100",
                "Each user's least share, %",
                "At 25, up to four users split the queue evenly.",
                applies_to=LEAF,
            ),
            Setting(
                "user-limit-factor",
                NUMBER,
                "1",
                "User limit factor",
                "One user may hold this multiple of the guarantee. -1 is no limit.",
                applies_to=LEAF,
            ),
        ],
        QUEUE,
    ),
    *topic(
        "Users",
        [
            Setting("weight", NUMBER, "1", "User weight", "Multiplies this user's limit. Inherited."),
        ],
        QUEUE_USER,
    ),
    *topic(
        "Apps",
        [
            Setting(
                "maximum-am-resource-percent",
                NUMBER,
                "0.1",
                "Share for masters",
                "A fraction of the queue: 0.1 is 10%.",
                applies_to=LEAF,
            ),
        ],
        PARTITION,
    ),
    *topic(
        "Apps",
        [
            Setting(
                "maximum-applications",
                INTEGER,
                "",
                "Most apps",
                "Running and waiting. Further apps are rejected.",
                applies_to=LEAF,
            ),
            Setting("max-parallel-apps", INTEGER, "", "Parallel apps", "Further apps wait."),
            Setting(
                "maximum-application-lifetime",
                LONG,
                "",
                "Longest lifetime, s",
                "Apps are killed this long after submission. Inherited.",
            ),
            Setting(
                "default-application-lifetime",
                LONG,
                "",
                "Default lifetime, s",
                "For apps that ask for none. Inherited.",
            ),
            Setting(
                "default-application-priority",
                INTEGER,
                "0",
                "Default app priority",
                "For apps that ask for none.",
                applies_to=LEAF,
            ),
        ],
        QUEUE,
    ),
    *topic(
        "Order",
        [
            Setting(
                "ordering-policy",
                CHOICE,
                "fifo",
                "Order of apps",
                "By priority and arrival, or the least memory first.",
                ("fifo", "fair", "fifo-for-pending-apps"),
                applies_to=LEAF,
            ),
            Setting(
                "ordering-policy",
                CHOICE,
                "",
                "Order of children",
                "The least used first, or by priority and then use. Inherited.",
                ("utilization", "priority-utilization"),
                applies_to=PARENT,
            ),
            Setting(
                "ordering-policy.fair.enable-size-based-weight",
                FLAG,
                "false",
                "Favour large apps",
                "Under fair ordering, weigh apps by their demand.",
                applies_to=LEAF,
            ),
            Setting(
                "priority",
                INTEGER,
                "0",
                "Queue priority",
                "Higher goes first, if the parent orders by priority-utilization.",
            ),
        ],
        QUEUE,
    ),
    *topic(
        "Partitions",
        [
            Setting(
                "accessible-node-labels", LIST, "", "Partitions it may use", "* for all, a space for none. Inherited."
            ),
            Setting("default-node-label-expression", TEXT, "", "Default partition", "For requests that name none."),
        ],
        QUEUE,
    ),
    *topic(
        "Access",
        [
            Setting(
                "acl_submit_applications",
                ACL,
                "",
                "Who may submit",
                "Users, a space, then groups. Anyone allowed above is allowed here.",
            ),
            Setting("acl_administer_queue", ACL, "", "Who may administer", "They may submit as well."),
            Setting(
                "acl_application_max_priority",
                TEXT,
                "*",
                "Who may have which priority",
                "Entries such as [user=ana group=eng max_priority=2 default_priority=1]. Others may not submit.",
                applies_to=LEAF,
            ),
        ],
        QUEUE,
    ),
    *topic(
        "Preemption",
        [
            Setting(
                "disable_preemption", FLAG, "false", "Never preempt it", "Its containers are not taken back. Inherited."
            ),
            Setting(
                "intra-queue-preemption.disable_preemption",
                FLAG,
                "false",
                "No preemption within it",
                "Between its own users and apps. Inherited.",
            ),
        ],
        QUEUE,
    ),
    *topic(
        "Created queues",
        [
            Setting(
                V2 + "enabled",
                FLAG,
                "false",
                "Create queues on demand",
                "Flexible creation, beside listed children with weights.",
            ),
            Setting(
                V2 + "max-queues",
                INTEGER,
                "1000",
                "Most children",
                "Listed and created, under flexible creation.",
                applies_to=PARENT,
            ),
            Setting(
                V2 + "maximum-queue-depth",
                INTEGER,
                "2",
                "Depth of created queues",
                "Levels that may be created below it.",
                applies_to=PARENT,
            ),
            Setting(
                V2 + "queue-auto-removal.enable",
                FLAG,
                "true",
                "Remove when idle",
                "For a created queue, through its template.",
            ),
            Setting(
                V1 + "enabled",
                FLAG,
                "false",
                "Create leaves on demand (legacy)",
                "Each gets the template's capacity, or 0 once that runs out.",
            ),
            Setting(
                V1 + "max-queues", INTEGER, "1000", "Most created leaves", "Under legacy creation.", applies_to=PARENT
            ),
            Setting(
                V1 + "fail-on-exceeding-parent-capacity",
                FLAG,
                "false",
                "Refuse when full",
                "Create no leaf once the capacity has run out.",
                applies_to=PARENT,
            ),
        ],
        QUEUE,
    ),
]
