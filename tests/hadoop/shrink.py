"""Makes a failing case small: each candidate is one cut, and the caller keeps those that still fail."""

from copy import deepcopy

from tests.hadoop.generator.draft import CS

REQUIRED = {"name", "queue", "resources", "count"}


def shrink(case, smaller, fails, budget):
    """Goes on from the same place after a cut that holds, and starts over until none does."""
    progress = True
    while progress:
        progress, tried = False, 0
        candidates = list(smaller(case))
        while tried < len(candidates) and (budget := budget - 1) > 0:
            if fails(candidates[tried]):
                case, progress = candidates[tried], True
                candidates = list(smaller(case))
            else:
                tried += 1
    return case


def smaller_scenarios(case):
    yarn = case["scenario"]["yarn"]
    apps = ("scenario", "yarn", "apps")
    for until in sorted({case["until"] // 2, case["until"] * 3 // 4, case["until"] - 1} - {case["until"], -1}):
        yield _with(case, ("until",), until)
    for path in (apps, ("scenario", "events"), ("scenario", "yarn", "nodes")):
        yield from _shorter(case, path)
    for position, group in enumerate(yarn["nodes"]):
        yield from _fewer(case, ("scenario", "yarn", "nodes", position, "count"), group.get("count", 1))
    yield from _without_queues(case)
    for key in yarn["properties"]:
        if not key.endswith("schedule-asynchronously.enable"):
            yield _with(case, ("scenario", "yarn", "properties", key), None)
    for position, app in enumerate(yarn["apps"]):
        yield from _shorter(case, (*apps, position, "requests"))
        yield from (_with(case, (*apps, position, key), None) for key in app if key not in REQUIRED | {"requests"})
        for number, request in enumerate(app["requests"]):
            path = (*apps, position, "requests", number)
            yield from _fewer(case, (*path, "count"), request.get("count", 1))
            yield from (_with(case, (*path, key), None) for key in request if key not in REQUIRED)


def _with(case, path, value):
    """A copy with one value changed, or removed if it is None. Only the containers on the way are copied."""
    copy = case.copy()
    if len(path) > 1:
        copy[path[0]] = _with(case[path[0]], path[1:], value)
    elif value is None:
        del copy[path[0]]
    else:
        copy[path[0]] = value
    return copy


def _shorter(case, path):
    items = case
    for step in path:
        items = items[step]
    size = len(items)
    while size:
        for start in range(0, len(items), size):
            yield _with(case, path, items[:start] + items[start + size :])
        size //= 2


def _fewer(case, path, count):
    return (_with(case, path, fewer) for fewer in sorted({1, count // 2, count - 1}) if 0 < fewer < count)


def _without_queues(case):
    """Drops one queue at a time. Its percentages go to a sibling, so that the sums still hold."""
    properties = case["scenario"]["yarn"]["properties"]
    for key, listed in properties.items():
        names = listed.split(",")
        if not (key.startswith(CS) and key.endswith(".queues") and len(names) > 1):
            continue
        for name in names:
            others = [other for other in names if other != name]
            prefix, heir = (f"{key.removesuffix('queues')}{child}." for child in (name, others[0]))
            kept = deepcopy(properties) | {key: ",".join(others)}
            for dropped in [each for each in properties if each.startswith(prefix)]:
                value, sibling = kept.pop(dropped), heir + dropped.removeprefix(prefix)
                if dropped.endswith(".capacity") and (value + kept.get(sibling, "?")).replace(".", "").isdigit():
                    kept[sibling] = f"{float(kept[sibling]) + float(value):g}"
            yield _with(case, ("scenario", "yarn", "properties"), kept)
