"""What the tree shows of YARN's queues and of Mesos's roles, behind one interface."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from dashboard.analysis.units import amount, number
from dashboard.charts.colours import QueueColours, queue_colours
from dashboard.components.tree.outline import TOP, Outline
from dashboard.core.mesos.check import check as check_mesos
from dashboard.core.mesos.roles import role_tree
from dashboard.core.problems import NOT_SIMULATED, Problem
from dashboard.edits.capacities import percent_total, rebalance
from dashboard.edits.keys import ROOT, QueueTree, queue_key
from dashboard.edits.quantities import plain
from dashboard.edits.settings import type_weight
from dashboard.edits.systems import mesos_of, yarn_of
from dashboard.edits.vectors import brief_capacity, set_brief_capacity
from dashboard.store.cache import Cache
from dashboard.web.actions import Action, edit
from dashboard.web.frame import Frame


class Source(ABC):
    noun: str
    headings: tuple[str, str]  # Of the editable value and of the size.
    outline: Outline
    colours: QueueColours
    problems: Sequence[Problem]

    def name(self, path: str) -> str:
        parent = self.outline.parents[path]
        return path[len(parent) + 1 :] if parent else path

    @cached_property
    def problems_of(self) -> dict[str, list[Problem]]:
        found: dict[str, list[Problem]] = {}
        for problem in self.problems:
            if problem.severity != NOT_SIMULATED and problem.queue in self.outline.parents:
                found.setdefault(problem.queue, []).append(problem)
        return found

    @abstractmethod
    def value(self, path: str) -> tuple[str, Action | None]:
        """The capacity or weight as text, and the edit that changes it."""

    @abstractmethod
    def size(self, path: str) -> str: ...

    def imbalance(self, path: str, keep: str | None) -> tuple[str, Action] | None:
        """What is wrong with the sum of its children, and the edit that mends it."""
        return None


class Queues(Source):
    noun = "queue"
    headings = ("Capacity", "Guarantee")

    def __init__(self, frame: Frame, partition: str = "") -> None:
        configuration = frame.configuration
        assert configuration
        self.configuration = configuration
        self.properties = yarn_of(frame.scenario).properties
        self.partition = partition
        self.tree = QueueTree(self.properties)
        self.outline = Outline({TOP: [ROOT], **self.tree.children})
        self.colours = queue_colours(frame.scenario, "yarn")
        self.problems = configuration.problems

    def value(self, path: str) -> tuple[str, Action | None]:
        if path == ROOT:
            return "100%", None
        text = self.properties.get(queue_key(path, "capacity", self.partition), "")
        return brief_capacity(text), edit(set_brief_capacity, path, self.partition)

    def size(self, path: str) -> str:
        queue = self.configuration.queues.get(path)
        share = queue.shares.get(self.partition) if queue else None
        return amount(share.guaranteed[0], "memory-mb") if share and share.guaranteed else "–"

    def imbalance(self, path: str, keep: str | None) -> tuple[str, Action] | None:
        total = percent_total(self.properties, path, self.partition)
        if total is None or abs(total - 100) <= 0.05:
            return None
        return f"Children total {plain(total)}%", edit(rebalance, path, self.partition, keep)


class Roles(Source):
    noun = "role"
    headings = ("Weight", "Fair share")

    def __init__(self, frame: Frame) -> None:
        mesos = mesos_of(frame.scenario)
        children: dict[str, list[str]] = {TOP: []}
        for role, parent in role_tree(mesos).items():
            children[role] = []
            children[parent].append(role)
        self.outline = Outline(children)
        self.colours = queue_colours(frame.scenario, "mesos")
        self.problems = check_mesos(mesos)
        self.weights = dict.fromkeys(children, 1.0) | {role.name: role.weight for role in mesos.roles}
        self.totals = {parent: sum(self.weights[role] for role in below) for parent, below in children.items()}

    def value(self, path: str) -> tuple[str, Action | None]:
        return plain(self.weights[path]), edit(type_weight, path)

    def size(self, path: str) -> str:
        """By weight alone, when every role wants more."""
        share = 100.0
        for role in (path, *self.outline.ancestors(path)):
            share *= self.weights[role] / self.totals[self.outline.parents[role]]
        return f"{number(share)}%"


_sources: Cache[Source] = Cache(14_000, lambda source: 200 + len(source.outline.parents))


def source_of(frame: Frame, partition: str = "") -> Source:
    """Shared between requests, so that a click in a large tree does not read the tree again."""
    key = f"{frame.digest}/{frame.system}/{partition}"
    return _sources.fetch(key, lambda: Queues(frame, partition) if frame.system == "yarn" else Roles(frame))
