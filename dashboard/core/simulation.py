"""A run: the one function from a scenario to its ledgers."""

import gc

from dashboard.core.ledger import OPEN, Ledger
from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.yarn.cluster import YarnCluster
from dashboard.scenario.model import Scenario


class Run:
    """The scenario's clusters on one clock. Raises `RefusedError` if a scheduler would not start."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.yarn = YarnCluster(scenario.yarn, scenario.events, scenario.seed) if scenario.yarn else None
        self.mesos = MesosCluster(scenario.mesos, scenario.events, scenario.seed) if scenario.mesos else None
        self.ledgers: dict[str, Ledger] = {}
        if self.yarn:
            self.ledgers["yarn"] = self.yarn.ledger
        if self.mesos:
            self.ledgers["mesos"] = self.mesos.ledger
        self.time = 0
        self.done = False

    def advance(self, until: float | None = None) -> None:
        """Run through the second `until`, or until nothing more can happen. Call again to go further."""
        limit = OPEN if until is None else round(until * 1000)
        collecting = gc.isenabled()
        gc.disable()  # A run makes millions of objects and little garbage, so searching for it is a waste.
        try:
            yarn_done = self.yarn.advance(limit) if self.yarn else True
            mesos_done = self.mesos.advance(limit) if self.mesos else True
        finally:
            if collecting:
                gc.enable()
        self.done = yarn_done and mesos_done
        self.time = max([ledger.time for ledger in self.ledgers.values()] + [0 if until is None else limit])


def simulate(scenario: Scenario, until: float | None = None) -> Run:
    run = Run(scenario)
    run.advance(until)
    return run
