"""What frameworks were told of their tasks. Tasks that went through the same states share one lane."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dashboard.analysis.timeline import Timeline
from dashboard.core.mesos import records
from dashboard.core.mesos.records import STATES, MesosLedger

DUPLICATE = len(STATES)  # TASK_RUNNING once more, after the framework had replaced the task.
NAMES = (*STATES, "DUPLICATE")
LASTING = (records.TASK_RUNNING, records.TASK_KILLING, records.TASK_UNREACHABLE, DUPLICATE)
BASE = len(NAMES) + 1
LONGEST_STORY = 12  # Tasks that differ only after so many updates share a lane.


class Lane(NamedTuple):
    app: int
    tasks: int
    story: list[str]  # The states, in order.
    spans: dict[str, list[tuple[float, float]]]  # When any of its tasks was in each state, in seconds.
    marks: dict[str, list[float]]  # When any of them reached a state that was its last.


def lanes_of(ledger: MesosLedger, line: Timeline, apps: list[int], most: int) -> tuple[list[Lane], int]:
    """At most `most` lanes, in the order of `apps`, and how many were left out. Troubled tasks keep their place."""
    if not len(ledger.updates.launch):
        return [], 0
    order = np.argsort(np.array(ledger.updates.launch), kind="stable")
    launch, start, state = (
        np.array(column, np.int64)[order]
        for column in (ledger.updates.launch, ledger.updates.time, ledger.updates.state)
    )
    app_of = np.array([ask.app for ask in ledger.asks])[np.array(ledger.launches.ask)]
    opens = np.diff(launch, prepend=-1) != 0
    closes = np.roll(opens, -1)
    doubled = [each.launch for each in ledger.resumptions if each.duplicate]
    state[np.isin(launch, doubled) & ~opens & (state == records.TASK_RUNNING)] = DUPLICATE
    horizon = np.minimum([app.end for app in ledger.apps], line.end)[app_of[launch]]
    end = np.where(closes, np.maximum(start, horizon), np.roll(start, -1))
    is_mark = closes & ~np.isin(state, LASTING)

    # A story is its states as the digits of one number. Untroubled, to finish or to run on is one story.
    place = np.minimum(np.arange(len(launch)) - np.flatnonzero(opens)[launch], LONGEST_STORY)
    told = (place < LONGEST_STORY) & ((state != records.TASK_FINISHED) | (place > 1))
    story = np.add.reduceat((state + 1) * told * BASE**place, np.flatnonzero(opens))
    stories, story_of = np.unique(story, return_inverse=True)
    keys, lane_of = np.unique(app_of * len(stories) + story_of, return_inverse=True)
    tasks = np.bincount(lane_of, np.array(ledger.launches.count)).astype(int).tolist()
    lane_app, lane_story = (keys // len(stories)).tolist(), stories[keys % len(stories)].tolist()

    position = {app: at for at, app in enumerate(apps)}
    wanted = [lane for lane, app in enumerate(lane_app) if app in position]
    kept = sorted(wanted, key=lambda lane: (lane_story[lane] < BASE, position[lane_app[lane]]))[:most]
    lanes = []
    for lane in sorted(kept, key=lambda lane: (position[lane_app[lane]], lane_story[lane])):
        own = (lane_of == lane)[launch]
        spans, marks = {}, {}
        for each in np.unique(state[own]).tolist():
            rows = own & (state == each)
            if (rows & ~is_mark).any():
                spans[NAMES[each]] = _joined(start[rows & ~is_mark], end[rows & ~is_mark], line.step)
            if (rows & is_mark).any() and each != records.TASK_FINISHED:
                marks[NAMES[each]] = [at for at, _ in _joined(start[rows & is_mark], start[rows & is_mark], line.step)]
        lanes.append(Lane(lane_app[lane], tasks[lane], _states(lane_story[lane]), spans, marks))
    return lanes, len(wanted) - len(kept)


def _states(story: int) -> list[str]:
    return [NAMES[digit - 1] for place in range(LONGEST_STORY) if (digit := story // BASE**place % BASE)]


def _joined(start: NDArray[Any], end: NDArray[Any], gap: int) -> list[tuple[float, float]]:
    """The spans in seconds, with those that overlap or are less than `gap` apart made one."""
    order = np.argsort(start, kind="stable")
    start, reach = start[order], np.maximum.accumulate(end[order])
    fresh = np.append(True, start[1:] >= reach[:-1] + gap)
    return list(zip((start[fresh] / 1000).tolist(), (reach[np.roll(fresh, -1)] / 1000).tolist(), strict=True))
