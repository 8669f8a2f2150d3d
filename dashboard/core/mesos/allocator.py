"""Who holds what. Matches the state of `HierarchicalAllocatorProcess`; `cycle` hands it out."""

from random import Random
from typing import final

from dashboard.core.mesos.agents import Agent, Profile
from dashboard.core.mesos.flags import Settings
from dashboard.core.mesos.quota import Budget, Quota
from dashboard.core.mesos.resources import PLENTY, Kinds, Resources, add_plain, filled, minus, plus, unshared
from dashboard.core.mesos.roles import top_of
from dashboard.core.mesos.rules import Minimums, Seat, Viewer, filter_expiry
from dashboard.core.mesos.sorter import Node, Sorter


@final
class Allocator:
    def __init__(self, kinds: Kinds, settings: Settings, seed: int) -> None:
        self.kinds = kinds
        self.settings = settings
        self.random = Random(f"{seed}/mesos")
        self.agents: dict[Agent, None] = {}  # Those that are registered.
        self.touched: list[Agent] = []  # Those that may have changed since they were last surveyed.
        self.layout = 0  # Rises whenever an agent's total changes, or it comes or goes.
        self.total = kinds.zero()
        self.plain = kinds.zero()  # Unreserved and not revocable.
        self.unused = kinds.zero()  # Plain and idle.
        self.spare = kinds.zero()  # Plain and free.
        self.sorter = Sorter(self.total, [kinds.positions[name] for name in settings.excluded if name in kinds.names])
        self.accounts: dict[str, Quota] = {}
        self.quotas: list[Quota] = []  # The accounts that have a guarantee or a limit.
        self.seats: dict[Node, Seat] = {}
        self.minimums = self.read_minimums(settings.minimums)
        self.floor = self.minimums  # Less than this is offered to nobody.
        self.visits = 0
        self._subscriptions = 0
        self._profiles: dict[object, Profile] = {}

    def read_minimums(self, choices: list[dict[str, float]]) -> Minimums:
        kinds = self.kinds
        return [
            kinds.quantities(choice)
            if all(name in kinds.positions or not value for name, value in choice.items())
            else filled(len(kinds.names), PLENTY + 1)  # It names a resource that no agent has.
            for choice in choices
        ]

    def account(self, role: str) -> Quota:
        top = top_of(role)
        if top not in self.accounts:
            self.accounts[top] = Quota(top, len(self.total))
        return self.accounts[top]

    def set_quota(self, role: str, guarantee: dict[str, float], limit: dict[str, float]) -> None:
        quota = self.account(role)
        if not quota.is_set:
            quota.is_set = True
            self.quotas.append(quota)
        quota.guarantee = self.kinds.quantities(guarantee)
        quota.limit = self.kinds.quantities(limit, missing=PLENTY)

    def budget(self) -> Budget:
        return Budget(self.quotas, self.spare)

    def subscribe(self, app: int, roles: tuple[str, ...], mask: int, minimums: Minimums | None = None) -> list[Seat]:
        """Framework IDs sort in order of subscription."""
        self._subscriptions += 1
        if minimums is None:
            minimums = self.minimums
        elif self.floor:
            self.floor = self.floor + [choice for choice in minimums if choice not in self.floor] if minimums else []
        seats: list[Seat] = []
        for role in roles:
            node = self.sorter.add(role, f"{self._subscriptions:09}")
            self.sorter.activate(node)
            self.seats[node] = Seat(app, Viewer(role, mask), node, self.account(role), minimums)
            seats.append(self.seats[node])
        return seats

    def unsubscribe(self, seat: Seat) -> None:
        self.sorter.remove(seat.node)
        seat.filters.clear()
        del self.seats[seat.node]

    def suppress(self, seat: Seat) -> None:
        """It keeps its share, and its role keeps its headroom."""
        seat.suppressed = True
        self.sorter.deactivate(seat.node)

    def revive(self, seat: Seat) -> None:
        seat.suppressed = False
        seat.filters.clear()
        self.sorter.activate(seat.node)

    def shared(self, profile: Profile) -> Profile:
        """The one profile for all agents that are like this."""
        return self._profiles.setdefault(profile.key, profile)

    def add_agent(self, agent: Agent) -> None:
        self.agents[agent] = None
        self._count(agent, 1)

    def remove_agent(self, agent: Agent) -> None:
        """Its offers and tasks must have been taken back first."""
        self._count(agent, -1)
        del self.agents[agent]
        for seat in self.seats.values():
            seat.filters.pop(agent, None)

    def convert(self, agent: Agent, old: Resources, new: Resources) -> None:
        """Replace some of an agent's free resources: reserve them, make a volume, or change its revocable ones."""
        registered = agent in self.agents
        if registered:
            self._count(agent, -1)
        before = agent.profile
        agent.profile = self.shared(Profile(plus(minus(before.total, old), new), before.needs, before.lacks))
        agent.idle = plus(minus(agent.idle, old), new)
        agent.free = plus(minus(agent.free, old), new)
        if registered:
            self._count(agent, 1)

    def offer(self, seat: Seat, agent: Agent, resources: Resources, allocations: int = 1) -> None:
        agent.free = minus(agent.free, unshared(resources))
        self._charge(seat, agent, resources, 1, allocations)

    def recover(self, seat: Seat, agent: Agent, resources: Resources) -> None:
        """Take an offer back."""
        agent.free = plus(agent.free, unshared(resources))
        self._charge(seat, agent, resources, -1, 0)

    def refuse(self, seat: Seat, agent: Agent, resources: Resources, now: int, refusal: int) -> None:
        if refusal and resources:
            seat.refuse(agent, resources, now, filter_expiry(now, refusal, self.settings.interval))

    def occupy(self, seat: Seat, agent: Agent, resources: Resources) -> None:
        """Give free resources to tasks."""
        agent.idle = minus(agent.idle, unshared(resources))
        add_plain(self.unused, resources, -1)
        self.offer(seat, agent, resources, 0)

    def vacate(self, seat: Seat, agent: Agent, resources: Resources) -> None:
        agent.idle = plus(agent.idle, unshared(resources))
        add_plain(self.unused, resources, 1)
        self.recover(seat, agent, resources)

    def _charge(self, seat: Seat, agent: Agent, resources: Resources, sign: int, allocations: int) -> None:
        self._touch(agent)
        self.sorter.charge(seat.node, agent.index, resources, sign, allocations)
        add_plain(seat.account.consumed, resources, sign)
        add_plain(self.spare, resources, -sign)

    def _count(self, agent: Agent, sign: int) -> None:
        self._touch(agent)
        self.layout += 1
        add_plain(self.plain, agent.profile.total, sign)
        add_plain(self.unused, agent.idle, sign)
        add_plain(self.spare, agent.free, sign)
        for part in agent.profile.total:
            kind = part.kind
            self.total[kind.resource] += sign * part.amount
            if kind.owner:
                account = self.account(kind.owner)
                account.consumed[kind.resource] += sign * part.amount
                account.reservations += sign

    def _touch(self, agent: Agent) -> None:
        if not agent.touched:
            agent.touched = True
            self.touched.append(agent)
