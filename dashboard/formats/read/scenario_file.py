"""Queuescope's own scenario, in YAML or JSON."""

from typing import Any

from msgspec.structs import replace

from dashboard.formats import hadoop_xml
from dashboard.formats.draft import Draft
from dashboard.formats.keys import is_secret
from dashboard.formats.read.configuration import settings_of, without_secrets
from dashboard.formats.settings import Settings
from dashboard.formats.source import Source
from dashboard.scenario.base import InputError, Record
from dashboard.scenario.document import typed
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import counted, listed
from dashboard.scenario.yarn import Yarn


def recognises(source: Source) -> bool:
    if source.syntax == "xml":
        return False
    # Other formats have a version too, but never so few other fields.
    bare = "version" in source.keys and len(source.keys - set(Scenario.__struct_fields__)) <= 1
    return bool(source.keys & {"yarn", "mesos"}) or (bare and not source.keys & {"properties", "slaves", "items"})


def over(earlier: Scenario, source: Source, draft: Draft, whole: bool) -> Scenario:
    """Each field that the file gives replaces the earlier one, but properties and flags override key by key."""
    data = source.data
    if source.repeats:
        raise InputError(f"{source.repeats[0]}. Keep one.")
    scenario = typed(data)
    if scenario.yarn:
        scenario = replace(scenario, yarn=_without_secrets(scenario.yarn, draft))
    halves = [name for name, half in (("YARN", scenario.yarn), ("Mesos", scenario.mesos)) if half]
    draft.say(f"a scenario for {' and '.join(halves) or 'no scheduler'}.")
    if whole:
        return scenario
    given = {"yarn": data.get("yarn") or {}, "mesos": data.get("mesos") or {}}
    about = {"nodes": "cluster", "agents": "cluster", "apps": "workload", "frameworks": "workload"}
    stale = {(system, about.get(field)) for system, fields in given.items() for field in fields}
    kept = [each for each in earlier.assumptions if (each.system, each.about) not in stale]
    return replace(_overlaid(earlier, scenario, data), assumptions=tuple(dict.fromkeys([*kept, *scenario.assumptions])))


def _overlaid[R: Record](earlier: R, later: R, given: dict[str, Any]) -> R:
    fields = {}
    for name in given:
        old, new = getattr(earlier, name), getattr(later, name)
        if name in ("yarn", "mesos") and old and new:
            new = _overlaid(old, new, given[name])
        fields[name] = old | new if isinstance(new, dict) else new
    return replace(earlier, **fields)


def _without_secrets(yarn: Yarn, draft: Draft) -> Yarn:
    def clean(properties: dict[str, str]) -> dict[str, str]:
        return {key: value for key, value in properties.items() if not is_secret(key, value)}

    properties, baseline = clean(yarn.properties), yarn.baseline
    if secrets := [key for key in yarn.properties if key not in properties]:
        draft.leave_out(f"{counted(len(secrets), 'secret')}: {listed(secrets)}.")
    if baseline:
        baseline = replace(baseline, properties=clean(baseline.properties))
    if baseline and baseline.xml:
        try:
            document = hadoop_xml.parse(baseline.xml)
        except InputError as error:
            raise InputError(f"yarn.baseline.xml, {error}") from error
        baseline = replace(baseline, xml=without_secrets(document, draft))
        imported = Settings()
        imported.add("the imported capacity-scheduler.xml", settings_of(document))
        draft.settings.warnings += [each for each in imported.warnings if each.key in properties]
    return replace(yarn, properties=properties, baseline=baseline)
