"""The properties that Hadoop finds by searching their names: partitions, user weights and templates."""

from typing import Final

from dashboard.core.yarn.config.catalogue import LABELS, LEGACY_TEMPLATE, TEMPLATES
from dashboard.core.yarn.config.properties import Properties
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.java import hash_order

_LABEL_MARK: Final = LABELS + "."
_USER_MARK: Final = ".user-settings."


class KeyIndex:
    """Matches `ConfiguredNodeLabels` and `ConfigurationProperties`, which later templates do not update."""

    def __init__(self, read: Properties) -> None:
        self.labels: dict[str, list[str]] = {}  # By queue, the default partition first.
        self.user_weights: dict[str, dict[str, str]] = {}  # By queue: each user's key.
        self.templates: dict[str, dict[str, str]] = {}  # By `path.template`: values by the rest of their key.
        for key, value in read.values.items():
            if not key.startswith(CS):
                continue
            if _LABEL_MARK in key:
                self._add_label(read, key)
            if _USER_MARK in key:
                path, _, rest = key[len(CS) :].partition(_USER_MARK)
                if ".weight" in rest[1:]:
                    self.user_weights.setdefault(path, {})[rest.replace(".weight", "", 1)] = key
            if "template." in key:
                for template in TEMPLATES:
                    path, found, rest = key[len(CS) :].partition(f".{template}.")
                    if found:
                        self.templates.setdefault(f"{path}.{template}", {})[rest] = value
        self.labels = {path: hash_order(labels) for path, labels in self.labels.items()}
        self.all_labels = hash_order(sorted({"", *[label for labels in self.labels.values() for label in labels]}))

    def _add_label(self, read: Properties, key: str) -> None:
        path, _, rest = key[len(CS) :].partition(_LABEL_MARK)
        label, dot, _ = rest.partition(".")
        if not dot or not path:
            form = f"{CS}QUEUE.{LABELS}.PARTITION.capacity"
            read.refuse("LABEL_KEY", path[:-1], key, f"{key} is incomplete. Write it as {form}, or remove it.")
            return
        labels = self.labels.setdefault(path[:-1], [""])
        if label not in labels:
            labels.append(label)

    def legacy_template(self, path: str) -> dict[str, str]:
        return self.templates.get(f"{path}.{LEGACY_TEMPLATE}", {})
