"""Waiting asks in groups that the rules cannot tell apart, so that one diagnosis serves a whole group."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from dashboard.core.reasons import NO_REASON
from dashboard.core.yarn.asks import Ask
from dashboard.core.yarn.nodes import Partition
from dashboard.core.yarn.resources import Resource


@final
class Room:
    """Whether a partition has room for containers of one size."""

    def __init__(self, partition: Partition, size: Resource) -> None:
        self.partition: Final = partition
        self.size: Final = size
        self.heartbeat: i64 = -1  # When the rest was found.
        self.ever = False
        self.lack: i64 = NO_REASON
        self.last_found: i64 = 0
        self.verdict: i64 = NO_REASON  # The reason for an ask that nothing else stops, when it was last compared.


@final
class Cohort:
    """Asks that wait for the same reason as its first, with what is known of that one."""

    def __init__(self, ask: Ask, room: Room, elsewhere: list[Room]) -> None:
        self.room: Final = room
        self.stake: Final = ask.app.stake(ask.partition.index)
        self.reason: i64 = NO_REASON
        self.version: i64 = -1  # The leaf's, when `over_user_limit` was found.
        self.over_user_limit = False
        self.ask: Final = ask
        self.elsewhere: Final = vec[Room](elsewhere)  # In the partitions that it may borrow.
        self.asks: Final[dict[Ask, None]] = {}

    def covers(self, ask: Ask) -> bool:
        """Whether the rules cannot tell this ask from the first."""
        own = self.ask
        if own.local or ask.local or own.constraint is not None or ask.constraint is not None:
            return False
        alike = ask.app.user is own.app.user and ask.partition is own.partition and ask.is_master == own.is_master
        return alike and ask.size == own.size

    def depends_on_nodes(self) -> bool:
        """Whether its reason can change while its queues and its room do not."""
        return len(self.elsewhere) > 0 or self.ask.local or self.ask.constraint is not None
