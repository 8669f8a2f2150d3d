"""One allocation cycle. Matches `HierarchicalAllocatorProcess::__generateOffers`.

The allocator knows no demand. It takes the agents in random order, and offers each one's whole eligible remainder
to the first framework in DRF order that may have it; what is left goes on down the list. The first stage serves
unmet guarantees, and the second everybody.

Upstream sorts every role again for each agent. Within a cycle, though, shares only rise and quota only runs out. So
siblings wait in a heap, and are ranked again only after an offer; and whoever can have nothing of one sort of agent
leaves that sort's heap for the rest of the stage.
"""

from heapq import heapify, heappop, heappush

from dashboard.core.mesos.agents import Agent
from dashboard.core.mesos.allocator import Allocator
from dashboard.core.mesos.resources import PLENTY, Resources, minus, plus
from dashboard.core.mesos.roles import top_of
from dashboard.core.mesos.rules import Seat, hides_agent, meets_minimum, visible
from dashboard.core.mesos.sorter import Node, Rank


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


class Cycle:
    def __init__(self, allocator: Allocator, now: int) -> None:
        self.allocator = allocator
        self.sorter = allocator.sorter
        self.now = now
        self.budget = allocator.budget()
        self.offers: list[Offer] = []
        self.for_guarantees = False
        self.first_offers: dict[Agent, list[Offer]] = {}  # Those of the first stage.
        self.ranks: dict[Node, list[Rank]] = {}  # Each node's children, when the stage first came to it.
        self.sorts: dict[object, dict[Node, list[Rank]]] = {}  # The heaps for each sort of agent.
        self.heaps: dict[Node, list[Rank]] = {}  # Those for the agent in hand.
        self.available: Resources = {}  # What is left of that agent; empty once it is too little for anybody.

    def run_stage(self, agents: list[Agent], for_guarantees: bool) -> None:
        self.for_guarantees = for_guarantees
        self.ranks = {}
        self.sorts = {}
        self.allocator.random.shuffle(agents)
        for agent in agents:
            available = agent.free
            if agent in self.first_offers:
                for offer in self.first_offers[agent]:  # A shared volume is offered once in a cycle.
                    available = minus(available, {kind: size for kind, size in offer.resources.items() if kind.shared})
            self._hold_out(agent, available)
            if self.available:
                self.allocator.visits += 1
                self._walk(self.sorter.root, agent)

    def _hold_out(self, agent: Agent, available: Resources) -> None:
        if not meets_minimum(available, self.allocator.floor):
            self.available = {}
            return
        self.available = available
        sort = (agent.profile.needs, agent.profile.lacks, tuple(available))
        heaps = self.sorts.get(sort)
        if heaps is None:
            heaps = self.sorts[sort] = {}
        self.heaps = heaps

    def _walk(self, node: Node, agent: Agent) -> bool:
        """Offer the agent to those beneath a node. False: none of them can have this sort of agent in this stage."""
        while len(node.active) == 1:
            node = next(iter(node.active))
        if not node.active:
            seat = self.allocator.seats.get(node)
            return seat is not None and self._try(seat, agent)
        visit = self.allocator.visits
        passed: list[tuple[list[Rank], Node]] = []
        while self.available:
            heap = self.heaps.get(node)
            if heap is None:
                heap = self.heaps[node] = self._contenders(node)
            if not heap:
                break
            _, count, _, child = heappop(heap)
            if child.visit == visit:
                passed.append((heap, child))
            elif count != child.count:
                heappush(heap, self.sorter.rank(child))
            else:
                child.visit = visit
                if self._walk(child, agent):
                    passed.append((heap, child))
        for heap, child in passed:
            heappush(heap, self.sorter.rank(child))
        return bool(passed)

    def _contenders(self, node: Node) -> list[Rank]:
        if node is self.sorter.root and all(kind.owner for kind in self.available):
            owners = {self.sorter.role(top_of(kind.owner)) for kind in self.available}
            return sorted([self.sorter.rank(owner) for owner in owners if owner.active])
        if node not in self.ranks:
            self.ranks[node] = [self.sorter.rank(child) for child in node.active]
            heapify(self.ranks[node])
        return self.ranks[node].copy()

    def _try(self, seat: Seat, agent: Agent) -> bool:
        viewer = seat.viewer
        if hides_agent(agent.profile, viewer.capabilities, viewer.features):
            return False
        resources, guaranteed = self._portion(seat, self.available)
        if not meets_minimum(resources, seat.minimums):
            # Would a larger agent of this sort do?
            return bool(resources) and meets_minimum(
                self._portion(seat, dict.fromkeys(self.available, PLENTY))[0], seat.minimums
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
        guaranteed: Resources = {}
        if self.for_guarantees:
            guaranteed = budget.guaranteed(seat.quota, resources)
            if not guaranteed:
                return guaranteed, guaranteed
        if budget.allowed:
            resources = budget.trim(resources, guaranteed, budget.limit_of(seat.quota), budget.surplus(budget.spare))
        return resources, guaranteed

    def _offer(self, seat: Seat, agent: Agent, resources: Resources) -> None:
        self.allocator.offer(seat, agent, resources)
        if agent in self.first_offers:
            for earlier in self.first_offers[agent]:
                if earlier.seat is seat:
                    earlier.resources = plus(earlier.resources, resources)
                    return
        offer = Offer(seat, agent, resources, self.now)
        self.offers.append(offer)
        if self.for_guarantees:
            self.first_offers.setdefault(agent, []).append(offer)
