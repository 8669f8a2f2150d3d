"""What has changed since the import, and what deploying that takes."""

from typing import NamedTuple

from msgspec.structs import replace

from dashboard.core.problems import ERROR, Problem
from dashboard.core.yarn.config.catalogue import locate
from dashboard.core.yarn.config.check import check
from dashboard.core.yarn.config.settings.kinds import SCHEDULER_FILE, file_of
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


def refresh_problems(yarn: Yarn) -> list[Problem]:
    """What a ResourceManager that runs the baseline would say to the change."""
    if not yarn.baseline:
        return []
    from dashboard.core.yarn.config.refresh import refresh

    return refresh(replace(yarn, properties=yarn.baseline.properties), yarn)


def advice(yarn: Yarn) -> list[str]:
    """Sentences for whoever deploys the change: what would be refused, what to stop first, and what needs a restart."""
    made = changes(yarn)
    refused = [problem.message for problem in check(yarn).problems if problem.severity == ERROR]
    lines = [f"Hadoop would refuse this configuration: {message}" for message in refused]
    if not (yarn.baseline and made):
        return lines
    if not refused:
        lines += [each.message for each in refresh_problems(yarn) if each.severity == ERROR]
    for file in dict.fromkeys(change.file for change in made if change.file != SCHEDULER_FILE):
        keys = listed(change.key for change in made if change.file == file)
        lines.append(f"These belong in {file}, and are exported separately: {keys}.")
    restart = [change.key for change in made if (place := locate(change.key)) and place.setting.restart]
    if managers := [key for key in restart if not key.startswith("yarn.nodemanager.")]:
        lines.append(f"Restart the ResourceManager: a refresh of the queues does not pick up {listed(managers)}.")
    if nodes := [change.key for change in made if change.key.startswith("yarn.nodemanager.")]:
        lines.append(f"Restart the NodeManagers, which read {listed(nodes)}.")
    return lines or ["No restart is needed: `yarn rmadmin -refreshQueues`, or the mutation, applies this."]
