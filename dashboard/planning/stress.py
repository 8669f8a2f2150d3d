"""Harder days for a scenario: more work, or a rack lost."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from dashboard.edits.systems import System, mesos_of, with_mesos, with_yarn, yarn_of
from dashboard.scenario.base import InputError
from dashboard.scenario.mesos import Framework
from dashboard.scenario.model import Event, Scenario
from dashboard.scenario.yarn import App

MOST_GROWTH = 10_000


def checked_growth(percent: float) -> float:
    if not -100 < percent <= MOST_GROWTH:
        raise InputError(f"Growth is {percent:g}%, but must be above -100% and at most {MOST_GROWTH:,}%.")
    return percent


def grown(scenario: Scenario, system: System, percent: float) -> Scenario:
    """A generator draws more apps. Listed apps and frameworks ask for more containers, with fractions carried over."""
    factor = 1 + checked_growth(percent) / 100
    carried: dict[str, float] = defaultdict(float)

    def scaled(queue: str, count: int) -> int:
        exact = count * factor + carried[queue]
        whole = max(0, int(exact + 0.5)) if count else 0
        carried[queue] = exact - whole
        return whole

    def grown_app(app: App) -> App:
        return replace(app, requests=tuple(replace(each, count=scaled(app.queue, each.count)) for each in app.requests))

    def grown_framework(framework: Framework) -> Framework:
        requests, added = [], []
        for each in framework.requests:
            count = scaled(framework.name, each.count)
            if each.running and count > each.count:  # An imported task's agent has no room kept for more.
                added.append(replace(each, count=count - each.count, running=False, hosts=()))
                count = each.count
            requests.append(replace(each, count=count))
        return replace(framework, requests=(*requests, *added))

    if system == "mesos":
        return with_mesos(scenario, frameworks=tuple(map(grown_framework, mesos_of(scenario).frameworks)))
    yarn = yarn_of(scenario)
    streams = tuple(replace(each, apps_per_hour=round(each.apps_per_hour * factor, 9)) for each in yarn.generator)
    return with_yarn(scenario, apps=tuple(map(grown_app, yarn.apps)), generator=streams)


def without_a_rack(scenario: Scenario, group_name: str) -> Scenario:
    """The largest rack that holds some of the group is gone for the whole run, with every node in it."""
    memory: Counter[str] = Counter()
    own: set[str] = set()
    for group in yarn_of(scenario).nodes:
        for rack, count in Counter(map(group.rack_name, range(group.count))).items():
            memory[rack] += count * group.resources.get("memory-mb", 0)
            if group.name == group_name:
                own.add(rack)
    lost = max(sorted(own or memory), key=memory.__getitem__, default=None)
    return replace(scenario, events=(Event(at=0, kind="gone", target=lost), *scenario.events)) if lost else scenario
