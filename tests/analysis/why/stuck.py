"""Why, checked on random stuck apps: `python -m tests.analysis.why.stuck [--apps 500] [--seed 0]`.

The reason is true if taking that rule out of the scenario removes that block, and if taking out each block that
follows starts the work. A fix is good if the scheduler starts with it, and the work then starts too.
"""

import argparse
import sys
from collections import Counter
from itertools import count, islice
from random import Random
from typing import NamedTuple

from dashboard import api
from dashboard.analysis.why.yarn.levers import PREEMPTION
from dashboard.core.ledger import MASTER, OPEN
from dashboard.core.reasons import NO_REASON, REASONS
from dashboard.core.simulation import simulate
from dashboard.scenario.document import from_data
from dashboard.scenario.model import Scenario
from tests.analysis.why.lifts import LIFTS, Document, adds_up
from tests.core.mesos.test_properties import drawn
from tests.hadoop import generator

MOST_LIFTS = 12
LONGEST_RUN = 1_500  # Seconds. Scenarios that go on for longer are passed over, to keep this quick.


class Stuck(NamedTuple):
    number: int
    scenario: Scenario
    system: str
    app: str
    request: int


def ledger_of(scenario, system):
    return simulate(scenario).ledgers[system]


def blocks(ledger):
    """By app and request, the reasons for which work is refused or waits for ever."""
    found = {}
    waits = ledger.waits
    lasting = [(waits.ask[row], waits.reason[row]) for row in range(len(waits.ask)) if waits.end[row] == OPEN]
    for ask, reason in [*lasting, *((each.ask, each.reason) for each in ledger.refusals if each.reason != NO_REASON)]:
        row = ledger.asks[ask]
        if ledger.apps[row.app].reason == NO_REASON:
            found.setdefault((ledger.apps[row.app].name, row.request), {})[REASONS[reason].code] = row
    return found | {
        (app.name, MASTER): {REASONS[app.reason].code: None} for app in ledger.apps if app.reason != NO_REASON
    }


def missing(ledger, name, request):
    """The containers of that request that never start; for an app as a whole, 1 if it never does."""
    app = next(position for position, row in enumerate(ledger.apps) if row.name == name)
    asks = {at for at, row in enumerate(ledger.asks) if (row.app, row.request) == (app, request)}
    if not asks:
        return int(ledger.apps[app].start == OPEN)
    return sum(ledger.asks[at].count for at in asks) - sum(ask in asks for ask in ledger.containers.ask)


def stuck_apps(system, seed):
    """One from each random scenario that has any: work that is refused, or still waits when all else is over."""
    for number in count():
        random = Random(f"why/{seed}/{number}")
        if system == "yarn":
            draft = generator.draft(random, ("3.4.3", "3.5.0")[number % 2], nodes=random.randint(1, 8))
            scenario = from_data(draft.case()["scenario"])
            if PREEMPTION in scenario.yarn.properties and any(app.relaunch for app in scenario.yarn.apps):
                continue  # The two can undo each other for an hour of heartbeats, in every trial.
        else:
            scenario = drawn(1_000_000 * seed + number)
        try:
            run = simulate(scenario, LONGEST_RUN)
        except api.RefusedError:
            continue
        if run.done and (found := blocks(run.ledgers[system])):
            yield Stuck(number, scenario, system, *random.choice(sorted(found)))


def lifted(stuck, scenario, request, code):
    """The scenario without that rule, and its run; None if the request still meets it, or it cannot be taken out."""
    document = Document(scenario, stuck.app, request)
    for lift in LIFTS.get(code, []):
        lift(document)
        try:
            ledger = ledger_of(document.scenario(), "yarn")
        except api.RefusedError:
            return None
        if code not in blocks(ledger).get((stuck.app, request), ()):
            return document.scenario(), ledger
    return None


def judge_reason(stuck, code, before):
    """How the reason was borne out. Raises if it was not."""
    ask = blocks(before)[stuck.app, stuck.request][code]
    assert ask is None or adds_up(stuck.scenario, before, ask, code) is not False, "the containers say otherwise"
    scenario, request = stuck.scenario, stuck.request
    for step in range(MOST_LIFTS):
        outcome = lifted(stuck, scenario, request, code)
        assert outcome or step, "lifting the rule leaves the block"
        if outcome is None:
            break
        scenario, ledger = outcome
        if missing(ledger, stuck.app, stuck.request) < missing(before, stuck.app, stuck.request):
            return "starts once later rules are lifted too" if step else "starts once the rule is lifted"
        own = {key[1]: codes for key, codes in blocks(ledger).items() if key[0] == stuck.app}
        if not own:
            break
        request = stuck.request if stuck.request in own else min(own)
        code = next(iter(own[request]))
    return "block removed, but the app is killed or held otherwise"


def judge(stuck):
    """The reason's code, how it was borne out, and the number of fixes."""
    before = ledger_of(stuck.scenario, stuck.system)
    answer = api.why(stuck.scenario, stuck.app, request=stuck.request, system=stuck.system)
    explanation = answer.explanation
    assert explanation.request == stuck.request
    assert [stage.verdict for stage in explanation.funnel.stages].count("binds") == 1
    for fix in answer.fixes:
        after = ledger_of(api.with_fix(stuck.scenario, fix), stuck.system)  # Raises if the scheduler would not start.
        assert next(row for row in after.apps if row.name == stuck.app).start != OPEN, fix.title
        assert missing(after, stuck.app, stuck.request) < missing(before, stuck.app, stuck.request), fix.title
    assert explanation.reason in blocks(before)[stuck.app, stuck.request]
    # For Mesos, tests/core/mesos/test_properties.py holds each reason against the allocator itself.
    evidence = judge_reason(stuck, explanation.reason, before) if stuck.system == "yarn" else "fixes checked"
    return explanation.reason, evidence, len(answer.fixes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--apps", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--system", choices=("yarn", "mesos"), default="yarn")
    options = parser.parse_args()
    apps, fixed, fixes, evidence, failures = Counter(), Counter(), Counter(), Counter(), 0
    for stuck in islice(stuck_apps(options.system, options.seed), options.apps):
        try:
            code, how, offered = judge(stuck)
        except Exception as error:
            failures += 1
            print(f"Scenario {stuck.number}, {stuck.app}, request {stuck.request}: {error!r}", flush=True)
            continue
        apps[code] += 1
        fixed[code] += offered > 0
        fixes[code] += offered
        evidence[how] += 1
    print(f"{'Reason':<30}{'Apps':>6}{'With a fix':>12}{'Fixes':>7}")
    for code, number in [*apps.most_common(), ("All", apps.total())]:
        counts = (fixed.total(), fixes.total()) if code == "All" else (fixed[code], fixes[code])
        print(f"{code:<30}{number:>6}{counts[0]:>12}{counts[1]:>7}")
    print(*(f"{number:>5} {how}" for how, number in evidence.most_common()), f"{failures:>5} failed", sep="\n")
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
