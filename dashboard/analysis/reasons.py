"""Why work waited or was refused: by reason, by queue and over time.

Arrays by queue have one more row than there are queues, the last, for apps that named no queue that exists.
"""

from typing import NamedTuple

import numpy as np

from dashboard.analysis.columns import Floats, Ints, Mask, total_by
from dashboard.analysis.timeline import Timeline, remembered
from dashboard.core.ledger import OPEN
from dashboard.core.reasons import NO_REASON, REASONS

# Nothing is wrong: all work waits a moment for the scheduler's turn.
ROUTINE = frozenset({"HEARTBEAT", "NEXT_CYCLE", "OFFER_UNANSWERED"})


class ReasonTotals(NamedTuple):
    """By queue and reason, without the queue's descendants."""

    waited: Ints  # Containers that waited for the reason at some time.
    seconds: Floats  # Their waits, added up.
    refused: Ints
    stuck: Ints  # Those of `waited` that still wait when nothing more can happen.


class WaitingSeries(NamedTuple):
    """A row for each queue and reason that occur together."""

    queue: Ints
    reason: Ints
    waiting: Floats  # By row and bin: the mean number of containers.


def asks_in(line: Timeline, partition: str | None) -> Mask:
    columns = line.columns
    if partition is None:
        return np.ones(len(columns.ask_app), bool)
    chosen: Mask = columns.ask_partition == columns.partition_index[partition]
    return chosen


def _queue_rows(line: Timeline) -> Ints:
    return line.columns.ask_queue % (len(line.columns.queues) + 1)


@remembered
def reason_totals(line: Timeline, partition: str | None) -> ReasonTotals:
    columns, asks, cells = line.columns, asks_in(line, partition), _queue_rows(line) * len(REASONS)
    shape = (len(columns.queues) + 1, len(REASONS))
    size = shape[0] * shape[1]
    lengths = line.lengths(columns.wait_start, columns.wait_end)
    rows = asks[columns.wait_ask] & (lengths > 0)
    ask, reason, count = columns.wait_ask[rows], columns.wait_reason[rows], columns.wait_count[rows]
    seconds = np.bincount(cells[ask] + reason, lengths[rows] * count, size).astype(np.float64)
    lasting = (columns.wait_end[rows] == OPEN) & line.done
    stuck = total_by(cells[ask[lasting]] + reason[lasting], size, count[lasting])

    # An ask's containers only ever leave the wait, so its widest span holds all that met the reason.
    waited = np.zeros(size, np.int64)
    for met in np.flatnonzero(np.bincount(reason)):
        widest, spans = np.zeros(len(cells), count.dtype), reason == met
        np.maximum.at(widest, ask[spans], count[spans])
        waited += total_by(cells + met, size, widest)

    rows = asks[columns.refusal_ask] & (columns.refusal_reason != NO_REASON)
    cell = cells[columns.refusal_ask[rows]] + columns.refusal_reason[rows]
    refused = total_by(cell, size, columns.refusal_count[rows])
    return ReasonTotals(waited.reshape(shape), seconds.reshape(shape), refused.reshape(shape), stuck.reshape(shape))


@remembered
def waiting_over_time(line: Timeline, partition: str | None) -> WaitingSeries:
    columns = line.columns
    rows = asks_in(line, partition)[columns.wait_ask]
    cell = _queue_rows(line)[columns.wait_ask[rows]] * len(REASONS) + columns.wait_reason[rows]
    occurs = np.bincount(cell) > 0
    keys = (occurs.cumsum() - 1)[cell]
    start, end, count = columns.wait_start[rows], columns.wait_end[rows], columns.wait_count[rows]
    queue, reason = np.divmod(np.flatnonzero(occurs), len(REASONS))
    return WaitingSeries(queue, reason, line.binned(keys, len(queue), start, end, count))
