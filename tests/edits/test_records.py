"""Records, roles, whole systems, and typed quantities."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.edits import quantities, roles
from dashboard.edits.records import FieldError, add_record, change_record, duplicate_record, remove_record, set_groups
from dashboard.edits.systems import add_system, remove_system
from dashboard.scenario.base import InputError
from dashboard.scenario.document import from_data, to_data
from dashboard.scenario.model import Scenario

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
BOTH = add_system(add_system(Scenario(), "yarn"), "mesos")
WORKERS, AGENTS, SPARK = ("yarn", "nodes", 0), ("mesos", "agents", 0), ("mesos", "frameworks", 0)


def nested():
    scenario = roles.add_role(roles.add_role(BOTH, "batch", "web"), "", "batch2")
    scenario = add_record(
        scenario, (*AGENTS, "reservations"), {"roles": ["batch", "batch/web"], "resources": {"cpus": 1}}
    )
    scenario = add_record(scenario, (*AGENTS, "volumes"), {"name": "data", "role": "batch", "disk": 10})
    return change_record(scenario, (*SPARK, "requests", 0), {"volume": "data", "role": "batch"})


@pytest.mark.parametrize("place", [WORKERS, AGENTS, SPARK, (*SPARK, "requests", 0), ("yarn", "generator", 0)])
def test_removing_a_copy_undoes_it(place):
    copied = duplicate_record(BOTH, place)
    assert from_data(to_data(copied)) == copied != BOTH
    assert remove_record(copied, (*place[:-1], 1)) == BOTH


def test_events_follow_their_nodes():
    scenario = add_record(BOTH, ("events",), {"at": 5, "kind": "gone", "target": "worker-4"})
    assert change_record(scenario, WORKERS, {"name": "big"}).events[0].target == "big-4"
    assert change_record(scenario, WORKERS, {"count": 3}).events == ()
    assert remove_system(scenario, "yarn").events == ()
    assert remove_system(scenario, "mesos").events == scenario.events


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"name": "worker", "resources": {}}, "name"),
        ({"name": "big", "resources": {}, "count": -1}, "count"),
        ({"name": "big"}, "resources"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_a_bad_record_names_its_field(fields, field):
    with pytest.raises(FieldError) as raised:
        add_record(BOTH, ("yarn", "nodes"), fields)
    assert raised.value.field == field


@pytest.mark.parametrize("place", [("yarn", "nodes", 1), ("yarn", "nodes", -1), ("yarn", "nothing", 0)])
def test_a_place_that_is_gone(place):
    with pytest.raises(InputError, match="nothing at"):
        remove_record(BOTH, place)


def test_groups():
    grouped = set_groups(BOTH, "ana", ["eng", "ops"])
    assert grouped.yarn.groups == {"ana": ("eng", "ops")} and set_groups(grouped, "ana", None) == BOTH


def test_a_role_is_followed_everywhere():
    renamed = roles.rename_role(nested(), "batch", "night")
    assert roles.role_names(renamed.mesos) == ["night", "night/web", "batch2"]
    assert roles.rename_role(renamed, "night", "batch") == nested()
    moved = roles.move_role(nested(), "batch/web", "batch2")
    assert moved.mesos.agents[0].reservations[0].roles == ("batch2/web",)
    assert "batch-copy/web" in roles.role_names(roles.duplicate_role(nested(), "batch").mesos)


def test_deleting_a_role():
    assert roles.delete_role(nested(), "batch").mesos.frameworks == ()
    mesos = roles.delete_role(nested(), "batch", "batch2").mesos
    assert roles.role_names(mesos) == ["batch2"]
    assert (mesos.frameworks[0].requests[0].role, mesos.frameworks[0].requests[0].volume) == ("batch2", None)


def test_switches_return_to_where_they_were():
    capable = roles.set_capability(BOTH, "spark", "GPU_RESOURCES", True)
    assert capable != BOTH == roles.set_capability(capable, "spark", "GPU_RESOURCES", False)
    limited = roles.set_quota(BOTH, "batch", "limit", "cpus", 4)
    assert limited.mesos.roles[0].limit == {"cpus": 4}
    assert roles.set_quota(limited, "batch", "limit", "cpus", None) == BOTH
    flagged = roles.set_flag(BOTH, "filter_gpu_resources", False)
    assert flagged != BOTH == roles.set_flag(flagged, "filter_gpu_resources", None)
    with pytest.raises(InputError, match="GPU_RESOURCES"):
        roles.set_capability(BOTH, "spark", "GPU_RESOURCE", True)


@seeded
@given(st.integers(0, 2**40), st.integers(0, 10**11))
def test_quantities_read_back_exactly(megabytes, milliseconds):
    assert quantities.read_amount(quantities.write_amount(megabytes, "mem"), "mem", whole=True) == megabytes
    assert quantities.read_seconds(quantities.write_seconds(milliseconds / 1000)) == milliseconds / 1000
    assert quantities.read_seconds(quantities.write_seconds(milliseconds)) == milliseconds


def test_quantities_as_typed():
    assert [quantities.read_amount(text, "memory-mb") for text in ("64 GiB", "64g", "65,536", "0.0625TB")] == [
        65536
    ] * 4
    assert [quantities.read_seconds(text) for text in ("5400", "90 min", "1.5h", "1h30m", "1:30:00")] == [5400] * 5


@pytest.mark.parametrize("text", ["", "1,5", "0,500", "nan", "1e999", "5 parsecs", "1:30"])
def test_unclear_quantities_are_refused(text):
    with pytest.raises(InputError):
        quantities.read_seconds(text)
    with pytest.raises(InputError):
        quantities.read_amount(text, "mem")
