"""Agents grouped by how they stand now, so that a question is put once for all that are alike."""

from typing import final

from dashboard.core.mesos.agents import Agent, Profile
from dashboard.core.mesos.allocator import Allocator
from dashboard.core.mesos.resources import Kinds, as_key, same


@final
class Stock:
    def __init__(self, key: object, agent: Agent, kinds: Kinds) -> None:
        self.key = key
        self.profile = agent.profile
        self.idle = agent.idle
        self.free = agent.free
        self.is_offered = not same(agent.free, agent.idle)  # Is some of it held in offers?
        self.room = kinds.sum(agent.idle)  # All that is idle, whoever may have it.
        self.unreserved = self.room
        if agent.profile.owners:
            self.unreserved = kinds.sum([part for part in agent.idle if not part.kind.owner])
        self.agents: dict[Agent, None] = {}


@final
class Stocks:
    def __init__(self, allocator: Allocator) -> None:
        self.allocator = allocator
        self.all: dict[object, Stock] = {}
        self.of: dict[Agent, Stock] = {}
        self.profiles: dict[Profile, int] = {}  # How many agents have each.

    def refresh(self) -> None:
        allocator = self.allocator
        for agent in allocator.touched:
            agent.touched = False
            stock = self.of.get(agent)
            registered = agent in allocator.agents
            if stock is not None:
                if (
                    registered
                    and stock.profile is agent.profile
                    and same(stock.idle, agent.idle)
                    and same(stock.free, agent.free)
                ):
                    continue
                self._remove(agent, stock)
            if registered:
                self._add(agent)
        allocator.touched.clear()

    def _add(self, agent: Agent) -> None:
        idle = as_key(agent.idle)
        key: object = (agent.profile, idle, idle if same(agent.free, agent.idle) else as_key(agent.free))
        stock = self.all.get(key)
        if stock is None:
            stock = Stock(key, agent, self.allocator.kinds)
            self.all[key] = stock
        stock.agents[agent] = None
        self.of[agent] = stock
        self.profiles[agent.profile] = self.profiles.get(agent.profile, 0) + 1

    def _remove(self, agent: Agent, stock: Stock) -> None:
        del self.of[agent]
        del stock.agents[agent]
        if not stock.agents:
            del self.all[stock.key]
        self.profiles[stock.profile] -= 1
        if not self.profiles[stock.profile]:
            del self.profiles[stock.profile]
