import pytest

from dashboard.core.problems import ERROR, WARNING
from dashboard.core.yarn.config.refresh import refresh
from dashboard.core.yarn.config.settings.kinds import CS
from tests.core.yarn.config.drafts import DOMINANT, TWO, checked, codes, guarantees, properties, yarn

ONE = "root.queues=a; root.a.capacity=100; "


def change(before, after):
    return refresh(properties(before), yarn(after))


def test_a_new_split_needs_nothing_more():
    outcome = change(TWO, TWO + "root.a.capacity=50; root.b.capacity=50")
    assert (outcome.problems, outcome.stop_first, outcome.restart) == ([], [], [])
    assert guarantees(outcome.configuration) == {"a": (51_200, 10), "b": (51_200, 10)}


@pytest.mark.parametrize("after", [ONE, TWO + "root.b.queues=c; root.b.c.capacity=100"], ids=["removed", "split"])
def test_a_queue_must_stop_before_it_goes_or_becomes_a_parent(after):
    assert (change(TWO, after).accepted, change(TWO, after).stop_first) == (False, ["root.b"])
    assert change(TWO + "root.b.state=STOPPED", after).accepted


def test_a_lower_maximum_allocation_starts_but_does_not_refresh():
    after = TWO + "root.a.maximum-allocation-mb=2048"
    assert checked(after).accepted
    assert codes(change(TWO, after).problems, ERROR) == ["ALLOCATION_LOWERED"]


def test_an_absolute_parent_with_no_children_starts_but_never_refreshes():
    text = "root.queues=a; root.a.capacity=[memory=1024]; root.a.auto-queue-creation-v2.enabled=true"
    assert (checked(text).accepted, change(text, text).accepted) == (True, False)


def test_a_restart_is_named_only_for_a_real_change():
    after = TWO + DOMINANT + "yarn.scheduler.minimum-allocation-mb=1024"
    assert change(TWO, after).restart == [CS + "resource-calculator"]


def test_a_weight_that_outlives_the_refresh_is_a_warning():
    outcome = change(TWO + "root.a.capacity=1w; root.b.capacity=1w", TWO)
    assert guarantees(outcome.configuration)["b"] == (51_200, 10)
    assert codes(outcome.problems, WARNING) == ["REFRESH_DIFFERS"]
