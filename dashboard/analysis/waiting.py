"""How long work waited to start. Work that was due and never started waits for ever."""

import math
from typing import NamedTuple

import numpy as np

from dashboard.analysis.columns import Columns, Ints, Mask, chunks


class WaitTimes(NamedTuple):
    started: Ints  # Milliseconds, one for each container that started.
    never: int  # Containers that were due, and still wait or were refused.

    def percentile(self, percent: float) -> float:
        """The nearest-rank percentile in seconds: infinite if it falls on work that never started, 0 with no work."""
        rank = math.ceil(percent * (len(self.started) + self.never) / 100)
        if rank > len(self.started):
            return math.inf
        return int(np.partition(self.started, rank - 1)[rank - 1]) / 1000 if rank else 0.0


def wait_times(columns: Columns, time: int, asks: Mask | None = None, settled: bool = True) -> WaitTimes:
    """The waits of all work, or of some asks, that was due by `time`.

    For a finished run, pass `OPEN` as the time, which takes in the later stages that never became due.
    For a run that is still being computed, pass `settled=False`: work that may yet start is then left out.
    """
    chosen = columns.ask_is_work & (columns.ask_due <= time)
    if asks is not None:
        chosen &= asks
    started, count = np.empty(len(columns.ask), np.int64), 0
    for part in chunks(len(columns.ask)):
        ask, start = columns.ask[part], columns.start[part]
        waits = (start - columns.ask_due[ask])[chosen[ask] & (start <= time)]
        started[count : count + len(waits)] = waits
        count += len(waits)
    started = started[:count]
    if not settled:
        return WaitTimes(started, int(columns.refusal_count[chosen[columns.refusal_ask]].sum()))
    return WaitTimes(started, max(0, int(columns.ask_count[chosen].sum()) - len(started)))
