"""Giving both sides of a comparison the same arrivals: which work comes, when, how much of it and for how long.

Where it goes and how it asks (queue, container size, capabilities) is configuration, so each side keeps its own.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from dashboard.edits.systems import System, mesos_of, with_mesos, with_yarn, yarn_of
from dashboard.formats.change import measured_from
from dashboard.scenario.mesos import Framework
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import App, Stream

_OF_A_REQUEST = ("count", "duration", "delay")
_OF_A_STREAM = (
    *("apps_per_hour", "start", "end", "daily_swing", "peak_hour", "users"),
    *("containers", "containers_spread", "duration", "duration_spread"),
)


def has_work(scenario: Scenario, system: System) -> bool:
    if system == "mesos":
        return bool(scenario.mesos and scenario.mesos.frameworks)
    return bool(scenario.yarn and (scenario.yarn.apps or scenario.yarn.generator))


def with_arrivals_of(scenario: Scenario, giver: Scenario, system: System) -> Scenario:
    scenario = replace(scenario, seed=giver.seed)
    if system == "mesos":
        return with_mesos(scenario, frameworks=_matched(mesos_of(scenario).frameworks, mesos_of(giver).frameworks))
    own, given = yarn_of(scenario), yarn_of(giver)
    return with_yarn(scenario, apps=_matched(own.apps, given.apps), generator=_matched(own.generator, given.generator))


def _matched[Work: (App, Framework, Stream)](own: Sequence[Work], given: Sequence[Work]) -> tuple[Work, ...]:
    namesakes = {each.name: each for each in own}
    return tuple(_arriving_as(namesakes.get(each.name, each), each) for each in given)


def _arriving_as[Work: (App, Framework, Stream)](own: Work, given: Work) -> Work:
    if own == given:
        return own
    if isinstance(own, Stream):
        return _taking(own, given, _OF_A_STREAM)  # type: ignore[no-any-return]
    requests: Any = given.requests
    if len(own.requests) == len(requests):
        requests = tuple(_taking(*pair, _OF_A_REQUEST) for pair in zip(own.requests, requests, strict=True))
    return replace(own, submit=given.submit, requests=requests)


def _taking(own: Any, given: Any, fields: Sequence[str]) -> Any:
    return replace(own, **{field: getattr(given, field) for field in fields})


def filled_from(candidate: Scenario, baseline: Scenario) -> Scenario:
    """Files that hold only part of a scenario, with the rest (site settings, nodes, events) as in the baseline."""
    if not (candidate.yarn and baseline.yarn):
        return candidate
    own, base = yarn_of(measured_from(candidate, baseline)), baseline.yarn
    yarn = replace(
        own, hadoop=base.hadoop, partitions=own.partitions or base.partitions, groups=own.groups or base.groups
    )
    assumptions = tuple(dict.fromkeys(candidate.assumptions + baseline.assumptions))
    return replace(candidate, yarn=yarn, events=candidate.events or baseline.events, assumptions=assumptions)
