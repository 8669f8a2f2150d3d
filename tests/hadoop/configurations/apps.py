"""Random placement rules, and apps to try them with."""

import json

from dashboard.core.yarn.config.rules import JSON_RULES, MAPPINGS, RULE_SETS
from dashboard.core.yarn.config.settings.kinds import CS
from tests.hadoop.configurations.trees import ACLS

GROUPS = {"ana": ["eng", "sales"], "bo": ["sales"], "cy.d": ["o.ps", "etl", "a", "eng"], "users": ["b", "default"]}
USERS = (*GROUPS, "nobody")
APP_NAMES = ("etl", "report", "a.b")
VARIABLES = ("%user", "%user", "%primary_group", "%secondary_group", "%application", "%specified", "%default")
POLICIES = (
    *("specified", "reject", "defaultQueue", "user", "primaryGroup", "secondaryGroup", "primaryGroupUser"),
    *("secondaryGroupUser", "applicationName", "setDefaultQueue", "custom", "custom"),
)


def _spelled(draft, path):
    """In full, or from some way down."""
    parts = path.split(".")
    return ".".join(parts[draft.random.randrange(len(parts)) :]) if draft.chance(0.25) else path


def _target(draft, names):
    pick = draft.random.choice
    parent = _spelled(draft, pick(draft.creators * 4 + draft.parents))
    choices = [f"{parent}.{pick(names)}", pick(names)]
    if draft.leaves:
        choices += [_spelled(draft, pick(draft.leaves))] * 2
    if draft.creators:
        creator = _spelled(draft, pick(draft.creators))
        choices += [f"{creator}.{pick(names)}"] * 4 + [f"{creator}.{pick(names)}.{pick(names)}"] * 2
    return pick(choices)


def add_rules(draft):
    random, properties = draft.random, draft.properties
    if draft.chance(0.4):
        properties[CS + "queue-mappings-override.enable"] = "true"
    if draft.chance(0.5):
        sources = ["u:%user", "u:%user", "u:ana", "u:cy.d", "g:eng", "g:sales", "g:o.ps", "u : bo "]
        mappings = [f"{random.choice(sources)}:{_target(draft, VARIABLES)}" for _ in range(random.randint(1, 3))]
        properties[MAPPINGS] = random.choice([",", ",\n "]).join(mappings)
        if draft.chance(0.25):
            properties[RULE_SETS] = random.choice(["app-name", "user-group,app-name", ""])
            properties[RULE_SETS + ".app-name"] = (
                f"{random.choice(['etl', '%application'])}:{_target(draft, VARIABLES)}"
            )
    else:
        properties[CS + "mapping-rule-format"] = "json"
        properties[JSON_RULES] = json.dumps({"rules": [_json_rule(draft) for _ in range(random.randint(1, 4))]})


def _json_rule(draft):
    pick = draft.random.choice
    subject, matches = pick(
        [
            *[("user", "*")] * 4,
            ("user", "ana"),
            ("user", "cy.d"),
            ("group", "eng"),
            ("group", "%primary_group"),
            ("application", "etl"),
            ("application", "*"),
        ]
    )
    rule = {"type": subject, "matches": matches, "policy": pick(POLICIES)}
    optional = {
        "parentQueue": _spelled(draft, pick(draft.creators * 4 + draft.parents)),
        "fallbackResult": pick(["skip", "skip", "reject", "placeDefault"]),
        "create": pick([True, True, False, "false"]),
    }
    rule |= {name: value for name, value in optional.items() if draft.chance(0.6)}
    if rule["policy"] in ("custom", "setDefaultQueue"):
        rule["customPlacement" if rule["policy"] == "custom" else "value"] = _target(draft, VARIABLES)
    return rule


def steps(draft):
    random, taken = draft.random, []
    if draft.chance(0.35):
        draft.properties["yarn.acl.enable"] = "true"
        for suffix in ("acl_submit_applications", "acl_administer_queue"):
            draft.set("root", suffix, random.choice([" ", " ", *ACLS]))
    for number in range(random.randint(4, 16)):
        if number > 3 and draft.chance(0.2):
            taken.append({"kill": random.randrange(number)})
        elif number > 3 and draft.chance(0.3):
            taken.append({"monitors": number * 200_000})
        else:
            queue = "default" if draft.chance(0.4) else _target(draft, ("new", "new", "x", "ana", "x.y", ""))
            taken.append({"queue": queue or "default", "user": random.choice(USERS), "name": random.choice(APP_NAMES)})
    return taken
