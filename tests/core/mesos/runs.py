"""Small Mesos scenarios, written as in a file, and what became of them."""

from collections import Counter

import msgspec

from dashboard.core.ledger import OPEN
from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.mesos.records import STATES
from dashboard.core.reasons import NO_REASON, REASONS
from dashboard.scenario.model import Scenario


def agents(name="a", count=1, cpus=2, mem=1024, **fields):
    return {"name": name, "count": count, "resources": {"cpus": cpus, "mem": mem, **fields.pop("more", {})}, **fields}


def tasks(count=1, cpus=1, mem=128, **fields):
    return {"count": count, "resources": {"cpus": cpus, "mem": mem, **fields.pop("more", {})}, **fields}


def framework(name, *requests, can="", roles="r", **fields):
    return {"name": name, "roles": roles.split(), "capabilities": can.split(), "requests": requests, **fields}


def scenario(groups, *frameworks, events=(), seed=0, **mesos):
    mesos |= {"agents": groups if isinstance(groups, list) else [groups], "frameworks": frameworks}
    events = [dict(zip(("at", "kind", "target"), event, strict=True)) for event in events]
    return msgspec.convert({"mesos": mesos, "events": events, "seed": seed}, Scenario)


class Played:
    def __init__(self, *parts, until=None, **fields):
        self.scenario = parts[0] if isinstance(parts[0], Scenario) else scenario(*parts, **fields)
        self.cluster = MesosCluster(self.scenario.mesos, self.scenario.events, self.scenario.seed)
        self.ledger = self.cluster.ledger
        self.done = self.cluster.advance(OPEN if until is None else round(until * 1000))

    def app(self, name):
        return next(position for position, app in enumerate(self.ledger.apps) if app.name == name)

    def state(self, name):
        return self.ledger.apps[self.app(name)].state

    def _rows(self, name, table):
        return [row for row, ask in enumerate(table.ask) if self.ledger.asks[ask].app == self.app(name)]

    def spans(self, name):
        table = self.ledger.containers
        return [(table.start[row] / 1000, _seconds(table.end[row])) for row in self._rows(name, table)]

    def running(self, name, at=1e12):
        return sum(start <= at and (end is None or at < end) for start, end in self.spans(name))

    def hosts(self, name):
        table = self.ledger.containers
        return Counter(self.ledger.nodes[table.node[row]].name for row in self._rows(name, table))

    def reasons(self, name, at=1e12):
        """What waits, and what was refused."""
        waits, found = self.ledger.waits, Counter()
        for row in self._rows(name, waits):
            if waits.start[row] <= at * 1000 < waits.end[row]:
                found[REASONS[waits.reason[row]].code] += waits.count[row]
        for refusal in self.ledger.refusals:
            if refusal.reason != NO_REASON and self.ledger.asks[refusal.ask].app == self.app(name):
                found[REASONS[refusal.reason].code] += refusal.containers
        return found

    def statuses(self, name):
        return " ".join(state.removeprefix("TASK_") for state in self.ledger.statuses(self.app(name), OPEN))

    def told(self, name):
        """Every update, as (seconds, state)."""
        updates, own = self.ledger.updates, set(self._rows(name, self.ledger.launches))
        rows = zip(updates.launch, updates.time, updates.state, strict=True)
        return [(time / 1000, STATES[state].removeprefix("TASK_")) for launch, time, state in rows if launch in own]


def _seconds(time):
    return None if time == OPEN else time / 1000
