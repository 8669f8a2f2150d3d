"""Amazon EMR classifications, in JSON or YAML: alone, in describe-cluster's answer, or in a CloudFormation template."""

from dashboard.formats.draft import Draft
from dashboard.formats.nested import objects, settings_of
from dashboard.formats.source import Source
from dashboard.scenario.base import InputError


def recognises(source: Source) -> bool:
    return source.syntax != "xml" and any(
        "Classification" in each or "classification" in each for each in objects(source.data)
    )


def read(source: Source, draft: Draft) -> None:
    settings = []
    for each in objects(source.data):
        fields = {str(name).lower(): value for name, value in each.items()}
        if "classification" in fields:
            settings += settings_of(fields.get("properties") or fields.get("configurationproperties"), draft)
    # Instance groups repeat the cluster's classifications, which is no duplicate to warn of.
    if not draft.configure("EMR classifications", dict.fromkeys(settings)):
        raise InputError(
            "these are EMR classifications, but none is capacity-scheduler or yarn-site with a scheduling property."
        )
    draft.lay_over_stock("EMR")
