"""Containers that the scheduler gave and then took back, which the charts show beside the reasons."""

from typing import NamedTuple

import numpy as np

from dashboard.analysis.columns import Ints
from dashboard.analysis.reasons import asks_in
from dashboard.analysis.timeline import Timeline, remembered
from dashboard.analysis.view import View
from dashboard.core.ledger import EVICTED, PREEMPTED
from dashboard.core.reasons import Reason

CAUSES = {
    PREEMPTED: Reason("PREEMPTED", "Preempted", "The scheduler killed it to make room for other work."),
    EVICTED: Reason("EVICTED", "Evicted", "It was opportunistic, and its node killed it for a guaranteed container."),
}


class Taking(NamedTuple):
    """When each container ended, of those that did so for one cause."""

    cause: Reason
    time: Ints


def takings(view: View) -> list[Taking]:
    """In the view's partition and subtree. Masters are left out, as in the headline's count of the killed."""
    columns = view.columns
    shown = view.subtree[columns.ask_queue] & asks_in(view.line, view.partition) & ~columns.ask_is_master
    found = []
    for ending, cause in CAUSES.items():
        rows = _ended(view.line, ending)
        asks, ends = columns.ask[rows], columns.end[rows]
        times = ends[shown[asks]]
        if len(times):
            found.append(Taking(cause, times))
    return found


@remembered
def _ended(line: Timeline, ending: int) -> Ints:
    return np.flatnonzero(line.columns.ending == ending)
