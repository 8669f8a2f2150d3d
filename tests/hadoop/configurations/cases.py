"""Whole cases, and the cuts that make a failing one small."""

import re

from dashboard.core.yarn.config.catalogue import key_of
from dashboard.core.yarn.config.settings.kinds import CS
from tests.hadoop.configurations import apps
from tests.hadoop.configurations.mistakes import slip
from tests.hadoop.configurations.trees import SETTINGS, Draft
from tests.hadoop.shrink import _shorter, _with, _without_queues


def generate(random, hadoop):
    draft = Draft(random)
    case = {}
    if draft.chance(0.3):
        apps.add_rules(draft)
    refreshes = draft.chance(0.4)
    if not refreshes:
        case["steps"] = apps.steps(draft)
    for _ in range(random.choice([0, 0, 0, 0, 0, 1] if refreshes else [0, 0, 1, 1, 2, 2])):
        slip(draft, draft.properties)
    if refreshes:
        case["refresh"] = _changed(draft)
    yarn = {
        "hadoop": hadoop,
        "properties": draft.properties,
        "partitions": [{"name": label} for label in draft.labels],
        "nodes": draft.nodes,
        "groups": apps.GROUPS,
    }
    return {"scenario": {"version": 1, "yarn": yarn}} | case


def _changed(draft):
    random, before = draft.random, draft.properties
    if draft.chance(0.2):
        # Another tree altogether, in the same cluster, with the queues that it drops mostly stopped.
        other = Draft(random)
        after = {key: value for key, value in before.items() if not key.startswith(CS + "root.")}
        after |= {key: value for key, value in other.properties.items() if key.startswith(CS)}
        dropped = set(draft.leaves + draft.parents) - set(other.parents) - (set(other.leaves) - set(other.parents))
        stopped = sorted(dropped | (set(draft.leaves) & set(other.parents)))
        return after | {key_of("state", path): "STOPPED" for path in stopped if draft.chance(0.97)}
    after = dict(before)
    for _ in range(random.randint(0, 3)):
        change = random.choice([slip, _reweigh, _reweigh, _remove, _split_leaf, _set_state, _set_setting, _drop_label])
        change(draft, after)
    return after


def _children(properties, parent):
    return [name.strip() for name in properties.get(key_of("queues", parent), "").split(",") if name.strip()]


def _share_out(draft, properties, parent):
    names, weights = _children(properties, parent), draft.chance(0.5)
    for name in names:
        text = f"{draft.random.randint(0, 9)}w" if weights else f"{100 / len(names):.3f}"
        properties[key_of("capacity", f"{parent}.{name}")] = text


def _reweigh(draft, properties):
    parent = draft.random.choice(draft.parents)
    if draft.chance(0.3):
        properties[key_of("queues", parent)] = ",".join([*_children(properties, parent), "added"])
    _share_out(draft, properties, parent)


def _remove(draft, properties):
    parent = draft.random.choice(draft.parents)
    names = _children(properties, parent)
    if names:
        path = f"{parent}.{names.pop(draft.random.randrange(len(names)))}"
        properties[key_of("queues", parent)] = ",".join(names)
        _share_out(draft, properties, parent)
        _stop_somewhere(draft, properties, path)


def _split_leaf(draft, properties):
    if draft.leaves:
        path = draft.random.choice(draft.leaves)
        properties[key_of("queues", path)] = "left,right"
        _share_out(draft, properties, path)
        _stop_somewhere(draft, properties, path)


def _stop_somewhere(draft, properties, path):
    draft.random.choice([draft.properties, properties, {}])[key_of("state", path)] = draft.random.choice(
        ["STOPPED", "STOPPED", "stopped"]
    )


def _set_state(draft, properties):
    path = draft.random.choice(draft.leaves + draft.parents)
    for each in (draft.properties, properties):
        each[key_of("state", path)] = draft.random.choice(["STOPPED", "RUNNING", ""])


def _set_setting(draft, properties):
    suffix = draft.random.choice(list(SETTINGS))
    properties[key_of(suffix, draft.random.choice(draft.leaves + draft.parents))] = draft.random.choice(
        SETTINGS[suffix]
    )


def _drop_label(draft, properties):
    if draft.labels:
        under = re.escape(CS + draft.random.choice(draft.parents))
        label = draft.random.choice(draft.labels)
        for key in [key for key in properties if re.match(rf"{under}\..*accessible-node-labels\.{label}\.", key)]:
            del properties[key]


def smaller(case):
    """A property is cut from both sides of a refresh at once, and then from each alone."""
    yarn = ("scenario", "yarn")
    before = case["scenario"]["yarn"]["properties"]
    yield from (_with(case, (part,), None) for part in ("refresh", "steps") if part in case)
    if "steps" in case:
        steps = case["steps"]
        for number in reversed(range(len(steps))):
            kept = [step for step in steps[:number] + steps[number + 1 :] if step.get("kill") != number]
            if len(kept) == len(steps) - 1:
                yield case | {
                    "steps": [{"kill": step["kill"] - 1} if step.get("kill", 0) > number else step for step in kept]
                }
    yield from _shorter(case, (*yarn, "nodes"))
    for cut in _without_queues(case):
        if "refresh" in case:
            now = cut["scenario"]["yarn"]["properties"]
            after = {key: value for key, value in case["refresh"].items() if key in now or key not in before}
            cut["refresh"] = after | {key: value for key, value in now.items() if before.get(key) != value}
        yield cut
    for key in before:
        cut = _with(case, (*yarn, "properties", key), None)
        if key in case.get("refresh", ()):
            yield _with(cut, ("refresh", key), None)
        yield cut
    yield from (_with(case, ("refresh", key), None) for key in case.get("refresh", ()))
