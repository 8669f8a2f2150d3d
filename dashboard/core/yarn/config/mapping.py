"""Checks placement rules against the tree, and runs them. Matches `CSMappingPlacementRule` and its validation."""

from typing import Final

from dashboard.core.yarn.config.cluster import unknown_class
from dashboard.core.yarn.config.model import Configuration, QueueConfig
from dashboard.core.yarn.config.rules import PLACE, PLACE_DEFAULT, REJECT, RULE_SETS, SET_DEFAULT, Rule, read_rules
from dashboard.core.yarn.java import split, trim

_SECONDARY: Final = "%secondary_group"
_VARIABLES: Final = ("%user", "%primary_group", _SECONDARY, "%application", "%specified", "%default")


class RejectedError(Exception):
    """A rule rejects the app."""


def load_rules(configuration: Configuration) -> None:
    """Matches `CapacityScheduler.updatePlacementRules`."""
    read = configuration.read
    names = [name for name in read.values.get(RULE_SETS, "").split(",") if name] or ["user-group"]
    if len(set(names)) < len(names):
        read.unreadable(RULE_SETS, "", "each rule once")
    built_in = [name for name in names if name in ("user-group", "app-name")]
    for name in names:
        if name not in built_in:
            unknown_class(configuration, RULE_SETS, "", name, "user-group or app-name, or both with no space between")
    configuration.rules = read_rules(read) if built_in else []
    for rule in configuration.rules:
        fault = _fault_in(configuration, rule.target) if rule.action == PLACE else ""
        if fault:
            message = f'A rule in {rule.key} places apps in "{rule.target}", but {fault}. Correct the rule or the tree.'
            read.refuse("MAPPING_TARGET", "", rule.key, message)


def _fault_in(configuration: Configuration, target: str) -> str:
    """Matches `MappingRuleValidationContextImpl.validateQueuePath`."""
    parts = split(target, ".")
    fixed = 0
    while fixed < len(parts) and parts[fixed] not in _VARIABLES:
        fixed += 1
    if not parts or not all(parts[:fixed]):
        return "a part of that path is empty"
    if fixed == 0:
        return ""
    known = _from_root(configuration, ".".join(parts[:fixed]) if fixed < len(parts) else tidy(target))
    if known is None:
        return f"{'several queues are' if configuration.is_ambiguous(parts[0]) else 'no queue is'} named {parts[0]}"
    queue = configuration.find(known)
    if fixed == len(parts):
        if queue is not None:
            return "" if queue.is_leaf else "that is a parent"
        return "" if _is_creatable(configuration, known) else "there is no such queue, and its parent creates none"
    if queue is not None:
        return f"{known} is a leaf" if queue.is_leaf else ""
    return "" if _creates(configuration.find(known.rpartition(".")[0])) else f"there is no queue {known}"


def tidy(path: str) -> str:
    """`QueuePath` trims either side of the last dot."""
    parent, dot, leaf = path.rpartition(".")
    return f"{trim(parent)}.{trim(leaf)}" if dot else path


def _from_root(configuration: Configuration, path: str) -> str | None:
    parts = split(path, ".")
    first = configuration.find(parts[0]) if parts else None
    return None if first is None else ".".join([first.hadoop_path, *parts[1:]])


def _creates(queue: QueueConfig | None) -> bool:
    return queue is not None and (queue.creates_flexibly or queue.template is not None)


def _is_creatable(configuration: Configuration, path: str) -> bool:
    """Matches `MappingRuleValidationHelper`, which looks two levels up at most."""
    above = path.rpartition(".")[0]
    parent = configuration.find(above)
    if parent is not None:
        return _creates(parent)
    grandparent = configuration.find(above.rpartition(".")[0])
    return grandparent is not None and grandparent.creates_flexibly


class Mapper:
    """The rules' verdict on one app."""

    def __init__(self, configuration: Configuration, queue: str, user: str, groups: tuple[str, ...], app: str) -> None:
        self.configuration = configuration
        self.user = user
        self.groups = groups
        self.secondary = [_clean(group) for group in list(dict.fromkeys(groups))[1:]]
        self.variables = {
            "%user": _clean(user),
            "%specified": "" if queue == "default" else queue,
            "%application": app,
            "%default": "root.default",
        }
        if groups:
            self.variables["%primary_group"] = _clean(groups[0])
            if not self.secondary:
                self.variables[_SECONDARY] = ""

    def target(self) -> str | None:
        """The full path, or None if no rule places the app. Raises `RejectedError`."""
        for rule in self.configuration.rules:
            if not self._matches(rule):
                continue
            outcome = rule.action
            if outcome == SET_DEFAULT:
                self.variables["%default"] = self._in_text(rule.target)
            elif outcome == PLACE:
                path = self._leaf_for(rule.target, rule.create)
                if path is not None:
                    return path
                outcome = rule.fallback
            if outcome == PLACE_DEFAULT:
                path = self._leaf_for("%default", False)
                if path is not None:
                    return path
            if outcome in (REJECT, PLACE_DEFAULT):
                raise RejectedError
        return None

    def _matches(self, rule: Rule) -> bool:
        if not rule.subject:
            return True
        wanted = self._in_text(rule.matches)
        if rule.subject == "group":
            return wanted in self.groups
        return wanted == (self.user if rule.subject == "user" else self.variables["%application"])

    def _in_text(self, text: str) -> str:
        if "%" in text:
            for name in sorted(self.variables, key=len, reverse=True):
                text = text.replace(name, self.variables[name])
        return text

    def _in_path(self, pattern: str) -> str:
        parts: list[str] = []
        for part in split(pattern, "."):
            if part == _SECONDARY and self.secondary:
                existing = [name for name in self.secondary if self.configuration.find(".".join([*parts, name]))]
                parts.append(existing[0] if existing else "")
            else:
                parts.append(self.variables.get(part, part))
        return ".".join(parts)

    def _leaf_for(self, pattern: str, create: bool) -> str | None:
        configuration, written = self.configuration, tidy(self._in_path(pattern))
        path = _from_root(configuration, written) if all(written.split(".")) else None
        if path is None:
            return None
        queue = configuration.find(path)
        if queue is not None:
            return path if queue.is_leaf else None
        return path if create and _is_creatable(configuration, path) else None


def _clean(name: str) -> str:
    return name.replace(".", "_dot_")
