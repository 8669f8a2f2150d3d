"""One round of preemption: what the selectors share, and the test that a container must pass to be chosen."""

from typing import Final, final

from mypy_extensions import i64

from dashboard.core.yarn import users
from dashboard.core.yarn.apps import App
from dashboard.core.yarn.asks import Ask, Container
from dashboard.core.yarn.java import hash_order
from dashboard.core.yarn.nodes import Node, Partition
from dashboard.core.yarn.preemption.claims import Claim, claim_tree
from dashboard.core.yarn.preemption.options import Options
from dashboard.core.yarn.preemption.slips import Slips
from dashboard.core.yarn.queues import Lane, Queue
from dashboard.core.yarn.resources import NOTHING, Resource, custom_at, most, packed, subtract
from dashboard.core.yarn.state import State

Debts = dict[Partition, Resource]  # What one leaf has yet to give back.


class RoundFailedError(Exception):
    """Hadoop throws here. Its monitor logs that, and nothing that was chosen in the round is marked or killed."""


@final
class Round:
    def __init__(self, state: State, options: Options) -> None:
        self.state: Final = state
        self.options: Final = options
        self.calculator: Final = state.calculator
        names = hash_order([partition.name for partition in state.partitions[1:]] + [""])
        self.partitions: Final = [state.partition_named[name] for name in names]
        # These last until the queues or their shares change.
        self.claims: dict[Lane, Claim] = {}
        self.roots: list[Claim] = []
        self.by_path: dict[str, Queue] = {}
        self.leaves: list[Queue] = []
        self.homes: list[Claim] = []  # The leaves' claims in the default partition.
        self.resizes = -1
        self.slips: Final = Slips()
        # These last for a round.
        self.number: i64 = 0
        self.allowance = NOTHING
        self.exposed: list[Claim] = []  # Leaves past their guarantee and the dead zone.
        self.underserved: list[Claim] = []
        self.chosen: dict[App, list[Container]] = {}
        self.latest: dict[App, list[Container]] = {}  # The present selector's part of them.
        self.dropped: list[Container] = []  # Reservations, which get no grace.
        self.immune: set[Container] = set()  # Chosen, but the kill will miss them.
        self.on_nodes: dict[Node, list[Container]] | None = None

    def begin(self) -> None:
        state, calculator = self.state, self.calculator
        if self.resizes != state.resizes:
            self._follow_queues()
        self.number += 1
        self.allowance = calculator.scale(state.total, self.options.most_per_round)
        self.exposed, self.underserved, self.chosen, self.latest, self.dropped = [], [], {}, {}, []
        self.immune.clear()
        self.on_nodes = None
        for claim in self.homes:
            leaf = claim.lane.queue
            if claim.looked_at != leaf.version and leaf.active:
                self._look_at(leaf)
                if len(leaf.to_reorder) == 0:  # Sorting may yet bring in an app.
                    claim.looked_at = leaf.version
        for root in self.roots:
            self._expose(root)
        if self.exposed or self.options.within_queues:
            for root in self.roots:
                root.survey(calculator)

    def _look_at(self, leaf: Queue) -> None:
        """`getTotalPendingResourcesConsideringUserLimit` takes up each app's user and that user's limit."""
        if leaf.former_users:
            self.recall_users(leaf.active)
        for lane in leaf.lanes:
            users.consult(lane, False)

    def recall_users(self, apps: list[App]) -> None:
        """A user that Hadoop forgot by miscounting comes back, with nothing to its name."""
        for app in apps:
            if not app.user.present:
                self.state.note_change(app.leaf)
                users.user_of(app.leaf, app.user.name)

    def _follow_queues(self) -> None:
        state = self.state
        self.resizes, self.claims = state.resizes, {}
        self.roots = [claim_tree(state.root, partition.index, 0, self.claims) for partition in self.partitions]
        for claim in self.claims.values():
            claim.take_up_share(self.options.dead_zone, self.calculator)
        queues = [lane.queue for lane in self.claims if lane.partition.index == 0]
        self.homes = [self.claims[queue.lanes[0]] for queue in queues if queue.is_leaf]
        self.by_path = {queue.config.hadoop_path: queue for queue in queues}
        paths = [queue.config.hadoop_path for queue in queues if not queue.children and self._passes_for_leaf(queue)]
        self.leaves = [self.by_path[path] for path in hash_order(list(dict.fromkeys(paths)))]
        for claim in self.claims.values():
            queue = claim.lane.queue
            found = self.by_path[queue.config.hadoop_path]
            claim.by_path = self.claims[found.lanes[claim.lane.partition.index]] if found.is_leaf else None
            claim.may_lose = found is queue and not claim.protected and self._passes_for_leaf(queue)

    def _passes_for_leaf(self, queue: Queue) -> bool:
        """Hadoop 3.4 takes a legacy auto-creating parent for one while it has no children."""
        configuration = self.state.configuration
        if configuration.hadoop == "3.4.3":
            return queue.is_leaf or queue.config.template is not None
        known = configuration.known.get(queue.config.hadoop_path)
        return known is not None and known.is_leaf

    def leaf_of(self, app: App) -> Queue:
        """Hadoop goes by path, which finds the last of the queues that share one."""
        return self.by_path[app.leaf.config.hadoop_path]

    def claim_of(self, container: Container) -> Claim:
        return self.claims[self.leaf_of(container.ask.app).lanes[container.node.partition.index]]

    def _expose(self, claim: Claim) -> bool:
        claim.exposed = False
        if claim.children:
            for child in claim.children:
                claim.exposed = self._expose(child) or claim.exposed
        elif claim.may_lose and self.calculator.compare(self.state.total, claim.lane.used, claim.tolerated) > 0:
            claim.exposed = True
            self.exposed.append(claim)
        return claim.exposed

    def note_underserved(self, claim: Claim) -> None:
        leaf = claim.by_path if self.options.within_queues else None
        if leaf is not None and leaf.underserved_in != self.number:
            leaf.underserved_in = self.number
            self.underserved.append(leaf)

    def is_positive(self, amount: Resource) -> bool:
        return self.calculator.compare(self.state.total, amount, NOTHING) > 0

    def debts_of(self, leaf: Queue) -> Debts:
        debts: Debts = {}
        for partition in self.partitions:
            claim = self.claims[leaf.lanes[partition.index]]
            if claim.exposed and self.is_positive(claim.to_take):
                debts[partition] = claim.to_take
        return debts

    def is_chosen(self, container: Container) -> bool:
        return container.chosen_in == self.number

    def choose(self, container: Container) -> None:
        if not self.is_chosen(container):
            container.chosen_in = self.number
            self.chosen.setdefault(container.ask.app, []).append(container)
        self.latest.setdefault(container.ask.app, []).append(container)

    def try_to_take(self, container: Container, debts: Debts, conservative: bool) -> bool:
        """`tryPreemptContainerAndDeductResToObtain`. A container larger than the debt is taken too."""
        calculator, total = self.calculator, self.state.total
        size, partition = container.ask.size, container.node.partition
        owed = None if self.is_chosen(container) else debts.get(partition)
        if owed is None:
            return False
        debt = self._without_zeros(owed)
        if debt != owed:
            debts[partition] = debt
        if not calculator.any_positive(debt) or not calculator.fits(size, self.allowance):
            return False
        rest = subtract(debt, size)
        if conservative:
            helps = self.all_positive(debt)
        else:
            helps = calculator.compare(total, most(rest, NOTHING), most(debt, NOTHING)) < 0
        if not helps:
            return False
        self.allowance = subtract(self.allowance, size)
        if self.is_positive(rest):
            debts[partition] = rest
        else:
            del debts[partition]
        self.choose(container)
        return True

    def _without_zeros(self, amount: Resource) -> Resource:
        custom = amount[2]
        if len(self.state.ledger.resources) > 2:
            custom = packed([custom_at(amount, at) or -1 for at in range(len(self.state.ledger.resources) - 2)])
        return (amount[0] if amount[0] != 0 else i64(-1), amount[1] if amount[1] != 0 else i64(-1), custom)

    def all_positive(self, amount: Resource) -> bool:
        """Not `isAnyMajorResourceZeroOrNegative`. One unused custom resource is enough to make it false."""
        if not self.calculator.dominant:
            return amount[0] > 0
        width = len(self.state.ledger.resources)
        return amount[0] > 0 and amount[1] > 0 and (width == 2 or min(self.state.amounts(amount)) > 0)

    def credit_chosen(self) -> None:
        """`deductPreemptableResourcesBasedSelectedCandidates`: earlier selectors have paid part of each debt."""
        for containers in self.chosen.values():
            for container in containers:
                self.require_name(container)
                total, size, claim = container.node.partition.total, container.ask.size, self.claim_of(container)
                if self.calculator.compare(total, claim.to_take, size) > 0:
                    claim.to_take = subtract(claim.to_take, size)
                claim.to_take = self.calculator.larger(total, claim.to_take, NOTHING)

    def created(self, container: Container) -> int:
        if container.node.reservation is container or container in self.immune:
            return container.reserved_at
        return self.state.ledger.containers.start[container.row] if container.started else int(self.state.now)

    def is_nameless(self, container: Container) -> bool:
        """Whether it lacks its queue's path: the scheduler did not make it, or could not resolve the short name."""
        ask, configuration = container.ask, self.state.configuration
        if ask.by_processor or ask.opportunistic:
            return True
        return configuration.was_unresolved(ask.app.leaf.config.name, self.created(container))

    def shares_name(self, leaf: Queue) -> bool:
        return self.state.configuration.find(leaf.config.name) is None

    def require_name(self, container: Container) -> None:
        """Here Hadoop tries the short name again."""
        ask = container.ask
        if ask.by_processor or ask.opportunistic or (self.is_nameless(container) and self.shares_name(ask.app.leaf)):
            raise RoundFailedError

    def label_of(self, ask: Ask) -> int:
        """The partition that a container says it was asked for in."""
        return 0 if ask.by_processor or ask.opportunistic else ask.partition.index

    def containers_on(self, node: Node) -> list[Container]:
        """In order of allocation."""
        if self.on_nodes is None:
            self.on_nodes = {}
            for app in self.state.apps.values():
                for container in app.containers():
                    if container.node.reservation is not None or self.options.move_reservations:
                        self.on_nodes.setdefault(container.node, []).append(container)
            for containers in self.on_nodes.values():
                containers.sort(key=_row_of)
        return self.on_nodes.get(node, [])


def _row_of(container: Container) -> tuple[bool, int]:
    return not container.started, container.row


def newest_first(containers: list[Container]) -> list[Container]:
    """By container id: the latest app first, then its latest container."""
    return sorted(containers, key=_id_of, reverse=True)


def _id_of(container: Container) -> tuple[int, int]:
    return container.ask.app.index, container.number
