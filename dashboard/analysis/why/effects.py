"""What a change does to the app that it was made for, and to everybody else: two whole runs, side by side."""

from typing import Any

import numpy as np

from dashboard.analysis.columns import Floats, Mask, total_by
from dashboard.analysis.units import counted, duration
from dashboard.analysis.why.episodes import Episode, Episodes
from dashboard.analysis.why.model import Difference
from dashboard.core.ledger import FINISHED, MASTER, OPEN
from dashboard.core.reasons import NO_REASON
from dashboard.edits.changes import PROPERTIES, Change, value_of
from dashboard.edits.quantities import plain
from dashboard.edits.records import Place
from dashboard.scenario.model import Scenario

NOTICEABLE_SECONDS = 3
NOTICEABLE_SHARE = 0.1
MOST_LOSERS = 3


def _asks(run: Episodes, episode: Episode) -> Mask:
    """The ledger's rows for the request, its repeats included."""
    columns = run.columns
    asks: Mask = (columns.ask_app == episode.app) & (run.ask_request == episode.request) & ~columns.ask_resumes
    return asks


def unstarted(run: Episodes, episode: Episode, time: int = OPEN) -> int:
    """How many of the request's containers have not started by then. The app itself counts as its master."""
    columns, asks, app = run.columns, _asks(run, episode), run.ledger.apps[episode.app]
    if not asks.any():
        return int(app.reason != NO_REASON)
    due = asks & (columns.ask_due <= time)
    due[asks.argmax()] = True  # Repeats may come later, but the first was wanted all along.
    return int(columns.ask_count[due].sum() - (due[columns.ask] & (columns.start <= time)).sum())


def is_idle(run: Episodes, episode: Episode, time: int = OPEN) -> bool:
    """Whether the app has work that is due, and none of it has started."""
    columns = run.columns
    tasks = (columns.ask_app == episode.app) & ~columns.ask_is_master & (columns.ask_due <= time)
    return bool(tasks.any()) and not (tasks[columns.ask] & (columns.start <= time)).any()


def _waits(run: Episodes, episode: Episode) -> Floats:
    columns = run.columns
    rows = _asks(run, episode)[columns.ask]
    seconds: Floats = (columns.start[rows] - columns.ask_due[columns.ask[rows]]) / 1000
    return seconds


def gain(before: Episodes, after: Episodes, episode: Episode, noun: str) -> str | None:
    """None unless the work that was held up starts, where it did not, or starts noticeably sooner."""
    left, was_left = unstarted(after, episode), unstarted(before, episode)
    waits, app = _waits(after, episode), after.ledger.apps[episode.app]
    whole = episode.request == MASTER
    if left > was_left or (app.start == OPEN and (noun == "container" or is_idle(after, episode))):
        return None
    if left < was_left and whole:
        start = f"after {duration(waits.max())}" if len(waits) and waits.max() else "at once"
        return f"It starts {start}" + (", but its own containers do not." if is_idle(after, episode) else ".")
    if left < was_left and len(waits):
        rest = f", and {left:,} still never" if left else ""
        return f"{counted(was_left - left, f'more {noun}')} start{'s' * (was_left - left == 1)}{rest}."
    old = _waits(before, episode)
    if episode.is_final or not len(waits) or not len(old) or not _is_noticeable(waits.mean(), old.mean()):
        return None
    subject = (
        "It waits" if whole else f"Its {counted(len(waits), noun)} wait" + ("s" if len(waits) == 1 else ", on average,")
    )
    if whole and not waits.any():
        return f"It starts at once, instead of after {duration(old.mean())}."
    return f"{subject} {duration(waits.mean())} instead of {duration(old.mean())}."


def _is_noticeable(shorter: Any, longer: Any) -> Any:
    return longer - shorter >= np.maximum(NOTICEABLE_SECONDS, NOTICEABLE_SHARE * longer)


class _Fates:
    """By app: the containers that never start, the mean wait of the rest, and those that are killed."""

    def __init__(self, run: Episodes) -> None:
        columns = run.columns
        size, work = columns.app_count, columns.ask_is_work
        rows = work[columns.ask]
        apps = columns.ask_app[columns.ask]
        started = total_by(apps[rows], size)
        self.never = total_by(columns.ask_app, size, columns.ask_count * work) - started
        waits = (columns.start[rows] - columns.ask_due[columns.ask[rows]]) / 1000
        self.wait = np.bincount(apps[rows], waits, size) / started.clip(min=1)
        self.killed = total_by(apps[columns.ending > FINISHED], size)


def side_effects(before: Episodes, after: Episodes, episode: Episode, noun: str) -> tuple[list[str], list[str]]:
    """Sentences on the other apps that gain, and on those that lose, queue by queue."""
    old, new = _Fates(before), _Fates(after)
    others = np.arange(len(old.never)) != episode.app
    stranded = (new.never - old.never).clip(min=0)  # The app's own other requests count here.
    killed = (new.killed - old.killed).clip(min=0) * others
    same = others & (new.never == old.never)
    slower = same & _is_noticeable(old.wait, new.wait)
    helped = int((others & (new.never < old.never) | same & _is_noticeable(new.wait, old.wait)).sum())
    app = "app" if noun == "container" else "framework"
    gains = [f"{counted(helped, f'other {app}')} gain{'s' * (helped == 1)} too."] if helped else []

    losers: dict[str, list[int]] = {}
    for loser in np.flatnonzero(slower | (stranded > 0) | (killed > 0)).tolist():
        losers.setdefault(after.ledger.apps[loser].queue, []).append(loser)
    delay = (new.wait - old.wait) * slower
    worst = sorted(
        losers.items(), key=lambda each: (-stranded[each[1]].sum(), -killed[each[1]].sum(), -delay[each[1]].sum())
    )
    costs = []
    for queue, apps in worst[:MOST_LOSERS]:
        parts = []
        if count := int(stranded[apps].sum()):
            parts.append(f"{counted(count, f'more {noun}')} never start{'s' * int(count == 1)}")
        if count := int(killed[apps].sum()):
            parts.append(f"{counted(count, f'more {noun}')} killed")
        if slow := [each for each in apps if slower[each]]:
            who = f"{after.ledger.apps[slow[0]].name} waits" if len(slow) == 1 else f"{counted(len(slow), app)} wait"
            parts.append(f"{who} {duration(delay[slow].mean())} longer")
        costs.append(f"In {queue}, {'; '.join(parts)}.")
    if len(worst) > MOST_LOSERS:
        costs.append(
            f"Work loses in {counted(len(worst) - MOST_LOSERS, 'more queue' if app == 'app' else 'more role')}."
        )
    return gains, costs


def machines(scenario: Scenario) -> tuple[int, float]:
    """How many there are, and their price for an hour."""
    groups: list[Any] = [
        *(scenario.yarn.nodes if scenario.yarn else ()),
        *(scenario.mesos.agents if scenario.mesos else ()),
    ]
    return sum(group.count for group in groups), sum(group.count * (group.price or 0) for group in groups)


def hardware(before: Scenario, after: Scenario) -> list[str]:
    (had, paid), (has, pays) = machines(before), machines(after)
    price = f", at {pays - paid:,.2f} an hour" if pays > paid else ""
    return [f"{counted(has - had, 'more machine')}{price}."] if has > had else []


def differences(before: Scenario, after: Scenario, changes: list[Change]) -> list[Difference]:
    found = []
    for place in dict.fromkeys(change.place for change in changes):
        old, new, key = value_of(before, place), value_of(after, place), _name(after, place)
        if isinstance(old, dict) and isinstance(new, dict):
            changed = [name for name in old | new if old.get(name) != new.get(name)]
            found += [Difference(f"{key}.{name}", _text(old.get(name)), _text(new.get(name))) for name in changed]
        elif old != new:
            found.append(Difference(key, _text(old), _text(new)))
    return found


def _name(after: Scenario, place: Place) -> str:
    """A property's name, or the way to a field with each record called by its name."""
    if place[:-1] == PROPERTIES:
        return str(place[-1])
    steps = [
        step if isinstance(step, str) else (value_of(after, place[: at + 1]) or {}).get("name", str(step + 1))
        for at, step in enumerate(place)
    ]
    return ".".join(steps[len(steps) > 2 :])


def _text(value: Any) -> str | None:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {_text(each)}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(str(_text(each)) for each in value) or None
    if isinstance(value, bool):
        return str(value).lower()
    return None if value is None else plain(value) if isinstance(value, float) else str(value)
