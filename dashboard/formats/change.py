"""What has changed since the import, and what deploying that takes."""

from typing import NamedTuple

from msgspec.structs import replace

from dashboard.core.problems import ERROR, WARNING
from dashboard.core.yarn.config.check import check_without_advice
from dashboard.core.yarn.config.refresh import Refresh, refresh
from dashboard.core.yarn.config.settings.kinds import NM, SCHEDULER_FILE, file_of
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import listed
from dashboard.scenario.yarn import Baseline, Yarn


class Change(NamedTuple):
    key: str
    old: str | None
    new: str | None

    @property
    def file(self) -> str:
        return file_of(self.key)


def changes(yarn: Yarn) -> list[Change]:
    """With no import, every property is new. An empty value is no value, as in Hadoop's XML."""
    old = yarn.baseline.properties if yarn.baseline else {}
    pairs = (Change(key, old.get(key) or None, yarn.properties.get(key) or None) for key in {**old, **yarn.properties})
    return [change for change in pairs if change.old != change.new]


def measured_from(scenario: Scenario, earlier: Scenario) -> Scenario:
    """The scenario with another's configuration as its baseline. Files that it lacks are taken to be unchanged."""
    yarn, before = scenario.yarn or Yarn(), earlier.yarn or Yarn()
    given, had = ({file_of(key) for key in each.properties} for each in (yarn, before))
    properties = {key: value for key, value in before.properties.items() if file_of(key) not in given} | yarn.properties
    old = {key: value for key, value in yarn.properties.items() if file_of(key) not in had} | before.properties
    xml = (before.baseline and before.baseline.xml) or (yarn.baseline and yarn.baseline.xml) or None
    baseline = Baseline(properties=old, xml=xml, reported=before.baseline.reported if before.baseline else ())
    return replace(
        scenario, yarn=replace(yarn, properties=properties, nodes=yarn.nodes or before.nodes, baseline=baseline)
    )


def refreshed(yarn: Yarn) -> Refresh:
    """What a ResourceManager that runs the baseline would make of the change."""
    return refresh(yarn.baseline.properties if yarn.baseline else yarn.properties, yarn)


def advice(yarn: Yarn) -> list[str]:
    """Sentences for whoever deploys the change: what would be refused, what to stop first, and what needs a restart."""
    at_start = check_without_advice(yarn).problems
    if refused := [each for each in at_start if each.severity == ERROR]:
        return [f"Hadoop would refuse this configuration: {each.message}" for each in refused]
    if not (yarn.baseline and (made := changes(yarn))):
        return []
    outcome = refreshed(yarn)
    lines = [each.message for each in outcome.problems if each.severity == ERROR]
    for file in dict.fromkeys(change.file for change in made if change.file != SCHEDULER_FILE):
        keys = listed(change.key for change in made if change.file == file)
        lines.append(f"Set these in {file}, whose changes are exported separately: {keys}.")
    if keys := listed(key for key in outcome.restart if not key.startswith(NM)):
        lines.append(f"Restart the ResourceManager: a refresh of the queues does not pick up {keys}.")
    if keys := listed(key for key in outcome.restart if key.startswith(NM)):
        lines.append(f"Restart the NodeManagers, which read {keys}.")
    if outcome.accepted and not outcome.restart:
        lines.append("No restart is needed: `yarn rmadmin -refreshQueues` applies this change.")
    return lines + [each.message for each in outcome.problems if each.severity == WARNING and each not in at_start]
