"""What stands between a framework and an offer that it could use, at one instant.

The survey applies the allocator's own rules to each agent, and can leave any of them out.
"""

from typing import Final, final

from dashboard.core import reasons
from dashboard.core.ledger import OPEN
from dashboard.core.mesos import capabilities
from dashboard.core.mesos.agents import Agent, Profile
from dashboard.core.mesos.needs import Need
from dashboard.core.mesos.quota import limits
from dashboard.core.mesos.resources import NOTHING, Kind, Quantities, Resources, as_resources, covers
from dashboard.core.mesos.rules import Seat, Viewer, hides_agent, meets_minimum, visible
from dashboard.core.mesos.stocks import Stock, Stocks
from dashboard.core.reasons import NO_REASON

# A set of rules is a mask. A rule that a capability lifts has that capability's bit.
BY_CAPABILITY: Final = (1 << 9) - 1
AGENT_AGE: Final = 1 << 9
RESERVED: Final = 1 << 10
LIMIT: Final = 1 << 11
IN_USE: Final = 1 << 12
IN_OFFERS: Final = 1 << 13
HEADROOM: Final = 1 << 14
MINIMUM: Final = 1 << 15
EVERY_RULE: Final = (1 << 16) - 1

# In order, with the reason that each gives. These first hold however busy the cluster is.
SIGHT_RULES: Final = {
    capabilities.GPU_RESOURCES: reasons.NEEDS_GPU_RESOURCES,
    capabilities.REGION_AWARE: reasons.NEEDS_REGION_AWARE,
    AGENT_AGE: reasons.OLD_AGENT,
    RESERVED: reasons.RESERVED_FOR_OTHERS,
    capabilities.SHARED_RESOURCES: reasons.NEEDS_SHARED_RESOURCES,
    capabilities.REVOCABLE_RESOURCES: reasons.NEEDS_REVOCABLE_RESOURCES,
    capabilities.RESERVATION_REFINEMENT: reasons.NEEDS_RESERVATION_REFINEMENT,
}
RULES: Final = {
    **SIGHT_RULES,
    LIMIT: reasons.QUOTA_LIMIT,
    IN_USE: reasons.CLUSTER_FULL,
    IN_OFFERS: reasons.OFFERS_HELD,
    HEADROOM: reasons.QUOTA_HEADROOM,
    MINIMUM: reasons.MINIMUM_OFFER,
}

Hosts = dict[Agent, None] | None


def seen(viewer: Viewer, profile: Profile, resources: Resources, rules: int) -> Resources:
    """The part of an agent's resources that these rules let a framework see."""
    mask = viewer.capabilities | (BY_CAPABILITY & ~rules)
    if hides_agent(profile, mask, viewer.features if rules & AGENT_AGE else 0):
        return NOTHING
    return visible(resources, mask, viewer.owners, not rules & RESERVED)


def pool(stock: Stock, rules: int) -> Resources:
    if not rules & IN_USE:
        return stock.profile.total
    return stock.free if rules & IN_OFFERS else stock.idle


@final
class Prospects:
    """The agents that have enough idle for one need, before any rule."""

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
        if not budget.allowed:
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
        offer = seen(seat.viewer, profile, resources, rules)
        if offer and (self.budget.holds_back or limits(seat.quota)):
            offer = self.trim(seat, offer, rules)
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
        is_special = limits(seat.quota) or seat.account.reservations > 0
        key = seat.viewer.key if is_special else seat.viewer.key_without_role
        found = prospects.obstacles.get(key)
        if found is None:
            found = prospects.obstacles[key] = self._obstacle(seat, need, hosts, prospects)
        return found

    def _obstacle(self, seat: Seat, need: Need, hosts: Hosts, prospects: Prospects) -> int:
        suspects = (
            (prospects.suspects & ~seat.viewer.capabilities)
            | (LIMIT if limits(seat.quota) else 0)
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
