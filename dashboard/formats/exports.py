"""The table of what a scenario can be written as."""

from collections.abc import Callable
from typing import NamedTuple

from dashboard.formats.read import jobs_csv, nodes_csv
from dashboard.formats.write import configuration_xml, diff, emr, key_values, mesos_bodies, mutation, scenario_file
from dashboard.formats.xml_text import declared_encoding
from dashboard.scenario.base import InputError
from dashboard.scenario.mesos import Mesos
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import Yarn


class Export(NamedTuple):
    label: str
    help: str
    filename: str
    system: str  # The half of a scenario that it needs: "yarn", "mesos", or "" for neither.
    writer: Callable[[Scenario], str]

    def applies_to(self, scenario: Scenario) -> bool:
        return not self.system or getattr(scenario, self.system) is not None

    def text(self, scenario: Scenario) -> str:
        if not self.applies_to(scenario):
            raise InputError(f"{self.label} needs a scenario with a `{self.system}` part, and this one has none.")
        return self.writer(scenario)

    def content(self, scenario: Scenario) -> bytes:
        """The file to save. An imported XML file keeps the encoding that it declares."""
        text = self.text(scenario)
        try:
            return text.encode(declared_encoding(text) or "utf-8", "xmlcharrefreplace")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"yarn.baseline.xml declares an encoding that cannot be written: {error}.") from error


def _of_yarn(label: str, help: str, filename: str, write: Callable[[Yarn], str]) -> Export:
    return Export(label, help, filename, "yarn", lambda scenario: write(scenario.yarn or Yarn()))


def _of_mesos(label: str, help: str, filename: str, write: Callable[[Mesos], str]) -> Export:
    return Export(label, help, filename, "mesos", lambda scenario: write(scenario.mesos or Mesos()))


# By the name that `queuescope export --format` takes.
EXPORTS = {
    "xml": _of_yarn(
        "capacity-scheduler.xml",
        "The whole file, in the imported file's order and with its comments.",
        "capacity-scheduler.xml",
        lambda yarn: configuration_xml.scheduler_file(yarn.properties, yarn.baseline),
    ),
    "yarn-site": _of_yarn(
        "yarn-site.xml changes",
        "The changed properties that belong in yarn-site.xml.",
        "yarn-site-changes.xml",
        diff.site_changes,
    ),
    "resource-types": _of_yarn(
        "resource-types.xml changes",
        "The changed properties that belong in resource-types.xml.",
        "resource-types-changes.xml",
        diff.resource_type_changes,
    ),
    "diff": _of_yarn(
        "Diff", "The change since the import, to review or to patch with.", "capacity-scheduler.diff", diff.diff
    ),
    "mutation": _of_yarn(
        "Mutation body", "The change, for PUT /ws/v1/cluster/scheduler-conf.", "sched-conf.xml", mutation.mutation
    ),
    "properties": _of_yarn(
        "key=value", "Every property, for Ambari's text box or Dataproc.", "scheduler.properties", key_values.whole
    ),
    "properties-change": _of_yarn(
        "key=value changes", "Only the changed properties.", "change.properties", key_values.changed
    ),
    "emr": _of_yarn("EMR classifications", "Every scheduling property.", "emr-configurations.json", emr.whole),
    "emr-change": _of_yarn(
        "EMR changes",
        "Only the changed properties, to merge into your classifications.",
        "emr-change.json",
        emr.changed,
    ),
    "mesos-weights": _of_mesos("Mesos weights", "The body for PUT /weights.", "weights.json", mesos_bodies.weights),
    "mesos-quota": _of_mesos(
        "Mesos quota", "The UPDATE_QUOTA call, for POST /api/v1.", "quota.json", mesos_bodies.quota
    ),
    "yaml": Export("Scenario (YAML)", "Everything, to open again.", "scenario.yaml", "", scenario_file.as_yaml),
    "json": Export("Scenario (JSON)", "Everything, for programs.", "scenario.json", "", scenario_file.as_json),
}
# CSV files to fill in and import.
TEMPLATES = {
    "jobs-template": Export("Jobs CSV template", "One row for each app.", "jobs.csv", "", lambda _: jobs_csv.TEMPLATE),
    "nodes-template": Export(
        "Nodes CSV template", "One row for each kind of node.", "nodes.csv", "", lambda _: nodes_csv.TEMPLATE
    ),
}
