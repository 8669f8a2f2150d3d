"""Properties as Amazon EMR classifications."""

import json

from dashboard.formats.change import changes
from dashboard.formats.keys import PREFIX
from dashboard.scenario.yarn import Yarn


def whole(yarn: Yarn) -> str:
    return _classifications(yarn.properties)


def changed(yarn: Yarn) -> str:
    """A removed property is given as empty, which Hadoop reads as not set."""
    return _classifications({change.key: change.new or "" for change in changes(yarn)})


def _classifications(properties: dict[str, str]) -> str:
    classes: dict[str, dict[str, str]] = {}
    for key, value in properties.items():
        # Hadoop reads resource types from yarn-site.xml too.
        classes.setdefault("capacity-scheduler" if key.startswith(PREFIX) else "yarn-site", {})[key] = value
    listed = [{"Classification": name, "Properties": each} for name, each in sorted(classes.items())]
    return json.dumps(listed, indent=2, ensure_ascii=False) + "\n"
