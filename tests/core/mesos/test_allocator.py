"""Outcomes that Mesos 1.11's hierarchical_allocator_tests.cpp asserts. Each docstring names the test there."""

from collections import Counter

import pytest

from dashboard.core.mesos.resources import minus
from dashboard.scenario.mesos import Volume
from tests.core.mesos.paused import Paused, reserved, scalars

DAY = 86_400


@pytest.fixture(params=range(3))
def mesos(request):
    """The outcomes hold for any order of the agents."""
    return Paused(seed=request.param)


def test_roles_are_ordered_before_their_frameworks(mesos):
    """UnreservedDRF"""
    mesos.agent(2, 1024)
    assert mesos.framework("role1") == {1: (2, 1024)}
    mesos.framework("role2")
    assert mesos.agent(1, 512) == {2: (1, 512)}
    assert mesos.agent(3, 2048) == {2: (3, 2048)}
    mesos.framework("role1")
    assert mesos.agent(4, 4096) == {3: (4, 4096)}
    mesos.framework("role1")
    assert mesos.agent(1, 512) == {2: (1, 512)}


def test_held_reservations_count_towards_a_share(mesos):
    """ReservedDRF"""
    mesos.agent(101, 1536, reservations=(reserved("role1", 100, 1024),))
    assert mesos.framework("role1") == {1: (101, 1536)}
    mesos.framework("role2")
    assert mesos.agent(2, 512) == {2: (2, 512)}
    assert mesos.agent(2, 512) == {2: (2, 512)}
    mesos.framework("role1")
    assert mesos.agent(2, 1024, reservations=(reserved("role1", 2, 1024),)) == {3: (2, 1024)}


def test_equal_shares_take_turns(mesos):
    """SameShareFairness"""
    mesos.framework("*")
    mesos.framework("*")
    offers = [mesos.agent(2, 1024)]
    for _ in range(9):
        mesos.give_back()
        offers.append(mesos.tick())
    assert Counter(item for offer in offers for item in offer.items()) == {(1, (2, 1024)): 5, (2, (2, 1024)): 5}


def test_an_offer_holds_a_minimum_of_processors_or_memory(mesos):
    """Allocatable"""
    mesos.framework("role1")
    assert mesos.agent(0.005, 16, 128) == {}
    assert mesos.agent(0.01, 16, 128) == {1: (0.01, 16, 128)}
    assert mesos.agent(0.005, 32, 128) == {1: (0.005, 32, 128)}
    assert mesos.agent(0.03, 32, 128, reservations=(reserved("role1", 0.015, 16),)) == {1: (0.03, 32, 128)}


def test_a_frameworks_own_minimum_replaces_the_masters(mesos):
    mesos.framework("fussy", minimums=mesos.allocator.read_minimums([{"cpus": 4}]))
    mesos.framework("lax", minimums=[])
    assert mesos.agent(0, 0, 5) == {2: (0, 0, 5)}
    assert mesos.agent(2, 1024) == {2: (2, 1024)}
    assert mesos.agent(4, 1024) == {1: (4, 1024)}


def test_weights_divide_the_cluster(mesos):
    """UpdateWeight"""
    for _ in range(6):
        mesos.agent(2, 1024)
    mesos.framework("role1")
    mesos.framework("role2")
    mesos.give_back()
    assert mesos.tick() == {1: (6, 3072), 2: (6, 3072)}
    mesos.give_back()
    mesos.allocator.sorter.role("role2").weight = 2
    assert mesos.tick() == {1: (4, 2048), 2: (8, 4096)}
    mesos.give_back()
    mesos.allocator.sorter.role("role3").weight = 3
    assert mesos.framework("role3") == {1: (2, 1024), 2: (4, 2048), 3: (6, 3072)}


def test_subtrees_compete_first(mesos):
    """NestedRoleDRF"""
    mesos.agent(2, 1024)
    assert mesos.framework("a/b") == {1: (2, 1024)}
    mesos.framework("a/c")
    mesos.framework("d/e")
    assert mesos.agent(1, 512) == {3: (1, 512)}
    mesos.framework("d/f")
    assert mesos.agent(2, 1024) == {4: (2, 1024)}


def test_reservations_flow_down_and_never_up_or_across(mesos):
    """OfferAncestorReservationsToDescendantChild"""
    mesos.framework("a/b/c")
    assert mesos.agent(1, 512, reservations=(reserved("a", 1, 512),)) == {1: (1, 512)}
    assert mesos.agent(6, 3072, reservations=(reserved("a/b", 4, 2048),)) == {1: (6, 3072)}
    for role in ("a/b/c/d", "a/b/x", "a/b/cc"):
        assert mesos.agent(1, 512, reservations=(reserved(role, 1, 512),)) == {}


def test_a_declined_guarantee_stays_set_aside(mesos):
    """QuotaProvidesGuarantee"""
    mesos.framework("quota-role")
    mesos.quota("quota-role", 2, 1024)
    mesos.framework("no-quota-role")
    assert mesos.agent(1, 512) == {1: (1, 512)}
    assert mesos.agent(1, 512) == {1: (1, 512)}
    mesos.give_back(mesos.latest, refuse_seconds=2)
    assert mesos.tick() == {}
    assert mesos.tick() == {1: (1, 512)}


def test_a_limit_needs_no_guarantee(mesos):
    """QuotaProvidesLimit"""
    mesos.framework("*")
    mesos.allocator.set_quota("*", {}, scalars(0, 0, 0))
    assert mesos.agent(2, 1024, 1024) == {}
    assert mesos.framework("no-quota-role") == {2: (2, 1024, 1024)}
    mesos.allocator.set_quota("*", {}, scalars(1, 512, 512))
    assert mesos.agent(2, 1024, 1024) == {1: (1, 512, 512), 2: (1, 512, 512)}


def test_quota_splits_an_agent(mesos):
    """QuotaAllocationGranularity"""
    mesos.framework("quota-role")
    mesos.quota("quota-role", 0.5, 200)
    assert mesos.agent(1, 512) == {1: (0.5, 200)}
    assert mesos.framework("no-quota-role") == {2: (0.5, 312)}


def test_quota_cannot_split_a_mount_disk(mesos):
    """QuotaAllocationGranularityUnchoppableResource"""
    mesos.quota("quota-role", 2, 2048, 150)
    mesos.agent(0.5, 512, 100, mounts=(100,))
    assert mesos.framework("quota-role") == {1: (0.5, 512, 100)}
    assert mesos.agent(0.5, 512, 100, mounts=(100,)) == {1: (0.5, 512)}
    assert mesos.agent(2, 2048, 150) == {1: (1, 1024, 50)}


def test_headroom_is_kept_for_each_resource_apart(mesos):
    """QuotaRoleAllocateNonQuotaResource, without its ports."""
    mesos.quota("quota-role-1", 2)
    mesos.agent(1, 1024)
    assert mesos.framework("quota-role-1") == {1: (1, 1024)}
    mesos.allocator.set_quota("quota-role-2", {"mem": 1024}, {"mem": 1024})
    assert mesos.agent(1, 1024) == {1: (1, 0)}
    assert mesos.agent(1, 1024) == {1: (0, 1024)}


def test_a_guarantee_overrides_the_headroom_of_others(mesos):
    """MultiQuotaAbsentFrameworks"""
    mesos.agent(2, 2048)
    mesos.quota("quota-role-1", 1, 1024)
    mesos.quota("quota-role-2", 2, 2048)
    assert mesos.framework("quota-role-2") == {1: (2, 2048)}


def test_an_idle_reservation_of_a_child_consumes_the_parents_quota(mesos):
    """QuotaWithNestedRoleReservation"""
    mesos.quota("a", 2, 200)
    mesos.agent(1, 100, reservations=(reserved("a/b", 1, 100),))
    mesos.agent(10, 1000)
    assert mesos.framework("a") == {1: (1, 100)}
    assert [offer.agent.name for offer in mesos.latest] == ["A2"]


def test_a_child_escapes_its_parents_limit(mesos):
    """QuotaWithNestedRoleAllocation"""
    mesos.framework("a/b")
    assert mesos.agent(1, 1024) == {1: (1, 1024)}
    mesos.quota("a", 1, 1024)
    mesos.framework("a")
    assert mesos.agent(1, 1024) == {1: (1, 1024)}


def test_a_short_filter_lasts_one_interval():
    """SmallOfferFilterTimeout"""
    mesos = Paused(allocation_interval="60secs")
    mesos.framework("role")
    mesos.framework("role")
    assert mesos.agent(1, 512) == {1: (1, 512)}
    assert mesos.agent(1, 512) == {2: (1, 512)}
    mesos.give_back(mesos.latest, refuse_seconds=1)
    assert mesos.tick() == {1: (1, 512)}
    mesos.give_back(mesos.latest)
    assert mesos.tick() == {2: (1, 512)}


def test_anything_extra_defeats_a_filter(mesos):
    mesos.framework("role")
    mesos.agent(2, 1024)
    mesos.give_back(refuse_seconds=DAY)
    assert mesos.tick() == {}
    mesos.allocator.convert(mesos.agents[0], [], mesos.kinds.resources({"disk": 1}))
    assert mesos.tick() == {1: (2, 1024, 1)}


@pytest.mark.parametrize(("refuse_seconds", "ticks"), [(0, 1), (0.1, 2), (3, 3), (-1, 5), (float("nan"), 5)])
def test_how_long_a_filter_lasts(refuse_seconds, ticks):
    mesos = Paused()
    mesos.framework("role")
    mesos.agent(2, 1024)
    mesos.give_back(refuse_seconds=refuse_seconds)
    assert [bool(mesos.tick()) for _ in range(ticks)] == [False] * (ticks - 1) + [True]


def test_suppression_and_filters_are_per_role(mesos):
    """SuppressAndReviveOffersWithMultiRole"""
    mesos.framework("role1 role2")
    first = mesos.seats[1][0]
    mesos.allocator.suppress(first)
    for role in ("role2", "role1"):
        assert (mesos.cycle() if mesos.agents else mesos.agent(2, 1024)) == {1: (2, 1024)}
        assert mesos.latest[0].seat.viewer.role == role
        mesos.give_back(refuse_seconds=DAY)
        assert mesos.tick() == {}
        mesos.allocator.revive(first)


@pytest.mark.parametrize("capable", [False, True])
def test_revocable_resources_need_their_capability(mesos, capable):
    """OversubscribedNotAllocated and UpdateSlaveOversubscribedResources"""

    def estimate(old, new):
        before, after = (mesos.kinds.resources({"cpus": cpus}, revocable=True) for cpus in (old, new))
        mesos.allocator.convert(mesos.agents[0], minus(before, after), minus(after, before))
        return mesos.cycle(mesos.agents)

    mesos.agent(100, 100, 100)
    assert mesos.framework("role1", *["REVOCABLE_RESOURCES"] * capable) == {1: (100, 100, 100)}
    assert estimate(0, 10) == ({1: (10, 0)} if capable else {})
    assert estimate(10, 12) == ({1: (2, 0)} if capable else {})
    assert estimate(12, 5) == {}


def test_only_the_shared_volume_is_kept_from_an_incapable_framework(mesos):
    """SharedResourcesCapability"""
    volume = Volume(name="v", role="role1", disk=5, shared=True)
    mesos.agent(100, 100, 100, reservations=(reserved("role1", 0, 0, 95),), volumes=(volume,))
    assert mesos.framework("role1") == {1: (100, 100, 95)}
    mesos.give_back()
    assert mesos.framework("role1", "SHARED_RESOURCES") == {2: (100, 100, 100)}


def test_a_shared_volume_is_offered_once_in_each_cycle(mesos):
    for _ in range(2):
        mesos.framework("role1", "SHARED_RESOURCES", minimums=[])
    mesos.quota("role1", 1)
    assert mesos.agent(2, 0, 5, volumes=(Volume(name="v", role="role1", disk=5, shared=True),)) == {1: (1, 0, 5)}
    assert mesos.tick() == {2: (0, 0, 5)}


@pytest.mark.parametrize(("role", "lacks"), [("foo", "MULTI_ROLE"), ("foo/bar", "HIERARCHICAL_ROLE")])
def test_an_old_agent_is_not_offered(mesos, role, lacks):
    """DontOfferOldAgentToMultiRoleFramework"""
    mesos.framework(role)
    assert mesos.agent(2, 1024, lacks=(lacks,)) == {}
    assert mesos.tick() == {}


def test_a_refinement_passes_over_an_incapable_framework(mesos):
    """FrameworkLoopMESOS_9554"""
    mesos.framework("parent/child", "RESERVATION_REFINEMENT")
    assert mesos.agent(1, 1, 1) == {1: (1, 1, 1)}
    assert mesos.framework("parent/child") == {}
    assert mesos.agent(1, 1, 1, reservations=(reserved("parent parent/child", 1, 1, 1),)) == {1: (1, 1, 1)}


def test_excluded_resources_add_no_share():
    """DominantShareMetricsWithFairnessExclusion"""
    mesos = Paused(fair_sharing_excluded_resource_names="{ gpus }")
    sorter = mesos.allocator.sorter
    mesos.agent(1, 1024, 0, 1)
    assert mesos.framework("roleA", "GPU_RESOURCES") == {1: (1, 1024, 0, 1)}
    assert sorter.rank(sorter.role("roleA")).share == 1
    mesos.framework("roleB")
    mesos.agent(3, 3072)
    assert [sorter.rank(sorter.role(role)).share for role in ("roleA", "roleB")] == [0.25, 0.75]


def test_a_busy_gpu_still_hides_its_agent_unless_the_flag_is_off():
    for flag, offered in ((True, {}), (False, {1: (4, 1024)})):
        mesos = Paused(filter_gpu_resources=flag)
        mesos.framework("plain")
        assert mesos.agent(4, 1024, 0, 1, reservations=(reserved("ml", 0, 0, 0, 1),)) == offered
