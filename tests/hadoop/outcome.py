"""What a timed run did, in one form for both sides, and the first place where two such runs part."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from dashboard.core.ledger import ENDINGS, MASTER, OPEN
from dashboard.core.problems import RefusedError
from dashboard.core.reasons import NO_REASON, REASONS
from dashboard.scenario.workload import all_apps

NEVER = -1


class Container(NamedTuple):
    start: int
    node: int
    app: int
    request: int
    end: int
    ending: str
    size: tuple


@dataclass
class Outcome:
    refused: str | None = None  # Why the scheduler would not start.
    containers: list = field(default_factory=list)
    refusals: Counter = field(default_factory=Counter)  # By time, app, request and reason.
    apps: list = field(default_factory=list)
    reservations: list = field(default_factory=list)  # Only shown, to help find the cause of a difference.
    waits: set = field(default_factory=set)  # Our reasons for waiting. Hadoop keeps none to compare.

    def facts(self):
        """All that is compared, but for the apps' final states, each after its time."""
        facts = Counter({(time, "refused", *rest): count for (time, *rest), count in self.refusals.items()})
        for start, node, app, request, end, ending, size in self.containers:
            facts[start, "start", app, request, node, size] += 1
            if end != NEVER:
                facts[end, "end", app, request, node, f"{ending}, started at {start / 1000:g} s"] += 1
        return facts


def our_outcome(scenario, until, resources):
    from dashboard.core.simulation import simulate

    try:
        return ledger_outcome(simulate(scenario, until).ledgers["yarn"], resources)
    except RefusedError as refusal:
        return Outcome(refused=str(refusal))


def ledger_outcome(ledger, resources):
    columns = [ledger.resources.index(name) for name in resources]
    asks = [(ask.app, ask.request) for ask in ledger.asks]
    sizes = [tuple(int(ask.size[column]) for column in columns) for ask in ledger.asks]
    refusals = Counter()
    for time, ask, count, reason in ledger.refusals:
        if reason != NO_REASON and ledger.apps[asks[ask][0]].state != "REJECTED":
            refusals[time, *asks[ask], REASONS[reason].code] += count
    rows, held = ledger.containers, ledger.reservations
    return Outcome(
        containers=[
            Container(start, node, *asks[ask], _time(end), ENDINGS[ending], sizes[ask])
            for ask, node, start, end, ending in zip(
                rows.ask, rows.node, rows.start, rows.end, rows.ending, strict=True
            )
        ],
        refusals=refusals,
        apps=[_app(app) for app in ledger.apps],
        reservations=[
            (start, node, *asks[ask], _time(end))
            for ask, node, start, end in zip(held.ask, held.node, held.start, held.end, strict=True)
        ],
        waits={REASONS[reason].code for reason in set(ledger.waits.reason)},
    )


def _time(time):
    return NEVER if time == OPEN else time


def _app(app):
    if app.state == "REJECTED":
        return app.state, REASONS[app.reason].code
    if app.state == "PENDING":
        return (app.state,)
    queue = re.sub(r"#\d+", "", app.queue)  # Hadoop does not number the queues that share a path.
    return (app.state, queue, app.end) if app.state in ("FINISHED", "KILLED") else ("ALIVE", queue)


def first_difference(scenario, hadoop, ours):
    """A few lines on the earliest difference, or None if the two agree."""
    if (hadoop.refused is None) != (ours.refused is None):
        return f"start-up: Hadoop {hadoop.refused or 'starts'}; ours {ours.refused or 'starts'}"
    names = _Names(scenario)
    app_differences = [
        (theirs, mine, f"app {name}: Hadoop {theirs}, ours {mine}")
        for name, theirs, mine in zip_longest(names.apps, hadoop.apps, ours.apps)
        if theirs != mine
    ]
    # A wrong admission explains the containers that follow; any other wrong state follows from them.
    for theirs, mine, text in app_differences:
        if not (theirs and mine) or "REJECTED" in (theirs[0], mine[0]) or theirs[1:2] != mine[1:2]:
            return text
    theirs, mine = hadoop.facts(), ours.facts()
    if theirs == mine:
        return app_differences[0][2] if app_differences else None
    only = {"Hadoop": theirs - mine, "ours": mine - theirs}
    time = min(fact[0] for facts in only.values() for fact in facts)
    lines = [f"containers at {time / 1000:g} s:"]
    for side, facts in only.items():
        now = [(fact, count) for fact, count in facts.items() if fact[0] == time]
        lines += [f"  only {side}: {count} x {names.fact(*fact[1:])}" for fact, count in now[:6]]
    for side, outcome in (("Hadoop", hadoop), ("ours", ours)):
        held = [row for row in outcome.reservations if row[0] <= time and (row[4] == NEVER or row[4] >= time)]
        lines += [f"  {side} reserved: {names.reservation(*row)}" for row in held[:6]]
    return "\n".join(lines)


def history(scenario, outcome):
    """Every fact of a run, a line each. Starts keep their order within a tick."""
    names = _Names(scenario)
    if outcome.refused:
        return [f"refused: {outcome.refused}"]
    rows = [(fact[0], f"{count} x {names.fact(*fact[1:])}") for fact, count in outcome.facts().items()]
    rows += [(row[0], f"reserved {names.reservation(*row)}") for row in outcome.reservations]
    lines = [f"{time / 1000:7g}  {text}" for time, text in sorted(rows, key=lambda row: row[0])]
    return lines + [f"app {name}: {state}" for name, state in zip(names.apps, outcome.apps, strict=True)]


class _Names:
    def __init__(self, scenario):
        self.apps = [app.name for app in all_apps(scenario.yarn, scenario.seed)]
        self.nodes = [group.node_name(position) for group in scenario.yarn.nodes for position in range(group.count)]

    def ask(self, app, request):
        return f"{self.apps[app]}[{'master' if request == MASTER else request}]"

    def fact(self, kind, app, request, *rest):
        detail = rest[0] if kind == "refused" else f"on {self.nodes[rest[0]]} {rest[1]}"
        return f"{kind} {self.ask(app, request)} {detail}"

    def reservation(self, start, node, app, request, end):
        span = f"from {start / 1000:g} s" + ("" if end == NEVER else f" to {end / 1000:g} s")
        return f"{self.ask(app, request)} on {self.nodes[node]} {span}"
