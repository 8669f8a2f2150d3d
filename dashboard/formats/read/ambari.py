"""Ambari's JSON: API answers, desired_config bodies, what configs.py saves, and blueprints."""

from typing import Any

from dashboard.formats.draft import Draft
from dashboard.formats.nested import objects, settings_of
from dashboard.formats.read.key_values import settings_in
from dashboard.formats.settings import Setting
from dashboard.formats.source import Source
from dashboard.scenario.base import InputError


def recognises(source: Source) -> bool:
    if source.keys & {"Blueprints", "blueprint", "Clusters", "items", "configurations"}:
        return True
    return "properties" in source.keys and any(
        isinstance(each.get("properties"), dict) for each in objects(source.data)
    )


def read(source: Source, draft: Draft) -> None:
    settings: list[Setting] = []
    for section in _sections(source.data):
        # A blueprint may leave out the "properties" level.
        found = settings_of(section.get("properties", section), draft)
        attributes = section.get("properties_attributes") or section.get("attributes")
        final = attributes.get("final") if isinstance(attributes, dict) else None
        for each in found:
            if each.key == "capacity-scheduler" and each.value:  # The editor's whole text box as one value.
                settings += settings_in(each.value)
            else:
                settings.append(each._replace(final=isinstance(final, dict) and final.get(each.key) in ("true", True)))
    if not draft.configure("Ambari configuration", settings):
        raise InputError(
            "this is Ambari's JSON, but it has no scheduling properties. "
            "Fetch /api/v1/clusters/NAME/configurations?type=capacity-scheduler&tag=TAG, or export the blueprint."
        )
    if any(group.get("configurations") for group in objects(source.data) if "components" in group):
        draft.leave_out("the host groups' own configurations.")


def _sections(data: object) -> list[dict[str, Any]]:
    """One for each type of configuration: its newest version, where the file holds a history."""
    newest: dict[str, dict[str, Any]] = {}
    for each in objects(data):
        if isinstance(each.get("properties"), dict) and ("type" in each or each is data):
            kind = str(each.get("type"))
            if _version(each) >= _version(newest.get(kind, {})):
                newest[kind] = each
        elif isinstance(each.get("configurations"), list) and "components" not in each:
            for entry in each["configurations"]:
                if isinstance(entry, dict) and "type" not in entry:
                    newest.update({kind: section for kind, section in entry.items() if isinstance(section, dict)})
    return list(newest.values())


def _version(section: dict[str, Any]) -> int:
    return int(version) if (version := str(section.get("version", ""))).isdecimal() else 0
