"""The preemption settings, read once."""

from typing import Final, final

from dashboard.core.yarn.config.model import Configuration
from dashboard.core.yarn.config.settings.kinds import PREEMPTION
from dashboard.core.yarn.config.settings.preemption import BALANCE, INTRA, PRIORITY


@final
class Options:
    def __init__(self, configuration: Configuration) -> None:
        flag, integer, number = configuration.flag, configuration.integer, configuration.number
        self.interval: Final = max(1, integer(PREEMPTION + "monitoring_interval"))
        self.observe_only: Final = flag(PREEMPTION + "observe_only")
        self.grace: Final = integer(PREEMPTION + "max_wait_before_kill")
        self.most_per_round: Final = number(PREEMPTION + "total_preemption_per_round")
        self.dead_zone: Final = number(PREEMPTION + "max_ignored_over_capacity")
        self.pace: Final = number(PREEMPTION + "natural_termination_factor")
        self.conservative: Final = flag(PREEMPTION + "conservative-drf")
        self.clear_nodes: Final = flag(PREEMPTION + "select_based_on_reserved_containers")
        self.count_reserved: Final = flag(PREEMPTION + "additional_res_balance_based_on_reserved_containers")

        self.balance: Final = flag(BALANCE + "enabled")
        balance_grace = integer(BALANCE + "max-wait-before-kill")
        self.balance_grace: Final = balance_grace if balance_grace > 0 else self.grace

        self.within_queues: Final = flag(INTRA + "enabled")
        self.within_threshold: Final = number(INTRA + "minimum-threshold")
        self.within_most: Final = number(INTRA + "max-allowable-limit")
        self.user_limits_first: Final = (
            configuration.text(INTRA + "preemption-order-policy").lower() != "priority_first"
        )
        self.within_conservative: Final = flag(INTRA + "conservative-drf")

        self.by_priority: Final = flag(PRIORITY + "enabled")
        self.reservation_age: Final = integer(PRIORITY + "reserved-container-delay-ms")
        self.move_reservations: Final = flag(PRIORITY + "allow-move-reservation")
