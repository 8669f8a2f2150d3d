"""What stands between a framework and an offer that it could use, at one instant.

The survey applies the allocator's own rules to each agent, and can leave any of them out.
"""

from typing import final

from dashboard.core import reasons
from dashboard.core.ledger import OPEN
from dashboard.core.mesos.agents import Agent, Profile
from dashboard.core.mesos.needs import Need
from dashboard.core.mesos.prospects import Prospects
from dashboard.core.mesos.quota import in_force
from dashboard.core.mesos.resources import Kind, Quantities, Resources, as_resources, covers
from dashboard.core.mesos.rule_sets import (
    EVERY_RULE,
    HEADROOM,
    IN_OFFERS,
    IN_USE,
    LIMIT,
    MINIMUM,
    RESERVED,
    RULES,
    pool,
    seen,
)
from dashboard.core.mesos.rules import Seat, meets_minimum
from dashboard.core.mesos.stocks import Stock, Stocks
from dashboard.core.reasons import NO_REASON

Hosts = dict[Agent, None] | None


@final
class Survey:
    def __init__(self, stocks: Stocks, now: int) -> None:
        stocks.refresh()
        self.stocks = stocks
        self.allocator = stocks.allocator
        self.now = now
        self.budget = self.allocator.budget()
        self._all = list(stocks.all.values())
        self._profiles = list(stocks.profiles)
        self._prospects: dict[str, Prospects] = {}
        self._free: list[tuple[Profile, Resources]] = []

    def trim(self, seat: Seat, resources: Resources, rules: int) -> Resources:
        """The most that quota lets either stage offer of these."""
        budget = self.budget
        if not resources or not budget.bears_on(seat.quota):
            return resources
        guaranteed = budget.guaranteed(seat.quota, resources)
        return budget.trim(resources, guaranteed, seat.quota if rules & LIMIT else None, self._spare(rules))

    def _spare(self, rules: int) -> Quantities:
        """The plain resources out of which these rules keep headroom."""
        if not rules & HEADROOM:
            return self.budget.unlimited
        if not rules & IN_USE:
            return self.allocator.plain
        return self.allocator.spare if rules & IN_OFFERS else self.allocator.unused

    def usable(self, seat: Seat, need: Need, profile: Profile, resources: Resources, rules: int) -> Resources | None:
        """The offer that these rules leave of an agent, if it meets the need."""
        offer = self.trim(seat, seen(seat.viewer, profile, resources, rules), rules)
        if not offer or need.pick(offer) is None or (rules & MINIMUM and not meets_minimum(offer, seat.minimums)):
            return None
        return offer if need.allows(profile) else None

    def prospects(self, need: Need, hosts: Hosts) -> Prospects:
        if hosts is not None:
            return Prospects(self.stocks_of(hosts), need)
        found = self._prospects.get(need.key)
        if found is None:
            found = self._prospects[need.key] = Prospects(self._all, need)
        return found

    def stocks_of(self, hosts: Hosts) -> list[Stock]:
        if hosts is None:
            return self._all
        return list({self.stocks.of[agent]: None for agent in hosts if agent in self.stocks.of})

    def ready_at(self, seat: Seat, need: Need, hosts: Hosts) -> int:
        """When its filters first allow an offer that meets the need: 0 for now, OPEN if there is no such offer."""
        earliest = OPEN
        for stock in self.prospects(need, hosts).under(EVERY_RULE, seat):
            offer = self.usable(seat, need, stock.profile, stock.free, EVERY_RULE)
            if offer is not None:
                for agent in stock.agents:
                    if hosts is None or agent in hosts:
                        earliest = min(earliest, seat.filtered_until(agent, offer, self.now))
                        if not earliest:
                            return 0
        return earliest

    def obstacle(self, seat: Seat, need: Need, hosts: Hosts) -> int:
        """Why no offer meets the need: the rule whose removal alone would allow one, or else the earliest to fail."""
        prospects = self.prospects(need, hosts)
        if seat.minimums is not self.allocator.minimums:
            return self._obstacle(seat, need, hosts, prospects)
        # Roles differ only through their quota, their depth and what is reserved for them.
        is_special = in_force(seat.quota) or seat.account.reservations > 0
        key = seat.viewer.key if is_special else seat.viewer.key_without_role
        found = prospects.obstacles.get(key)
        if found is None:
            found = prospects.obstacles[key] = self._obstacle(seat, need, hosts, prospects)
        return found

    def _obstacle(self, seat: Seat, need: Need, hosts: Hosts, prospects: Prospects) -> int:
        suspects = (
            (prospects.suspects & ~seat.viewer.capabilities)
            | (LIMIT if in_force(seat.quota) else 0)
            | (IN_OFFERS | HEADROOM if self.budget.holds_back else 0)
        )
        if not covers(self.budget.limit_of(seat.quota), need.amounts):
            suspects &= ~RESERVED  # Once unreserved, those resources would count towards the limit.
        for rule, reason in RULES.items():
            if rule & suspects and self._any_stock(seat, need, prospects, EVERY_RULE & ~rule):
                return reason
        profiles = self._profiles if hosts is None else [stock.profile for stock in self.stocks_of(hosts)]
        if self._any_profile(seat, need, profiles, EVERY_RULE & ~IN_USE):
            return reasons.FRAGMENTED if hosts is None and self._is_scattered(seat, need) else reasons.CLUSTER_FULL
        if not self._any_profile(seat, need, profiles, 0):
            return reasons.NO_AGENTS
        rules = 0
        for rule, reason in RULES.items():
            rules |= rule
            if not (
                self._any_stock(seat, need, prospects, rules)
                if rules & IN_USE
                else self._any_profile(seat, need, profiles, rules)
            ):
                return reason
        return NO_REASON

    def _any_stock(self, seat: Seat, need: Need, prospects: Prospects, rules: int) -> bool:
        stocks = prospects.under(rules, seat)
        return any(self.usable(seat, need, stock.profile, pool(stock, rules), rules) is not None for stock in stocks)

    def _any_profile(self, seat: Seat, need: Need, profiles: list[Profile], rules: int) -> bool:
        return any(self.usable(seat, need, profile, profile.total, rules) is not None for profile in profiles)

    def _is_scattered(self, seat: Seat, need: Need) -> bool:
        """Would it fit if all the free resources that it can see were on one agent?"""
        if not self._free:
            alike: dict[int, tuple[Profile, dict[Kind, int]]] = {}
            for stock in self._all:
                if stock.profile.traits not in alike:
                    alike[stock.profile.traits] = (stock.profile, {})
                add_up(alike[stock.profile.traits][1], stock.free, len(stock.agents))
            self._free = [(profile, as_resources(amounts)) for profile, amounts in alike.values()]
        together: dict[Kind, int] = {}
        for profile, free in self._free:
            add_up(together, seen(seat.viewer, profile, free, EVERY_RULE), 1)
        return need.pick(self.trim(seat, as_resources(together), EVERY_RULE)) is not None


def add_up(total: dict[Kind, int], resources: Resources, agents: int) -> None:
    for part in resources:
        total[part.kind] = total.get(part.kind, 0) + part.amount * agents
