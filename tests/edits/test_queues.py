"""Structural edits keep every queue's keys, the order of the rest, and what references mean."""

import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.edits.capacities import rebalance, set_capacity, set_resource_capacity
from dashboard.edits.keys import PREFIX, QueueTree, is_within, name_of, queue_key
from dashboard.edits.mending import rebalance_all
from dashboard.edits.partitions import partition_names, remove_partition, rename_partition, set_partition_mode
from dashboard.edits.properties import set_property
from dashboard.edits.queues import add_queue, delete_queue, duplicate_queue, move_queue, rename_queue
from dashboard.scenario.base import InputError
from dashboard.scenario.model import Event, Scenario
from dashboard.scenario.yarn import App, NodeGroup, Partition, Yarn

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
# Names that begin with one another, or that are also settings.
NAMES = ["a", "ab", "a-b", "capacity", "queues", "state", "gpu"]
SETTINGS = ["capacity", "state", "accessible-node-labels.gpu.capacity", "user-settings.a.b.weight"]


def scenario_of(properties, events=(), **yarn):
    prefixed = {PREFIX + key: value for key, value in properties.items()}
    return Scenario(yarn=Yarn(properties=prefixed, **yarn), events=events)


def short(scenario):
    return {key.removeprefix(PREFIX): value for key, value in scenario.yarn.properties.items()}


@st.composite
def trees(draw):
    """Each value names the queue that it was written for, and so does each app."""
    properties, pending = {}, ["root"]
    while pending:
        path = pending.pop()
        most = 3 - path.count(".")
        names = draw(st.lists(st.sampled_from(NAMES), unique=True, min_size=2 * (path == "root"), max_size=most))
        properties |= {f"{path}.queues": ",".join(names)} if names else {}
        properties |= {f"{path}.{setting}": f"{path}|{setting}" for setting in SETTINGS}
        pending += [f"{path}.{name}" for name in names]
    properties = dict(draw(st.permutations(list(properties.items()))))
    tree = QueueTree(scenario_of(properties).yarn.properties)
    apps = [App(name=path, queue=name_of(path) if tree.resolve(name_of(path)) else path) for path in tree.leaves()]
    return scenario_of(properties, apps=tuple(apps)), draw(st.sampled_from(list(tree.children)[1:]))


def assert_carried(before, after, moved):
    old, new = QueueTree(before.yarn.properties), QueueTree(after.yarn.properties)
    for path in filter(moved, old.children):
        assert moved(path) in new.children
        for setting in SETTINGS:
            assert after.yarn.properties[queue_key(moved(path), setting)] == f"{path}|{setting}"
    assert {app.name: new.resolve(app.queue) for app in after.yarn.apps} == {
        app.name: moved(app.name) for app in before.yarn.apps if moved(app.name)
    }
    values = [value for value in before.yarn.properties.values() if "|" in value and moved(value.split("|")[0])]
    assert list(dict.fromkeys(value for value in after.yarn.properties.values() if "|" in value)) == values


def relocated(path, target):
    return lambda old: target + old[len(path) :] if is_within(old, path) else old


@seeded
@given(trees())
def test_a_rename_carries_keys_and_apps_and_can_be_undone(drawn):
    scenario, path = drawn
    target = path.rpartition(".")[0] + ".new"
    renamed = rename_queue(scenario, path, "new")
    assert_carried(scenario, renamed, relocated(path, target))
    assert list(short(rename_queue(renamed, target, name_of(path))).items()) == list(short(scenario).items())


@seeded
@given(trees())
def test_a_move_carries_keys_and_apps(drawn):
    scenario, path = drawn
    scenario = set_property(scenario, PREFIX + "root.queues", short(scenario)["root.queues"] + ",new")
    moved = move_queue(scenario, path, "root.new")
    where = relocated(path, f"root.new.{name_of(path)}")
    assert_carried(scenario, moved, lambda old: None if old == "root.new" else where(old))


@seeded
@given(trees())
def test_a_copy_changes_nothing_else_and_deleting_it_undoes_it(drawn):
    scenario, path = drawn
    copied = duplicate_queue(scenario, path)
    assert_carried(scenario, copied, lambda old: old)
    assert short(copied)[f"{path}-copy.state"] == f"{path}|state"
    assert list(short(delete_queue(copied, f"{path}-copy")).items()) == list(short(scenario).items())


@seeded
@given(trees())
def test_a_deletion_takes_only_the_subtree(drawn):
    scenario, path = drawn
    assert_carried(scenario, delete_queue(scenario, path), lambda old: None if is_within(old, path) else old)


@seeded
@given(st.lists(st.decimals(0, 100, places=3), min_size=1, max_size=9), st.booleans())
def test_rebalancing_gives_exactly_100_in_proportion(percents, keep):
    names = [f"q{number}" for number in range(len(percents))]
    capacities = {f"root.{name}.capacity": f"{percent:f}" for name, percent in zip(names, percents, strict=True)}
    scenario = scenario_of({"root.queues": ",".join(names)} | capacities)
    balanced = rebalance(scenario, "root", keep="root.q0" if keep else None)
    after = [Decimal(short(balanced)[key]) for key in capacities]
    assert sum(after) == 100 and min(after) >= 0
    assert rebalance(balanced, "root") == balanced
    if keep and len(after) > 1:
        assert after[0] == percents[0]
    elif any(percents):
        assert all(abs(new - old * 100 / sum(percents)) <= 0.01 for old, new in zip(percents, after, strict=True))


TWO = {"root.queues": "etl, adhoc", "root.etl.capacity": "60", "root.adhoc.capacity": "40"}


def test_rebalancing_vectors_goes_by_resource():
    scenario = scenario_of(TWO | {"root.etl.capacity": "[memory=60%,vcores=10%]"})
    after = short(rebalance(scenario, "root"))
    assert after["root.etl.capacity"] == "[memory=60%,vcores=20%]"
    assert after["root.adhoc.capacity"] == "[memory=40%,vcores=80%]"


def test_mappings_follow_a_rename_and_go_with_a_deletion():
    rules = {"rules": [{"policy": "user", "parentQueue": "root.etl"}, {"policy": "custom", "customPlacement": "adhoc"}]}
    mappings = "u:etl:etl.%user, g:ops:root.etl,u:%user:adhoc"
    scenario = scenario_of(TWO | {"queue-mappings": mappings, "mapping-rule-json": json.dumps(rules)})
    renamed = short(rename_queue(scenario, "root.etl", "load"))
    assert renamed["root.queues"] == "load, adhoc"
    assert renamed["queue-mappings"] == "u:etl:root.load.%user, g:ops:root.load,u:%user:adhoc"
    assert json.loads(renamed["mapping-rule-json"])["rules"][0]["parentQueue"] == "root.load"
    deleted = short(delete_queue(scenario, "root.etl"))
    assert deleted["queue-mappings"] == "u:%user:adhoc"
    assert json.loads(deleted["mapping-rule-json"])["rules"] == rules["rules"][1:]


def test_deleted_work_moves_or_goes_with_its_events():
    scenario = scenario_of(TWO, (Event(at=1, kind="kill", target="job"),), apps=(App(name="job", queue="etl"),))
    assert delete_queue(scenario, "root.etl", "root.adhoc").yarn.apps[0].queue == "adhoc"
    deleted = delete_queue(scenario, "root.etl")
    assert (deleted.yarn.apps, deleted.events) == ((), ())
    assert short(rebalance_all(deleted, "root"))["root.adhoc.capacity"] == "100"


def test_a_first_child_takes_over_the_leaf():
    leaf = TWO | {"root.etl.ordering-policy": "fair", "root.etl.accessible-node-labels.gpu.capacity": "100"}
    scenario = add_queue(scenario_of(leaf, apps=(App(name="job", queue="root.etl"),)), "root.etl", "night")
    after = short(scenario)
    assert after["root.etl.night.capacity"] == after["root.etl.night.accessible-node-labels.gpu.capacity"] == "100"
    assert after["root.etl.night.ordering-policy"] == "fair" and "root.etl.ordering-policy" not in after
    assert scenario.yarn.apps[0].queue == "root.etl.night"
    assert short(add_queue(scenario, "root.etl", "day"))["root.etl.day.capacity"] == "0"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("70%", "70"), (" 2.50 W", "2.5w"), ("[memory=4Gi, vcores=2]", "[memory=4Gi,vcores=2]"), ("", None)],
)
def test_capacities_as_typed(typed, stored):
    assert short(set_capacity(scenario_of(TWO), "root.etl", typed)).get("root.etl.capacity") == stored


def test_one_resource_changes_alone():
    mixed = set_capacity(scenario_of(TWO), "root.etl", "1.5 GiB")
    assert short(mixed)["root.etl.capacity"] == "[memory=1536,vcores=60%]"
    assert short(set_resource_capacity(mixed, "root.etl", "memory-mb", "60", "percentage")) == TWO


def test_a_partition_is_followed_everywhere():
    labels = {"root.etl.accessible-node-labels": "gpu,ssd", "root.etl.accessible-node-labels.gpu.capacity": "100"}
    scenario = scenario_of(
        TWO | labels,
        nodes=(NodeGroup(name="big", partition="gpu", resources={}),),
        apps=(App(name="job", partition="gpu"),),
    )
    renamed = rename_partition(set_partition_mode(scenario, "gpu", False), "gpu", "fast")
    assert renamed.yarn.partitions == (Partition(name="fast", exclusive=False),)
    assert "gpu" not in repr(renamed) and renamed.yarn.apps[0].partition == "fast"
    removed = remove_partition(renamed, "fast")
    assert partition_names(removed.yarn) == [] and short(removed) == TWO | {"root.etl.accessible-node-labels": "ssd"}


@pytest.mark.parametrize(
    ("edit", "arguments", "message"),
    [
        (add_queue, ("root", "a.b"), "no dots"),
        (add_queue, ("root", "etl"), "already has"),
        (add_queue, ("root", "leaf-queue-template"), "its own keys"),
        (rename_queue, ("root", "top"), "root queue cannot"),
        (move_queue, ("root.etl", "root.etl"), "into itself"),
        (delete_queue, ("root.gone",), "no queue root.gone"),
        (delete_queue, ("root.etl", "root"), "Choose a leaf"),
        (set_capacity, ("root.etl", "120"), "0 to 100"),
        (set_capacity, ("root.etl", "lots"), "not a capacity"),
        (set_capacity, ("root.etl", "[memory]"), "not a vector"),
        (set_capacity, ("root.etl", "[]"), "not a vector"),
        (set_capacity, ("root.etl", "2w", "", "maximum-capacity"), "cannot be a weight"),
        (set_property, (" ", "1"), "needs a name"),
    ],
)
def test_refusals_say_why(edit, arguments, message):
    with pytest.raises(InputError, match=message):
        edit(scenario_of(TWO), *arguments)
