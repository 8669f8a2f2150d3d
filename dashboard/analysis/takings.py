"""Containers that the scheduler gave and then took back, which the charts show beside the reasons."""

from typing import NamedTuple

import numpy as np

from dashboard.analysis.columns import Ints
from dashboard.analysis.timeline import Timeline, remembered
from dashboard.analysis.view import View
from dashboard.core.ledger import EVICTED, PREEMPTED
from dashboard.core.reasons import Reason

CAUSES = {
    PREEMPTED: Reason("PREEMPTED", "Preempted", "The scheduler killed it to make room for other work."),
    EVICTED: Reason("EVICTED", "Evicted", "It was opportunistic, and its node killed it for a guaranteed container."),
}


class Taking(NamedTuple):
    """The queue and the time of each container that ended for one cause."""

    cause: Reason
    queue: Ints
    time: Ints


def takings(view: View) -> list[Taking]:
    """In the view's partition and subtree. Masters are left out, as in the headline's count of the killed."""
    found = []
    for ending, cause in CAUSES.items():
        queue, partition, time = _ended(view.line, ending)
        shown = view.subtree[queue]
        if view.partition is not None:
            shown &= partition == view.columns.partition_index[view.partition]
        if shown.any():
            found.append(Taking(cause, queue[shown], time[shown]))
    return found


@remembered
def _ended(line: Timeline, ending: int) -> tuple[Ints, Ints, Ints]:
    columns = line.columns
    rows = np.flatnonzero(columns.ending == ending)
    rows = rows[~columns.ask_is_master[columns.ask[rows]]]
    asks = columns.ask[rows]
    return columns.ask_queue[asks], columns.ask_partition[asks], columns.end[rows]
