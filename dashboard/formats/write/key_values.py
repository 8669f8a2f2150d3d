"""Properties as key=value text."""

import re

from dashboard.core.yarn.config.settings.kinds import file_of
from dashboard.formats.change import changes
from dashboard.formats.keys import is_acl
from dashboard.scenario.yarn import Yarn


def whole(yarn: Yarn) -> str:
    return _by_file({key: value for key, value in yarn.properties.items() if value})


def changed(yarn: Yarn) -> str:
    return _by_file({change.key: change.new for change in changes(yarn)})


def _by_file(properties: dict[str, str | None]) -> str:
    files: dict[str, list[str]] = {}
    for key, value in properties.items():
        line = f"# Remove {key}" if value is None else f"{key}={value if is_acl(key) else value.strip() or value}"
        # Hadoop trims the items of a list and parses JSON, so a line break in a value is only a space.
        files.setdefault(file_of(key), []).append(re.sub(r"[\r\n]\s*", " ", line))
    return "\n".join("\n".join([f"# {file}", *lines, ""]) for file, lines in sorted(files.items()))
