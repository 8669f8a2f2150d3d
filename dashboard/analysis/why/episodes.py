"""Every wait and refusal of a run in one table, from which an app, and the moment to explain, are picked."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from dashboard.analysis.columns import Columns, Floats, Ints, Mask, ints
from dashboard.analysis.reasons import ROUTINE
from dashboard.analysis.timeline import Timeline, remembered
from dashboard.analysis.view import View
from dashboard.core.ledger import MASTER, OPEN, Ledger
from dashboard.core.reasons import NO_REASON, REASONS

_IS_ROUTINE = np.array([reason.code in ROUTINE for reason in REASONS])


class Episode(NamedTuple):
    """Containers of one request that wait for one reason from `start` to `end`, or are refused at `start`."""

    app: int
    request: int  # MASTER also stands for a whole app that is refused.
    reason: int
    start: int
    end: int
    containers: int
    refused: bool

    @property
    def code(self) -> str:
        return REASONS[self.reason].code

    @property
    def is_final(self) -> bool:
        """Whether that work never starts."""
        return self.refused or self.end == OPEN


class Episodes:
    def __init__(self, columns: Columns, ledger: Ledger) -> None:
        self.columns, self.ledger = columns, ledger
        self.ask_request = ints(ask.request for ask in ledger.asks)
        rejected = ints(app for app, row in enumerate(ledger.apps) if row.reason != NO_REASON)
        rows = [ledger.apps[app] for app in rejected.tolist()]
        waits = columns.wait_end > columns.wait_start
        refusals = (columns.refusal_reason != NO_REASON) & ~np.isin(columns.ask_app[columns.refusal_ask], rejected)
        asks = np.concatenate([columns.wait_ask[waits], columns.refusal_ask[refusals]])
        times = ints(row.submit if row.end == OPEN else row.end for row in rows)
        refused_at = np.concatenate([columns.refusal_time[refusals], times])

        self.app = np.concatenate([columns.ask_app[asks], rejected])
        self.request = np.concatenate([self.ask_request[asks], np.full(len(rows), MASTER)])
        self.queue = np.concatenate([columns.ask_queue[asks], ints(columns.queue_index.get(r.queue, -1) for r in rows)])
        self.reason = np.concatenate(
            [columns.wait_reason[waits], columns.refusal_reason[refusals], ints(row.reason for row in rows)]
        )
        self.count = np.concatenate([columns.wait_count[waits], columns.refusal_count[refusals], rejected * 0 + 1])
        self.start = np.concatenate([columns.wait_start[waits], refused_at])
        self.end = np.concatenate([columns.wait_end[waits], refused_at])
        self.refused: Mask = self.start == self.end
        self.notable: Mask = ~_IS_ROUTINE[self.reason]

    @cached_property
    def seconds(self) -> Floats:
        """For each, how long its request waited for its reason in all."""
        requests = self.app * (self.request.max(initial=0) + 2) + self.request - MASTER
        alike = np.unique(requests * len(REASONS) + self.reason, return_inverse=True)[1]
        lengths = (np.minimum(self.end, self.ledger.time) - self.start).clip(min=0) / 1000
        totals: Floats = np.bincount(alike, lengths).astype(np.float64)[alike]
        return totals

    def __getitem__(self, row: int) -> Episode:
        app, request, reason, start, end, count = (
            int(column[row]) for column in (self.app, self.request, self.reason, self.start, self.end, self.count)
        )
        if start == end:  # Containers are often refused one by one.
            alike = self.refused & (self.app == app) & (self.request == request) & (self.reason == reason)
            count = int(self.count[alike & (self.start == start)].sum())
        return Episode(app, request, reason, start, end, count, start == end)

    def view(self, line: Timeline, queue: str, reason: str) -> View:
        """It also knows the reasons of rejected apps that had no containers to count."""
        view = View(line, queue=queue)
        met = np.flatnonzero(np.bincount(self.reason)).tolist()
        view.reason = next((position for position in met if REASONS[position].code == reason), None)
        return view

    def within(self, view: View) -> Mask:
        """Those of the view's queue and reason. Routine waits count only if they are what was asked for."""
        chosen: Mask = view.subtree[self.queue] & (self.notable if view.reason is None else self.reason == view.reason)
        return chosen

    def at(self, time: int) -> Mask:
        return (self.start <= time) & (time < self.end)

    @cached_property
    def _order(self) -> Ints:
        keys = (self.start, self.start - self.end, -self.seconds, ~self.refused, self.end != OPEN, ~self.notable)
        return np.lexsort(keys)

    def ranked(self, chosen: Mask) -> Ints:
        """The worst first: work that waits for ever, work that is refused, then the longest waits."""
        return self._order[chosen[self._order]]

    def worst(self, *choices: Mask) -> Episode | None:
        """Of the first choice that holds any."""
        return next((self[self.ranked(chosen)[0]] for chosen in choices if chosen.any()), None)

    def worst_by_app(self, chosen: Mask) -> Ints:
        rows = self.ranked(chosen)
        return rows[np.sort(np.unique(self.app[rows], return_index=True)[1])]


@remembered
def episodes_of(line: Timeline, ledger: Ledger) -> Episodes:
    return Episodes(line.columns, ledger)


class Subject(NamedTuple):
    app: int
    time: int
    episode: Episode | None  # None if nothing holds the app up then.


def choose(episodes: Episodes, view: View, app: int | None, request: int | None, time: int | None) -> Subject | None:
    """What is left open goes to the worst case within the view. None if no app is named and none was held up."""
    inside = episodes.within(view)
    if app is None:
        now = inside & episodes.at(time) if time is not None else inside
        episode = episodes.worst(now, inside)
        if episode is None:
            return None
        shown = time if time is not None and now.any() else telling_time(episode, episodes.ledger)
        return Subject(episode.app, shown, episode)

    own = episodes.app == app
    asked = own if request is None else own & (episodes.request == request)
    if time is None:
        episode = episodes.worst(asked & inside, asked, own)
        time = telling_time(episode, episodes.ledger) if episode else episodes.ledger.apps[app].submit
        return Subject(app, time, episode)
    now, refused = episodes.at(time), episodes.refused & (episodes.start <= time)
    episode = episodes.worst(asked & inside & (now | refused), asked & now, asked & refused, own & now, own & refused)
    return Subject(app, time, episode)


def telling_time(episode: Episode, ledger: Ledger) -> int:
    """The start of an episode; or for one that lasts, the state in which the run ends."""
    return max(episode.start, ledger.time) if episode.end == OPEN else episode.start
