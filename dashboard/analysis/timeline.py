"""One cluster's run, cut into as many time bins as a screen shows. Charts, Compare and Plan all read it."""

import math
from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from threading import Lock
from typing import TYPE_CHECKING, Any, Concatenate
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from dashboard.analysis.columns import Columns, Floats, chunks, ints
from dashboard.core.ledger import OPEN, Ledger

if TYPE_CHECKING:
    from dashboard.core.simulation import Run

MOST_BINS = 240
ROUND_STEPS = (1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 180, 300, 600, 900, 1_200, 1_800, 3_600)
SHORTEST_HORIZON = 30_000
KEPT_WEIGHT = 200 * 2**20


class Timeline:
    """A snapshot: it stays as it is when the run goes on. Times are milliseconds."""

    def __init__(self, system: str, ledger: Ledger, reached: int, done: bool) -> None:
        self.system = system
        self.reached = reached
        self.done = done
        self.columns = Columns(ledger, copy=not done)
        self.outages = list(ledger.outages)
        self.allowances = list(ledger.allowances)
        self.end = self._settled() if done else reached  # Averages are taken up to here.
        self.cutoff = OPEN if done else reached  # Work that is due by this time has a wait.
        last_submission = max((app.submit for app in ledger.apps), default=0)
        # A run under way leaves room for what is to come, but not so much that its first stretch is a sliver.
        extent = max(self.end, last_submission if done else min(last_submission, 5 * reached), SHORTEST_HORIZON)
        span = extent / MOST_BINS / 1000
        self.step = 1000 * next((step for step in ROUND_STEPS if step >= span), 3_600 * math.ceil(span / 3_600))
        self.horizon = math.ceil(extent / self.step) * self.step
        self.bins = math.ceil(self.end / self.step)
        self.filled = np.minimum(1.0, self.end / self.step - np.arange(self.bins))  # Less than 1 only for the last.
        self.memory: dict[Hashable, Any] = {}
        # Roughly its bytes, with what is derived from it.
        spans, rows = len(self.columns.ask) + len(self.columns.wait_ask), len(ledger.asks) + len(ledger.nodes)
        self.weight = 2**21 + 50 * spans + 1_000 * rows + 20_000 * len(ledger.queues)

    def _settled(self) -> int:
        """The last change. Where work runs or waits for ever, a little more, so that the lasting state shows."""
        columns = self.columns
        starts = (columns.start, columns.wait_start, columns.refusal_time, ints(row.time for row in self.outages))
        ends = (columns.end, columns.wait_end)
        last = max(int(times.max(initial=0, where=times != OPEN)) for times in (*starts, *ends))
        lasting = any((times == OPEN).any() for times in ends)
        return max(last + last // 10, SHORTEST_HORIZON) if lasting or not last else last

    def binned(self, keys: NDArray[Any], size: int, start: NDArray[Any], end: NDArray[Any], weights: Any) -> Floats:
        """For each key and bin, the time-weighted mean of the weights of that key's spans."""
        width = self.bins + 2
        changes, carried = np.zeros((2, size * width))
        weights = np.broadcast_to(weights, keys.shape)
        for part in chunks(len(keys)):
            rows, amounts = keys[part].astype(np.int64) * width, weights[part].astype(np.float64)
            for times, change in ((start[part], amounts), (end[part], -amounts)):
                late = np.minimum(times, self.end) / self.step
                whole = late.astype(np.int64)
                cells = rows + whole
                np.add.at(changes, cells, change)
                np.add.at(carried, cells, (late - whole) * change)
        # A change counts in its own bin for the part that is left, and in full from the next.
        changes -= carried
        changes[1:] += carried[:-1]
        means: Floats = changes.reshape(size, width).cumsum(axis=1)[:, : self.bins] / self.filled
        return means.round(5).clip(min=0)

    def lengths(self, start: NDArray[Any], end: NDArray[Any]) -> Floats:
        """The spans' lengths in seconds, as far as the run goes."""
        seconds: Floats = (np.minimum(end, self.end) - np.minimum(start, self.end)) / 1000
        return seconds

    @cached_property
    def node_spans(self) -> NDArray[np.int64]:
        """Rows of node, start and end: when each node was in the cluster."""
        since = dict.fromkeys(range(len(self.columns.nodes)), 0)
        spans = []
        for outage in self.outages:
            if outage.up:
                since.setdefault(outage.node, outage.time)
            elif outage.node in since:
                spans.append((outage.node, since.pop(outage.node), outage.time))
        spans += [(node, start, OPEN) for node, start in since.items()]
        return np.array(spans, np.int64).reshape(-1, 3)


_kept: WeakKeyDictionary[Run, dict[str, Timeline]] = WeakKeyDictionary()  # The most recently used last.
_keeping = Lock()


def timeline(run: Run, system: str, latest: bool = True) -> Timeline:
    """The timeline of the run's "yarn" or "mesos" cluster. Asking again costs nothing until the run advances.

    Without `latest`, one from before it advanced will do.
    """
    line = _kept.get(run, {}).get(system)
    if line is None or (latest and (line.reached, line.done) != (run.time, run.done)):
        line = Timeline(system, run.ledgers[system], run.time, run.done)
    with _keeping:
        _kept[run] = _kept.pop(run, {}) | {system: line}
        runs = [(each, sum(kept.weight for kept in lines.values())) for each, lines in _kept.items()]
        weight = sum(own for _, own in runs)
        # Two always stay: a run, and the one that it is compared with.
        for oldest, own in runs[:-2]:
            if weight > KEPT_WEIGHT:
                del _kept[oldest]
                weight -= own
    return line


def remembered[**Arguments, Result](
    reduce: Callable[Concatenate[Timeline, Arguments], Result],
) -> Callable[Concatenate[Timeline, Arguments], Result]:
    """Keep a reduction's results with their timeline. Callers must not change them."""

    @wraps(reduce)
    def recall(line: Timeline, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key = (reduce, args, tuple(kwargs.items()))
        if key not in line.memory:
            line.memory[key] = reduce(line, *args, **kwargs)
        result: Result = line.memory[key]
        return result

    return recall
