"""The agents that have enough idle for one need, before any rule. All who have that need share them."""

from typing import final

from dashboard.core.mesos.needs import Need
from dashboard.core.mesos.resources import covers
from dashboard.core.mesos.rule_sets import AGENT_AGE, IN_OFFERS, MINIMUM, RESERVED
from dashboard.core.mesos.rules import Seat
from dashboard.core.mesos.stocks import Stock


@final
class Prospects:
    def __init__(self, stocks: list[Stock], need: Need) -> None:
        self.roomy = [stock for stock in stocks if covers(stock.room, need.amounts)]
        self.suspects = MINIMUM  # The rules that could keep one of them from somebody, but for IN_USE and quota.
        self.obstacles: dict[str, int] = {}  # By `Viewer.key`, as they are found.
        self._open: list[Stock] = []
        self._reserved: dict[str, list[Stock]] = {}  # Those that need their reservations, by top-level role.
        for stock in self.roomy:
            profile = stock.profile
            self.suspects |= (
                profile.favours
                | (AGENT_AGE if profile.lacks else 0)
                | (RESERVED if profile.owners else 0)
                | (IN_OFFERS if stock.is_offered else 0)
            )
            if covers(stock.unreserved, need.amounts):
                self._open.append(stock)
            else:
                for owner in profile.owners:
                    self._reserved.setdefault(owner, []).append(stock)

    def under(self, rules: int, seat: Seat) -> list[Stock]:
        """Without those that would only do with what other roles have reserved, if that is among the rules."""
        if not rules & RESERVED:
            return self.roomy
        return self._open + self._reserved[seat.account.role] if seat.account.role in self._reserved else self._open
