"""Settings for how containers reach nodes."""

from typing import Final

from dashboard.core.yarn.config.settings.kinds import CHOICE, CS, FLAG, INTEGER, LONG, NM, NUMBER, RM, Setting, topic

CONSTRAINTS: Final = RM + "placement-constraints."
RETRY_ATTEMPTS: Final = CONSTRAINTS + "retry-attempts"
QUEUING: Final = RM + "nm-container-queuing."

SETTINGS: Final[list[Setting]] = [
    *topic(
        "Heartbeats",
        [
            Setting(
                CS + "per-node-heartbeat.multiple-assignments-enabled",
                FLAG,
                "true",
                "Several containers a heartbeat",
                "Off, a node takes one each time it reports in.",
            ),
            Setting(
                CS + "per-node-heartbeat.maximum-container-assignments",
                INTEGER,
                "100",
                "Containers a heartbeat",
                "-1 is no limit.",
            ),
            Setting(
                CS + "per-node-heartbeat.maximum-offswitch-assignments",
                INTEGER,
                "1",
                "Non-local containers a heartbeat",
                "Requests that name no host or rack count as non-local.",
            ),
            Setting(
                CS + "reservations-continue-look-all-nodes",
                FLAG,
                "true",
                "Look past reservations",
                "An app may trade a reservation for room on another node.",
            ),
            Setting(
                CS + "schedule-asynchronously.enable",
                FLAG,
                "false",
                "Schedule asynchronously",
                "Sweep the nodes without waiting for heartbeats. On by default from 3.5.0.",
                restart=True,
            ),
            Setting(
                CS + "schedule-asynchronously.scheduling-interval-ms",
                LONG,
                "5",
                "Pause between sweeps, ms",
                "For asynchronous scheduling.",
                restart=True,
            ),
        ],
    ),
    *topic(
        "Heartbeats",
        [
            Setting(
                RM + "nodemanagers.heartbeat-interval-ms",
                LONG,
                "1000",
                "Heartbeat, ms",
                "How often each node reports in.",
            ),
        ],
        restart=True,
    ),
    *topic(
        "Locality",
        [
            Setting(
                CS + "node-locality-delay",
                INTEGER,
                "40",
                "Wait for the host",
                "Chances passed up before the host's rack will do.",
            ),
            Setting(
                CS + "rack-locality-additional-delay",
                INTEGER,
                "-1",
                "Wait for the rack",
                "Further chances passed up before any node will do. -1 works it out from the request.",
            ),
            Setting(
                CS + "rack-locality-full-reset",
                FLAG,
                "true",
                "Wait again after a rack",
                "Restart the count after each rack-local container.",
            ),
        ],
    ),
    *topic(
        "Constraints",
        [
            Setting(
                CONSTRAINTS + "handler",
                CHOICE,
                "disabled",
                "Constraint handler",
                "The processor rejects what it cannot place; the scheduler lets it wait.",
                ("disabled", "placement-processor", "scheduler"),
            ),
            Setting(
                RETRY_ATTEMPTS,
                INTEGER,
                "3",
                "Placement attempts",
                "In all, before the processor rejects a request.",
            ),
            Setting(
                CONSTRAINTS + "algorithm.iterator",
                CHOICE,
                "SERIAL",
                "Placement order",
                "As asked, or the commonest tag first.",
                ("SERIAL", "POPULAR_TAGS"),
            ),
        ],
        restart=True,
    ),
    *topic(
        "Opportunistic",
        [
            Setting(
                RM + "opportunistic-container-allocation.enabled",
                FLAG,
                "false",
                "Opportunistic containers",
                "They queue on nodes, and give way to guaranteed ones.",
            ),
            Setting(
                NM + "opportunistic-containers-queue-policy",
                CHOICE,
                "BY_QUEUE_LEN",
                "Node queue policy",
                "Admit by the queue's length, or by the node's resources.",
                ("BY_QUEUE_LEN", "BY_RESOURCES"),
            ),
            Setting(
                NM + "opportunistic-containers-max-queue-length",
                INTEGER,
                "0",
                "Node queue length",
                "Under BY_QUEUE_LEN, 0 refuses them all.",
            ),
            Setting(
                QUEUING + "load-comparator",
                CHOICE,
                "QUEUE_LENGTH",
                "Nodes are chosen by",
                "By length, a node is sent only what its queue can hold: under BY_RESOURCES, nothing.",
                ("QUEUE_LENGTH", "QUEUE_WAIT_TIME"),
            ),
            Setting(QUEUING + "queue-limit-stdev", NUMBER, "1", "Shed above", "Deviations over the mean queue length."),
            Setting(
                QUEUING + "min-queue-length", INTEGER, "5", "Never shed below", "A queue this short is left alone."
            ),
            Setting(QUEUING + "max-queue-length", INTEGER, "15", "Always shed above", "No queue stays longer."),
            Setting(
                RM + "opportunistic-container-allocation.nodes-used",
                INTEGER,
                "10",
                "Nodes to choose from",
                "Those with the shortest queues.",
            ),
            Setting(
                RM + "opportunistic.max.container-allocation.per.am.heartbeat",
                INTEGER,
                "-1",
                "Containers for each app heartbeat",
                "-1 is no limit.",
            ),
        ],
        restart=True,
    ),
]
