"""A run as pandas frames, for CSV files and for Python callers. Times are seconds; NaN is "not yet"."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dashboard.analysis.columns import Floats, ints
from dashboard.analysis.queues import QueueOutcome, queue_outcomes
from dashboard.analysis.summary import app_counts, app_state
from dashboard.analysis.timeline import timeline
from dashboard.core.ledger import ENDINGS, MODES, OPEN
from dashboard.core.reasons import NO_REASON, REASONS

if TYPE_CHECKING:
    from dashboard.core.simulation import Run

Fields = dict[str, Any]


def containers(run: Run) -> pd.DataFrame:
    """Every container or task that started, masters included."""

    def fields(system: str) -> Fields:
        columns = timeline(run, system).columns
        return {
            **_ask_fields(run, system, columns.ask),
            "node": _named([node.name for node in columns.nodes], columns.node),
            "partition": _named(columns.partitions, columns.node_partition[columns.node]),
            "mode": _named(MODES, columns.mode),
            "start": _seconds(columns.start),
            "end": _seconds(columns.end),
            "wait": _seconds(columns.start - columns.ask_due[columns.ask]),
            "state": _named(ENDINGS, columns.ending),
            **dict(zip(columns.resources, columns.ask_size[columns.ask].T, strict=True)),
        }

    return _frame(run, fields)


def apps(run: Run) -> pd.DataFrame:
    """Every app and framework, with its containers by state at the end of the run."""

    def fields(system: str) -> Fields:
        ledger = run.ledgers[system]
        submit, start = ints(app.submit for app in ledger.apps), ints(app.start for app in ledger.apps)
        return {
            "app": [app.name for app in ledger.apps],
            "queue": [app.queue for app in ledger.apps],
            "user": [app.user for app in ledger.apps],
            "state": [app_state(app, run.time) for app in ledger.apps],
            "submit": _seconds(submit),
            "start": _seconds(start),
            "end": _seconds(ints(app.end for app in ledger.apps)),
            "wait": _seconds(np.where(start == OPEN, OPEN, start - submit)),
            "reason": ["" if app.reason == NO_REASON else REASONS[app.reason].code for app in ledger.apps],
            **app_counts(ledger, timeline(run, system).columns, run.time),
        }

    return _frame(run, fields)


def queues(run: Run) -> pd.DataFrame:
    """Every queue and role over the whole run. Amounts are of memory, and `inf` is a wait that never ended."""

    def fields(system: str) -> Fields:
        outcomes = queue_outcomes(timeline(run, system))
        return {name: [getattr(outcome, name) for outcome in outcomes] for name in QueueOutcome._fields}

    return _frame(run, fields)


def waits(run: Run) -> pd.DataFrame:
    """Every span in which some of an app's containers waited for one reason."""

    def fields(system: str) -> Fields:
        columns = timeline(run, system).columns
        return {
            **_ask_fields(run, system, columns.wait_ask),
            "reason": _named([reason.code for reason in REASONS], columns.wait_reason),
            "containers": columns.wait_count,
            "start": _seconds(columns.wait_start),
            "end": _seconds(columns.wait_end),
        }

    return _frame(run, fields)


def rejections(run: Run) -> pd.DataFrame:
    """Every refusal of containers."""

    def fields(system: str) -> Fields:
        columns = timeline(run, system).columns
        rows = columns.refusal_reason != NO_REASON
        return {
            **_ask_fields(run, system, columns.refusal_ask[rows]),
            "reason": _named([reason.code for reason in REASONS], columns.refusal_reason[rows]),
            "containers": columns.refusal_count[rows],
            "time": _seconds(columns.refusal_time[rows]),
        }

    return _frame(run, fields)


TABLES: dict[str, Callable[[Run], pd.DataFrame]] = {
    table.__name__: table for table in (containers, apps, queues, waits, rejections)
}


def _frame(run: Run, fields: Callable[[str], Fields]) -> pd.DataFrame:
    frames = [pd.DataFrame({"system": system, **fields(system)}) for system in run.ledgers]
    return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()


def _ask_fields(run: Run, system: str, asks: NDArray[Any]) -> Fields:
    ledger, columns = run.ledgers[system], timeline(run, system).columns
    return {
        "app": _named([app.name for app in ledger.apps], columns.ask_app[asks]),
        "queue": _named([ask.queue for ask in ledger.asks], asks),
        "user": _named([app.user for app in ledger.apps], columns.ask_app[asks]),
        "master": columns.ask_is_master[asks],
    }


def _named(names: Sequence[str], positions: NDArray[Any]) -> pd.Categorical[str]:
    """Each name is held once, however many rows have it."""
    distinct = pd.Categorical(list(names))
    return pd.Categorical.from_codes(distinct.codes[positions], distinct.categories)


def _seconds(times: NDArray[Any]) -> Floats:
    seconds: Floats = np.where(times == OPEN, np.nan, times / 1000)
    return seconds
