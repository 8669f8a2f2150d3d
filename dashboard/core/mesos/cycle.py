"""One allocation cycle. Matches `HierarchicalAllocatorProcess::__generateOffers`.

The allocator knows no demand. It takes the agents in random order, and offers each one's whole eligible remainder
to the first framework in DRF order that may have it; what is left goes on down the list. The first stage serves
unmet guarantees, and the second everybody.

Upstream sorts every role again for each agent. Within a cycle, though, shares only rise and quota only runs out. So
siblings wait in a heap, and are ranked again only after an offer; and whoever can have nothing of one sort of agent
leaves that sort's heap for the rest of the stage.
"""

from heapq import heapify, heappop, heappush, heapreplace
from typing import final

from mypy_extensions import mypyc_attr

from dashboard.core.chance import shuffle
from dashboard.core.mesos.agents import Agent
from dashboard.core.mesos.allocator import Allocator
from dashboard.core.mesos.resources import NOTHING, PLENTY, Kind, Part, Resources, minus, plus
from dashboard.core.mesos.roles import top_of
from dashboard.core.mesos.rules import Seat, hides_agent, meets_minimum, visible
from dashboard.core.mesos.sorter import Node, Rank


@final
@mypyc_attr(acyclic=True)
class Offer:
    def __init__(self, seat: Seat, agent: Agent, resources: Resources, time: int) -> None:
        self.seat = seat
        self.agent = agent
        self.resources = resources
        self.time = time
        self.outcome = ""  # Empty until it is accepted, declined or rescinded.
        self.closed = time  # When that was.
        self.launched = 0


def run_cycle(allocator: Allocator, now: int, agents: list[Agent] | None = None) -> list[Offer]:
    """Offer these agents, or all. The offers count as held until they are recovered."""
    candidates = [agent for agent in (allocator.agents if agents is None else agents) if agent.free]
    cycle = Cycle(allocator, now)
    if any(allocator.sorter.role(quota.role + "/.").active for quota in cycle.budget.unmet):
        cycle.run_stage(candidates, True)
    cycle.run_stage(candidates, False)
    return cycle.offers


@final
class Sort:
    """Agents that are hidden from the same frameworks, and have the same kinds of resource left."""

    def __init__(self) -> None:
        self.heaps: dict[Node, list[Rank]] = {}
        self._wider: dict[Kind, Sort] = {}

    def adding(self, kind: Kind) -> Sort:
        sort = self._wider.get(kind)
        if sort is None:
            sort = self._wider[kind] = Sort()
        return sort


@final
class Cycle:
    def __init__(self, allocator: Allocator, now: int) -> None:
        self.allocator = allocator
        self.sorter = allocator.sorter
        self.now = now
        self.budget = allocator.budget()
        self.offers: list[Offer] = []
        self.for_guarantees = False
        self.first_offers: dict[Agent, list[Offer]] = {}  # Those of the first stage.
        self.ranks: dict[Node, list[Rank]] = {}  # Each node's children, for each new sort to copy.
        self.sorts: dict[int, Sort] = {}  # Those with nothing left, by `Profile.traits`.
        self.heaps: dict[Node, list[Rank]] = {}  # Those of the sort of the agent in hand.
        self.available = NOTHING  # What is left of that agent; empty once it is too little for anybody.

    def run_stage(self, agents: list[Agent], for_guarantees: bool) -> None:
        self.for_guarantees = for_guarantees
        self.ranks = {}
        self.sorts = {}
        shuffle(agents, self.allocator.random)
        for agent in agents:
            available = agent.free
            if self.first_offers and agent in self.first_offers:
                for offer in self.first_offers[agent]:  # A shared volume is offered once in a cycle.
                    available = minus(available, [part for part in offer.resources if part.kind.shared])
            self._hold_out(agent, available)
            if self.available:
                self.allocator.visits += 1
                self._walk(self.sorter.root, agent)

    def _hold_out(self, agent: Agent, available: Resources) -> None:
        if not meets_minimum(available, self.allocator.floor):
            self.available = NOTHING
            return
        self.available = available
        sort = self.sorts.get(agent.profile.traits)
        if sort is None:
            sort = self.sorts[agent.profile.traits] = Sort()
        for part in available:
            sort = sort.adding(part.kind)
        self.heaps = sort.heaps

    def _walk(self, node: Node, agent: Agent) -> bool:
        """Offer the agent to those beneath a node. False: none of them can have this sort of agent in this stage."""
        while node.only is not None:
            node = node.only
        if not node.active:
            seat = self.allocator.seats.get(node)
            return seat is not None and self._try(seat, agent)
        visit = self.allocator.visits
        passed: list[tuple[list[Rank], Rank]] = []
        while self.available:
            heap = self.heaps.get(node)
            if heap is None:
                heap = self.heaps[node] = self._contenders(node)
            if not heap:
                break
            rank = heappop(heap)
            child = rank.node
            if child.visit == visit:
                passed.append((heap, rank))
            elif rank.count != child.count:
                heappush(heap, self.sorter.rank(child))
            else:
                child.visit = visit
                if self._walk(child, agent):
                    passed.append((heap, rank))
        for heap, rank in passed:
            heappush(heap, rank if rank.count == rank.node.count else self.sorter.rank(rank.node))
        return bool(passed)

    def _contenders(self, node: Node) -> list[Rank]:
        if node is self.sorter.root and all(part.kind.owner for part in self.available):
            owners = {self.sorter.role(top_of(part.kind.owner)) for part in self.available}
            return sorted([self.sorter.rank(owner) for owner in owners if owner.active])
        ranks = self.ranks.get(node)
        if ranks is None:
            ranks = self.ranks[node] = [self.sorter.rank(child) for child in node.active]
            heapify(ranks)
        while ranks[0].count != ranks[0].node.count:  # Or each new sort would rank again all who have had an offer.
            heapreplace(ranks, self.sorter.rank(ranks[0].node))
        return ranks.copy()

    def _try(self, seat: Seat, agent: Agent) -> bool:
        viewer = seat.viewer
        if hides_agent(agent.profile, viewer.capabilities, viewer.features):
            return False
        resources, guaranteed = self._portion(seat, self.available)
        if not meets_minimum(resources, seat.minimums):
            # Would a larger agent of this sort do?
            return bool(resources) and meets_minimum(
                self._portion(seat, [Part(part.kind, PLENTY) for part in self.available])[0], seat.minimums
            )
        if not seat.filtered_until(agent, resources, self.now):
            self.budget.spend(seat.quota, resources, guaranteed)
            self._offer(seat, agent, resources)
            self._hold_out(agent, minus(self.available, resources))
        return True

    def _portion(self, seat: Seat, available: Resources) -> tuple[Resources, Resources]:
        """What this stage has for the framework, and the part of it that advances a guarantee."""
        budget = self.budget
        resources = visible(available, seat.viewer.capabilities, seat.viewer.owners)
        guaranteed = NOTHING
        if self.for_guarantees:
            guaranteed = budget.guaranteed(seat.quota, resources)
            if not guaranteed:
                return guaranteed, guaranteed
        return budget.trim(resources, guaranteed, seat.quota, budget.spare), guaranteed

    def _offer(self, seat: Seat, agent: Agent, resources: Resources) -> None:
        self.allocator.offer(seat, agent, resources)
        if self.first_offers and agent in self.first_offers:
            for earlier in self.first_offers[agent]:
                if earlier.seat is seat:
                    earlier.resources = plus(earlier.resources, resources)
                    return
        offer = Offer(seat, agent, resources, self.now)
        self.offers.append(offer)
        if self.for_guarantees:
            self.first_offers.setdefault(agent, []).append(offer)
