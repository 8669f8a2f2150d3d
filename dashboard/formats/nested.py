"""Finding Hadoop's properties inside the JSON and YAML of the tools that manage it."""

from collections.abc import Iterator
from typing import Any

from dashboard.formats.draft import Draft
from dashboard.formats.keys import is_scheduling
from dashboard.formats.settings import Setting
from dashboard.scenario.document import hadoop_text


def objects(data: object) -> Iterator[dict[str, Any]]:
    """Every mapping at any depth, in the order of the file."""
    pending = [data]
    while pending:
        item = pending.pop()
        if isinstance(item, dict):
            yield item
            pending.extend(reversed(item.values()))
        elif isinstance(item, list):
            pending.extend(reversed(item))


def settings_of(properties: object, draft: Draft) -> list[Setting]:
    settings = []
    for key, value in properties.items() if isinstance(properties, dict) else ():
        text = hadoop_text(value)
        if isinstance(text, str) and not text.startswith("!"):
            settings.append(Setting(str(key).strip(), text or None))
        elif is_scheduling(str(key)):
            draft.leave_out(f"{key}, whose value is a template's expression or a list. Write the value in.")
    return settings
