"""The cluster-wide settings that the scheduler consults as it runs, read once."""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.yarn.config.model import Configuration
from dashboard.core.yarn.config.settings.kinds import CS, RM

PROCESSOR: Final = "placement-processor"
SCHEDULER: Final = "scheduler"


@final
class Settings:
    def __init__(self, configuration: Configuration) -> None:
        flag, integer, text = configuration.flag, configuration.integer, configuration.text
        self.heartbeat: Final[i64] = max(1, integer(RM + "nodemanagers.heartbeat-interval-ms"))
        self.asynchronous: Final = flag(CS + "schedule-asynchronously.enable")
        sweep = max(1, integer(CS + "schedule-asynchronously.scheduling-interval-ms"))
        self.sweeps: Final[i64] = max(1, self.heartbeat // sweep) if self.asynchronous else 1  # In one heartbeat.

        per_heartbeat = CS + "per-node-heartbeat."
        several = flag(per_heartbeat + "multiple-assignments-enabled") and not self.asynchronous
        self.most_assignments: Final[i64] = integer(per_heartbeat + "maximum-container-assignments") if several else 1
        self.most_off_switch: Final[i64] = max(1, integer(per_heartbeat + "maximum-offswitch-assignments"))
        self.trade_reservations: Final = flag(CS + "reservations-continue-look-all-nodes")

        self.node_delay: Final[i64] = integer(CS + "node-locality-delay")
        self.rack_delay: Final[i64] = integer(CS + "rack-locality-additional-delay")
        self.rack_resets_delay: Final = flag(CS + "rack-locality-full-reset")

        self.masters_borrow: Final = flag(RM + "node-labels.am.allow-non-exclusive-allocation")
        self.master_partition: Final = text(RM + "node-labels.am.default-node-label-expression")
        self.handler: Final = text(RM + "placement-constraints.handler")
        self.opportunistic: Final = flag(RM + "opportunistic-container-allocation.enabled")
        self.most_apps: Final = integer(CS + "maximum-applications")
        # Before 3.5, a SchedulingRequest's containers stay in the pending totals once they are allocated.
        self.pending_leaks: Final = configuration.hadoop == "3.4.3"
        # From 3.5 on, a request meets the queue's headroom before it is matched with the node.
        self.node_checked_first: Final = configuration.hadoop == "3.4.3"
