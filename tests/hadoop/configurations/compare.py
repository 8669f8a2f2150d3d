"""Puts a case to Hadoop's `Configured` task, and compares every answer with ours."""

import math

from dashboard.core.problems import ERROR
from dashboard.core.reasons import REASONS
from dashboard.core.yarn.config.capacities import resize
from dashboard.core.yarn.config.check import check, partitions_of
from dashboard.core.yarn.config.placement import place
from dashboard.core.yarn.config.refresh import refresh
from dashboard.core.yarn.config.upkeep import Upkeep
from dashboard.scenario.document import from_data
from tests.hadoop.question import reason_code

CS = "yarn.scheduler.capacity."
# The app found its leaf, and what follows is the engine's to decide.
AFTER_PLACEMENT = ("QUEUE_STOPPED", "MAX_APPLICATIONS")


def ask(jvm, case):
    yarn = from_data(case["scenario"]).yarn
    partitions = {name: exclusive for name, exclusive in partitions_of(yarn).items() if name}
    members = ";".join(f"{user}={','.join(groups)}" for user, groups in yarn.groups.items())
    extra = {"hadoop.user.group.static.mapping.overrides": members, "yarn.node-labels.enabled": "true"}

    def as_read_from_xml(properties):
        return {key: value for key, value in (properties | extra).items() if value}

    question = {
        "properties": as_read_from_xml(yarn.properties),
        "partitions": partitions,
        "nodes": [
            {"name": group.node_name(position), "partition": group.partition, "size": group.resources}
            for group in yarn.nodes
            for position in range(group.count)
        ],
        "refresh": as_read_from_xml(case["refresh"]) if "refresh" in case else None,
        "steps": case.get("steps", []),
    }
    return jvm.ask("Configured", question)


def describe(configuration, queue):
    """Our side of `Configured.describe`."""
    custom = sorted(range(2, len(configuration.resources)), key=configuration.resources.__getitem__)

    def amounts(vector):
        return [vector[position] for position in (0, 1, *custom)]

    facts = {
        "stopped": queue.stopped,
        "partitions": [sorted(queue.accessible_partitions), queue.default_partition],
        "allocation": amounts(queue.maximum_allocation),
        "lifetimes": [queue.maximum_lifetime, queue.default_lifetime],
        "preemption": [queue.preemption_disabled, queue.intra_queue_preemption_disabled],
        "priority": queue.priority,
    }
    for partition, share in queue.shares.items():
        facts["guaranteed " + partition] = amounts(share.guaranteed)
        facts["maximum " + partition] = amounts(share.maximum)
        facts["fractions " + partition] = _as_json(share.capacity, share.absolute_capacity, share.am_percent)
    if queue.is_leaf:
        facts["apps"] = [queue.max_applications, queue.max_applications_per_user, queue.max_parallel_apps]
        facts["users"] = _as_json(queue.user_limit_percent, queue.user_limit_factor, queue.user_weights.get("ana", 1))
    else:
        facts["children"] = [child.hadoop_path for child in queue.listed]
    return facts


def _as_json(*numbers):
    return [
        each if math.isfinite(each) else str(each).replace("inf", "Infinity").replace("nan", "NaN") for each in numbers
    ]


def _tree_difference(configuration, theirs, when):
    if set(theirs) != set(configuration.known):
        return f"queues {when}: only one side has {sorted(set(theirs) ^ set(configuration.known))}"
    for path, queue in configuration.known.items():
        ours = describe(configuration, queue)
        facts = set(ours | theirs[path])
        if not _hangs_in_tree(path, theirs):
            facts = {fact for fact in facts if fact.startswith(("guaranteed", "maximum"))}
        for fact in sorted(sorted(facts), key=lambda fact: not fact.startswith(("guaranteed", "maximum"))):
            if ours.get(fact) != theirs[path].get(fact):
                return f"{fact} of {path} {when}: Hadoop has {theirs[path].get(fact)}, we have {ours.get(fact)}"
    return None


def _hangs_in_tree(path, theirs):
    """Hadoop never finishes setting up a queue that a refresh registered without a parent."""
    parents = [parent for parent, facts in theirs.items() if path in facts.get("children", ())]
    return path == "root" or any(_hangs_in_tree(parent, theirs) for parent in parents)


def _verdict_difference(kind, refusal, problems):
    errors = [problem.message for problem in problems if problem.severity == ERROR]
    if refusal is not None and not errors:
        return f"{kind}-accepted by us, but Hadoop says {refusal}"
    return f"{kind}-refused by us alone: {errors[0]}" if errors and refusal is None else None


def _refreshed(case):
    before = case["scenario"]["yarn"]
    after = from_data(case["scenario"] | {"yarn": before | {"properties": case["refresh"]}}).yarn
    return refresh(before["properties"], after)


def difference(case, answer):
    yarn = from_data(case["scenario"]).yarn
    configuration = check(yarn)
    found = _verdict_difference("start", answer.get("refused"), configuration.problems)
    if found or "refused" in answer:
        return found
    found = _tree_difference(configuration, answer["queues"], "at start-up")
    if not found and "warnings" in answer:
        ours = {f"{notice.code} {notice.path}" for notice in resize(configuration, configuration.totals)}
        if ours != set(answer["warnings"]):
            found = (
                f"warnings: only Hadoop has {set(answer['warnings']) - ours}, only we {ours - set(answer['warnings'])}"
            )
    if not found and "refresh" in case:
        change = _refreshed(case)
        found = _verdict_difference("refresh", answer.get("refreshRefused"), change.problems)
        if not found and change.accepted:
            found = _tree_difference(change.configuration, answer["refreshed"], "after the refresh")
    if not found and "steps" in answer:
        found = _steps_difference(configuration, yarn, case["steps"], answer)
    return found


def _steps_difference(configuration, yarn, steps, answer):
    upkeep, alive, last_submitted = Upkeep(configuration), {}, {}
    now = 0
    for number, (step, outcome) in enumerate(zip(steps, [*answer["steps"], None], strict=False)):
        if "kill" in step:
            alive.pop(step["kill"], None)
        elif "monitors" in step:
            now = step["monitors"]
            if upkeep.removal_interval:
                upkeep.remove_idle(now, set(alive.values()), last_submitted)
            if upkeep.entitlement_interval:
                # No engine runs here, so none counts as parked. The timed suite judges parked apps.
                first_submitted = {path: submission for submission, path in reversed(alive.items())}
                upkeep.move_entitlements(set(alive.values()), first_submitted)
        else:
            now += 1
            known = set(configuration.queues)
            crowded = len(alive) >= configuration.integer(CS + "maximum-applications")
            groups = yarn.groups.get(step["user"], ())
            placed = place(configuration, step["queue"], step["user"], groups, step["name"], crowded=crowded)
            if outcome is None and placed.queue and "NumberFormatException" in answer["fatal"]:
                # A known difference: we warn of the unreadable number, and run the app with the default.
                warned = any(problem.code == "FAILS_ON_SUBMISSION" for problem in configuration.problems)
                return None if warned else f"placement of step {number}: Hadoop fails with {answer['fatal']}"
            last_submitted |= {configuration.queues[new].parent.path: now for new in set(configuration.queues) - known}
            ours = placed.queue.hadoop_path if placed.queue else REASONS[placed.reason].code
            # Where creating the queue ends in an internal error, we refuse the app.
            path, rejection = outcome or ("", answer["fatal"] if "PriorityACL" in answer["fatal"] else "unknown queue")
            code = _rejection_code(rejection)
            theirs = path if not rejection or (code in AFTER_PLACEMENT and "system" not in rejection) else code
            # A rejected app keeps the shortened path under which its queue was created.
            if ours != theirs and not (rejection and ours.endswith("." + theirs)):
                return f"placement of step {number}: Hadoop has {theirs} {answer.get('fatal', '')}, we have {ours}"
            if not rejection:
                alive[number], last_submitted[placed.queue.path] = placed.queue.path, now
        if outcome is None:
            return None if "queue" in step else f"fatal in Hadoop at step {number}: {answer['fatal']}"
    return _tree_difference(configuration, answer["afterwards"], "after the steps")


def _rejection_code(message):
    return "UNKNOWN_QUEUE" if "auto-create" in message or "auto create" in message else reason_code(message)


def features(case, answer):
    yarn = from_data(case["scenario"]).yarn
    configuration = check(yarn)
    yield "invalid, so refused at start-up" if "refused" in answer else "accepted at start-up"
    yield "legacy mode" if configuration.legacy else "vector mode"
    yield "dominant calculator" if configuration.dominant else "memory calculator"
    yield from (f"problem: {problem.code}" for problem in configuration.problems)
    if "refused" in answer:
        return
    queues = configuration.queues.values()
    written = [share.written for queue in queues for share in queue.labelled.values()]
    present = {
        "partitions": len(configuration.totals) > 1,
        "custom resources": len(configuration.resources) > 2,
        "no nodes": not any(configuration.total),
        "absolute capacities": any(each.is_absolute for each in written),
        "weights": any(each.vector_weight is not None for each in written),
        "mixed vectors": any(len({entry.type for entry in each.entries}) > 1 for each in written),
        "legacy auto-creation": any(queue.template for queue in queues),
        "flexible auto-creation": any(queue.creates_flexibly for queue in queues),
        "placement rules": configuration.rules,
        "queues created": set(answer.get("afterwards", ())) - set(answer["queues"]),
        "a path created twice": any(
            len(set(facts.get("children", ()))) < len(facts.get("children", ()))
            for path, facts in answer.get("afterwards", {}).items()
            if facts.get("children") != answer["queues"].get(path, {}).get("children")
        ),
        "known difference: an app ends in an error inside Hadoop": "fatal" in answer,
        "refresh accepted": "refreshed" in answer,
        "refresh refused": "refreshRefused" in answer,
    }
    yield from (name for name, found in present.items() if found)
    if "refresh" in case:
        yield from (f"refresh: {problem.code}" for problem in _refreshed(case).problems)
    for outcome in answer.get("steps", []):
        if outcome:
            yield "app: " + (_rejection_code(outcome[1]) if outcome[1] else "placed")
