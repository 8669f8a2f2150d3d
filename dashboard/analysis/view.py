"""A timeline narrowed to one resource and, if wanted, one partition, queue or reason. Every chart draws a view."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dashboard.analysis.columns import Floats, Ints, Mask
from dashboard.analysis.reasons import asks_in, reason_totals
from dashboard.analysis.timeline import Timeline, remembered
from dashboard.analysis.units import counted
from dashboard.core.reasons import REASONS

NO_BAND = -1


class Band(NamedTuple):
    """A queue with all that is folded into it, or the rest, for which `path` is empty."""

    path: str
    label: str
    queue: int


@remembered
def _namesakes(line: Timeline) -> Counter[str]:
    return Counter(path.rpartition(".")[2] for path in line.columns.queues if "." in path)


class View:
    """A choice that the run does not have, such as a queue since deleted, is ignored."""

    def __init__(
        self, line: Timeline, resource: str = "", partition: str | None = None, queue: str = "", reason: str = ""
    ) -> None:
        columns = line.columns
        self.line = line
        self.columns = columns
        self.resource = resource if resource in columns.resources else columns.resources[0]
        self.column = columns.resources.index(self.resource)
        self.partition = partition if partition in columns.partition_index else None
        self.queue = queue if queue in columns.queue_index and queue != "root" else ""
        self.totals = reason_totals(line, self.partition)
        met = np.flatnonzero((self.totals.waited + self.totals.refused).any(axis=0)).tolist()
        self.reason: int | None = next((position for position in met if REASONS[position].code == reason), None)
        self.top = columns.queue_index.get(self.queue or ("root" if line.system == "yarn" else ""), -1)
        self.choices = (self.resource, self.partition, self.queue, self.reason)

    @cached_property
    def subtree(self) -> Mask:
        """The chosen queue and those below it. As in `ReasonTotals`, the last row is for no queue."""
        inside = [not self.queue] * (len(self.columns.queues) + 1)
        for queue, parent in enumerate(self.columns.parent.tolist()):
            inside[queue] = queue == self.top or inside[parent]
        return np.array(inside)

    @cached_property
    def queues(self) -> Mask:
        """The part of `subtree` that met the chosen reason."""
        if self.reason is None:
            return self.subtree
        met: Mask = (self.totals.waited + self.totals.refused)[:, self.reason] > 0
        return self.subtree & met

    @cached_property
    def asks(self) -> Mask:
        return self.queues[self.columns.ask_queue] & asks_in(self.line, self.partition)

    def label(self, queue: int) -> str:
        """The shortest name that is clear: YARN's own short name, where no other queue shares it."""
        path = self.columns.queues[queue]
        if self.line.system != "yarn":
            return path
        name = path.rpartition(".")[2]
        return name if _namesakes(self.line)[name] <= 1 else path.removeprefix("root.")

    def bands(self, own_weight: Floats, most: int) -> tuple[list[Band], Ints]:
        """At most `most` bands that cover the view's queues, and each queue's band.

        They are the leaves if those fit. Otherwise they are the first level that branches, cut to its heaviest.
        """
        columns, children = self.columns, self.columns.children
        shown = columns.roll_up(self.queues[:-1].astype(np.int64)) > 0
        weight = columns.roll_up(own_weight * self.queues[:-1])
        level = [
            queue for queue in columns.preorder if self.queues[queue] and (own_weight[queue] or not children[queue])
        ]
        if len(level) > most:
            level = [self.top]
            while len(level) == 1 and (below := [child for child in children[level[0]] if shown[child]]):
                level = below
        kept = level if len(level) <= most else sorted(level, key=lambda queue: -weight[queue])[: most - 1]
        bands = [Band(columns.queues[queue], self.label(queue), queue) for queue in level if queue in kept]
        position = {band.queue: place for place, band in enumerate(bands)}
        band_of = [len(bands)] * (len(columns.queues) + 1)
        for queue, parent in enumerate(columns.parent.tolist()):
            band_of[queue] = position.get(queue, band_of[parent])
        placed = np.where(self.queues, band_of, NO_BAND)[:-1]
        if len(kept) < len(level) or own_weight[placed == len(bands)].any():
            bands.append(Band("", counted(max(1, len(level) - len(kept)), "other"), NO_BAND))
        return bands, placed
