"""Placement rules as they are written: queue mappings, or JSON. Matches `MappingRuleCreator`."""

import json
from typing import Final, NamedTuple

from dashboard.core.yarn.config.properties import Properties
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.java import trim

MAPPINGS: Final = CS + "queue-mappings"
JSON_RULES: Final = CS + "mapping-rule-json"
RULE_SETS: Final = "yarn.scheduler.queue-placement-rules"
_FORMAT: Final = CS + "mapping-rule-format"

# What a rule does, and what it falls back on.
PLACE: Final = "place"
REJECT: Final = "reject"
SKIP: Final = "skip"
PLACE_DEFAULT: Final = "placeDefault"
SET_DEFAULT: Final = "setDefaultQueue"

_BELOW_PARENT: Final = {
    "user": "%user",
    "primaryGroup": "%primary_group",
    "secondaryGroup": "%secondary_group",
    "primaryGroupUser": "%primary_group.%user",
    "secondaryGroupUser": "%secondary_group.%user",
    "applicationName": "%application",
}
_POLICIES: Final = (*_BELOW_PARENT, "specified", "defaultQueue", "custom", REJECT, SET_DEFAULT)
_CHOICES: Final = {
    "type": ("user", "group", "application"),
    "policy": _POLICIES,
    "fallbackResult": (SKIP, REJECT, PLACE_DEFAULT),
}


class Rule(NamedTuple):
    key: str  # The property that holds it.
    subject: str  # user, group or application; empty to match every app.
    matches: str
    action: str
    target: str
    create: bool
    fallback: str


def read_rules(read: Properties) -> list[Rule]:
    form = read.values.get(_FORMAT, "legacy")
    if form == "legacy":
        return [*_mappings(read, MAPPINGS, 3), *_mappings(read, RULE_SETS + ".app-name", 2)]
    if form != "json":
        read.unreadable(_FORMAT, "", "legacy or json")
    elif JSON_RULES in read.values:
        try:
            return _json_rules(read.values[JSON_RULES])
        except (ValueError, RecursionError) as error:
            read.refuse("MAPPING", "", JSON_RULES, f"{JSON_RULES} cannot be read. {error}.")
    return []


def _mappings(read: Properties, key: str, length: int) -> list[Rule]:
    rules: list[Rule] = []
    for mapping in dict.fromkeys(read.words(key)):
        parts = [trim(part) for part in mapping.split(":") if trim(part)]
        if len(parts) != length or (length == 3 and parts[0] not in ("u", "g")):
            form = "u:USER:QUEUE or g:GROUP:QUEUE" if length == 3 else "APP:QUEUE"
            read.refuse("MAPPING", "", key, f'"{mapping}" in {key} is no mapping. Write {form}.')
            continue
        subject = "application" if length == 2 else "group" if parts[0] == "g" else "user"
        if subject == "user" and parts[1] == "%user":
            subject = ""
        rules.append(Rule(key, subject, parts[-2], PLACE, parts[-1], True, PLACE_DEFAULT))
    return rules


def _json_rules(text: str) -> list[Rule]:
    # Hadoop's reader stops at the end of the first value.
    document = json.JSONDecoder().raw_decode(text.lstrip())[0]
    listed = document.get("rules", []) if isinstance(document, dict) else None
    if not isinstance(listed, list) or not all(isinstance(fields, dict) for fields in listed):
        raise ValueError('Write it as {"rules": [{"type": ..., "matches": ..., "policy": ...}]}')
    return [_json_rule(number + 1, fields) for number, fields in enumerate(listed)]


def _json_rule(number: int, given: dict[str, object]) -> Rule:
    fields: dict[str, str] = {}
    for name in (*_CHOICES, "matches", "parentQueue", "customPlacement", "value", "create"):
        value = given.get(name)
        if isinstance(value, dict | list):
            raise ValueError(f'Give "{name}" in rule {number} a single value')
        if value is not None:
            fields[name] = value if isinstance(value, str) else json.dumps(value)
    policy = fields.get("policy", "")
    needed = {"custom": ["customPlacement"], SET_DEFAULT: ["value"]}.get(policy, [])
    for name in ("type", "policy", "matches", *needed):
        if name not in fields or (name == "matches" and not fields[name]):
            raise ValueError(f'Add "{name}" to rule {number}')
    for name, choices in _CHOICES.items():
        if fields.get(name, choices[0]) not in choices:
            raise ValueError(f'Make "{name}" in rule {number} one of {", ".join(choices)}')
    if fields.get("create", "true").lower() not in ("true", "false"):
        raise ValueError(f'Make "create" in rule {number} true or false')
    subject, matches = fields["type"], fields["matches"]
    if subject == "group" and matches == "*":
        raise ValueError(f'Rule {number} cannot match every group. Match the user "*"')

    target = fields[needed[0]] if needed else {"specified": "%specified", "defaultQueue": "%default"}.get(policy, "")
    if policy in _BELOW_PARENT:
        target = (fields["parentQueue"] + "." if "parentQueue" in fields else "") + _BELOW_PARENT[policy]
    return Rule(
        JSON_RULES,
        "" if subject == "user" and matches == "*" else subject,
        matches,
        policy if policy in (REJECT, SET_DEFAULT) else PLACE,
        target,
        policy != "defaultQueue" and fields.get("create", "true").lower() == "true",
        fields.get("fallbackResult", SKIP),
    )
