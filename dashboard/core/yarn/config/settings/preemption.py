"""Settings for taking containers back."""

from typing import Final

from dashboard.core.yarn.config.settings.kinds import (
    CHOICE,
    CS,
    DOUBLE,
    FLAG,
    LIST,
    LONG,
    NUMBER,
    PREEMPTION,
    RM,
    Setting,
    topic,
)

INTRA: Final = PREEMPTION + "intra-queue-preemption."
BALANCE: Final = PREEMPTION + "preemption-to-balance-queue-after-satisfied."
PRIORITY: Final = CS + "ordering-policy.priority-utilization.underutilized-preemption."
PREEMPTION_POLICY: Final = (
    "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy"
)
_CAPACITY_PACKAGE: Final = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity."
MANAGEMENT_POLICY: Final = _CAPACITY_PACKAGE + "QueueManagementDynamicEditPolicy"
DELETION_POLICY: Final = _CAPACITY_PACKAGE + "AutoCreatedQueueDeletionPolicy"

SETTINGS: Final[list[Setting]] = [
    *topic(
        "Preemption",
        [
            Setting(
                RM + "scheduler.monitor.enable",
                FLAG,
                "false",
                "Preemption",
                "Take containers back from queues that are over their guarantee.",
            ),
            Setting(
                RM + "scheduler.monitor.policies",
                LIST,
                PREEMPTION_POLICY,
                "Monitor policies",
                "The classes that the monitor runs.",
            ),
            Setting(PREEMPTION + "observe_only", FLAG, "false", "Observe only", "Choose containers, but take none."),
            Setting(
                PREEMPTION + "monitoring_interval",
                LONG,
                "3000",
                "Round, ms",
                "How often the policy runs.",
                restart=True,
            ),
            Setting(
                PREEMPTION + "max_wait_before_kill",
                LONG,
                "15000",
                "Grace, ms",
                "From choosing a container to killing it.",
            ),
            Setting(
                PREEMPTION + "total_preemption_per_round",
                NUMBER,
                "0.1",
                "Most in one round",
                "A fraction of the cluster.",
            ),
            Setting(
                PREEMPTION + "max_ignored_over_capacity",
                DOUBLE,
                "0.1",
                "Dead zone",
                "A queue this fraction over its guarantee loses nothing.",
            ),
            Setting(
                PREEMPTION + "natural_termination_factor",
                DOUBLE,
                "0.2",
                "Pace",
                "The fraction of the excess taken each round.",
            ),
            Setting(
                PREEMPTION + "conservative-drf",
                FLAG,
                "false",
                "Stop at the first resource",
                "Stop once any one resource is back in balance.",
            ),
            Setting(
                PREEMPTION + "select_based_on_reserved_containers",
                FLAG,
                "false",
                "Clear reserved nodes",
                "Choose containers that stand in a reservation's way.",
            ),
            Setting(
                PREEMPTION + "additional_res_balance_based_on_reserved_containers",
                FLAG,
                "false",
                "Count reservations as demand",
                "For queues that are over their guarantee.",
            ),
            Setting(
                BALANCE + "enabled",
                FLAG,
                "false",
                "Balance beyond guarantees",
                "Also even out queues that all have their guarantee.",
            ),
            Setting(
                BALANCE + "max-wait-before-kill",
                LONG,
                "300000",
                "Grace when balancing, ms",
                "From choosing a container to killing it.",
            ),
        ],
    ),
    *topic(
        "Preemption within a queue",
        [
            Setting(
                INTRA + "enabled", FLAG, "false", "Preempt within queues", "Between the users and apps of one queue."
            ),
            Setting(
                INTRA + "minimum-threshold",
                NUMBER,
                "0.5",
                "Least use",
                "Only in queues that use this fraction of their guarantee.",
            ),
            Setting(
                INTRA + "max-allowable-limit",
                NUMBER,
                "0.2",
                "Most in one round",
                "A fraction of the queue's guarantee.",
            ),
            Setting(
                INTRA + "preemption-order-policy",
                CHOICE,
                "userlimit_first",
                "What comes first",
                "User limits, or app priorities.",
                ("userlimit_first", "priority_first"),
            ),
            Setting(
                INTRA + "conservative-drf",
                FLAG,
                "true",
                "Stop at the first resource",
                "Stop once any one resource is back in balance.",
            ),
        ],
    ),
    *topic(
        "Preemption by queue priority",
        [
            Setting(
                PRIORITY + "enabled",
                FLAG,
                "false",
                "Preempt by queue priority",
                "Clear a node for a higher queue's reservation.",
            ),
            Setting(
                PRIORITY + "reserved-container-delay-ms",
                LONG,
                "60000",
                "Reservation age, ms",
                "Only for reservations this old.",
            ),
            Setting(
                PRIORITY + "allow-move-reservation",
                FLAG,
                "false",
                "Move reservations",
                "To a node that is easier to clear.",
            ),
        ],
    ),
]
