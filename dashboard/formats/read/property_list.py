"""Properties as plain JSON or YAML: /scheduler-conf and /conf as JSON, or a mapping from keys to values."""

from dashboard.formats.draft import Draft
from dashboard.formats.keys import is_scheduling
from dashboard.formats.nested import objects, settings_of
from dashboard.formats.source import Source


def recognises(source: Source) -> bool:
    listed = source.keys & {"property", "properties", "configuration"}
    return source.syntax != "xml" and bool(listed or any(map(is_scheduling, source.keys)))


def read(source: Source, draft: Draft) -> None:
    settings = []
    for each in objects(source.data):
        if key := each.get("name") or each.get("key"):
            found = settings_of({str(key): each.get("value")}, draft)
            settings += [setting._replace(final=each.get("isFinal") is True) for setting in found]
    # The endpoints list their keys in no order.
    settings.sort(key=lambda setting: setting.key)
    draft.configure("Hadoop configuration", settings or settings_of(source.data, draft))
