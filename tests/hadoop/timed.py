"""The suites whose cases are timed scenarios, compared container for container."""

from dashboard.scenario.document import from_data
from tests.hadoop import generator, shapes
from tests.hadoop.generator.placement import opportunistic
from tests.hadoop.outcome import first_difference, our_outcome
from tests.hadoop.question import FAULTS, hadoop_outcome, question, resource_names
from tests.hadoop.shrink import smaller_scenarios


class Timed:
    """Scenarios with contention, on up to 50 nodes and 30 queues."""

    smaller = staticmethod(smaller_scenarios)

    def __init__(self, allowed=generator.FEATURES, required=()):
        self.allowed = allowed
        self.required = required
        self.waits = set()  # In the case that was last compared.

    def generate(self, random, hadoop):
        return generator.draft(random, hadoop, self.allowed, self.required).case()

    def ask(self, jvm, case):
        """If Hadoop hangs in a heartbeat, the answer ends just before that tick, and says when."""
        asked = question(from_data(case["scenario"]), case["until"])
        answer = jvm.ask("TimedRun", asked)
        if "stuck" in answer:
            return jvm.ask("TimedRun", asked | {"until": answer["stuck"] - 1}) | answer
        return answer

    def difference(self, case, answer):
        if answer.get("stuck") == 0:
            return None
        scenario = from_data(case["scenario"])
        until = (answer["stuck"] - 1) / 1000 if "stuck" in answer else case["until"]
        ours = our_outcome(scenario, until, resource_names(scenario.yarn))
        self.waits = ours.waits
        return first_difference(scenario, hadoop_outcome(answer), ours)

    def features(self, case, answer):
        outcome = hadoop_outcome(answer)
        if outcome.refused:
            return {"seen: start-up refused"}
        reasons = {key[3] for key in outcome.refusals} | {app[1] for app in outcome.apps if app[0] == "REJECTED"}
        seen = {container.ending for container in outcome.containers} | (
            {"RESERVED"} if outcome.reservations else set()
        )
        if "stuck" in answer:
            seen.add("Hadoop hangs in a heartbeat (a known difference)")
        if any(fault in message for *_, message in answer["apps"] for fault in FAULTS):
            seen.add("Hadoop throws at a submission (a known difference)")
        kinds = {"reason": reasons, "seen": seen, "wait": self.waits}
        return {*case.get("features", ()), *(f"{kind}: {name}" for kind, names in kinds.items() for name in names)}


class NodeQueues(Timed):
    """Opportunistic and guaranteed containers on one node, whose ContainerScheduler is the real one."""

    FEATURES = ("dominant", "elastic", "stages", "kills", "node-loss", "container-sizes", "heartbeats", "master-limits")

    def generate(self, random, hadoop):
        draft = generator.draft(random, hadoop, [name for name in self.FEATURES if name in self.allowed], nodes=1)
        opportunistic(draft)
        return draft.case()


class Long(Timed):
    """500 nodes, 100 queues and over 50,000 containers."""

    def generate(self, random, hadoop):
        return shapes.long_busy_run(random, hadoop)

    def smaller(self, case):
        return ()
