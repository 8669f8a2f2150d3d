"""Keep apps, streams and placement rules pointing at their queues when the tree changes."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec.structs import replace

from dashboard.edits.keys import PREFIX, QueueTree, name_of
from dashboard.edits.systems import drop_orphaned_events, with_yarn, yarn_of
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import App, Stream

Redirect = Callable[[str], str | None]  # A queue's new address; None if it is gone.

# Lists of colon-separated rules, and where in a rule the queue stands.
_RULE_LISTS = {
    f"{PREFIX}queue-mappings": -1,
    "yarn.scheduler.queue-placement-rules.app-name": -1,
    f"{PREFIX}workflow-priority-mappings": -2,
}
_JSON_RULES = f"{PREFIX}mapping-rule-json"


def follow(
    scenario: Scenario, properties: dict[str, str], moved: Redirect, *, leaf: Redirect | None = None
) -> Scenario:
    """The scenario with a new tree, in which every reference means what it meant, or else is removed.

    `moved` maps old paths to new ones. `leaf` does so, where it differs, for references that must be leaves.
    """
    yarn = yarn_of(scenario)
    old, new = QueueTree(yarn.properties), QueueTree(properties)
    to_parent, to_leaf = _respell(old, new, moved), _respell(old, new, leaf or moved)
    properties = dict(properties)
    for key in properties.keys() & _RULE_LISTS.keys():
        properties[key] = _follow_rule_list(properties[key], _RULE_LISTS[key], to_leaf)
    if _JSON_RULES in properties:
        properties[_JSON_RULES] = _follow_json_rules(properties[_JSON_RULES], to_parent, to_leaf)
    apps, generator = _follow_work(yarn.apps, to_leaf), _follow_work(yarn.generator, to_leaf)
    edited = with_yarn(scenario, properties=properties, apps=apps, generator=generator)
    if len(apps) + len(generator) < len(yarn.apps) + len(yarn.generator):
        return drop_orphaned_events(scenario, edited)
    return edited


def _respell(old: QueueTree, new: QueueTree, moved: Redirect) -> Redirect:
    """Change a reference only if it must, and keep a short name short while it is unambiguous."""

    @cache
    def respelt(reference: str) -> str | None:
        path = old.resolve(reference)
        if path is None:
            return reference
        target = moved(path)
        if target is None:
            return None
        spellings = [reference] if "." in reference else [reference, name_of(target)]
        return next((spelling for spelling in spellings if new.resolve(spelling) == target), target)

    return respelt


def _follow_work[Work: (App, Stream)](work: tuple[Work, ...], redirect: Redirect) -> tuple[Work, ...]:
    return tuple(
        each if queue == each.queue else replace(each, queue=queue)
        for each in work
        if (queue := redirect(each.queue)) is not None
    )


def _follow_rule_list(text: str, position: int, redirect: Redirect) -> str:
    rules = []
    for rule in text.split(","):
        parts = rule.split(":")
        if len(parts) > 1:
            reference = parts[position].strip()
            target = redirect(reference)
            if target is None:
                continue
            parts[position] = parts[position].replace(reference, target)
        rules.append(":".join(parts))
    return ",".join(rules)


def _follow_json_rules(text: str, to_parent: Redirect, to_leaf: Redirect) -> str:
    try:
        document = json.loads(text)
    except ValueError, RecursionError:
        return text  # Hadoop cannot read it either, which the check reports.
    rules = document.get("rules") if isinstance(document, dict) else None
    if not isinstance(rules, list):
        return text
    fields = {"parentQueue": to_parent, "value": to_leaf, "customPlacement": to_leaf}
    followed: list[Any] = []
    for rule in rules:
        given = rule if isinstance(rule, dict) else {}
        queues = {name: to(given[name]) for name, to in fields.items() if isinstance(given.get(name), str)}
        if None not in queues.values():
            followed.append(rule | queues if queues else rule)
    return text if followed == rules else json.dumps(document | {"rules": followed}, ensure_ascii=False)
