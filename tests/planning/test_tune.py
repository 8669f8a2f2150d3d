from random import Random

import pytest
from msgspec.structs import replace

from dashboard.core.yarn.config.check import check
from dashboard.planning.briefs.tune import brief
from dashboard.planning.dials import changes_at, dials_of, settled, starting_position
from dashboard.planning.knobs import turned
from dashboard.planning.targets import Targets
from dashboard.planning.tune import TuneQuestion, tune
from dashboard.scenario.base import InputError
from dashboard.scenario.examples import example, examples
from tests.planning.samples import CS, HALVES, app, busy, cluster, mesos, p95


def tuned(lab, scenario, wait, **options):
    return tune(scenario, TuneQuestion(Targets(overall=wait), **options), lab)


def test_it_beats_the_shipped_example_on_fresh_seeds(lab):
    start = example("retune-or-buy")
    result = tuned(lab, start, 300, tries=4, seeds=1, fresh_seeds=2, consider_buying=False)
    assert result.verdict == "retune"
    assert not set(result.basis.seeds) & set(result.search_seeds)
    winner = turned(start, "yarn", result.changes)
    assert winner.yarn.nodes == start.yarn.nodes
    assert p95(replace(winner, seed=1_000)) <= 300 < p95(replace(start, seed=1_000))


def test_retune_says_what_buying_would_cost_and_changes_no_more_than_it_must(lab):
    result = tuned(lab, cluster(apps=[app("job", "a", 16)], price=1), 30)
    assert [each.key for each in result.differences] == [CS + "root.a.user-limit-factor"]
    assert result.buy.nodes == 8
    assert brief(result).answer == (
        "Retune: changing 1 setting meets the target on today’s 4 nodes, "
        "in place of buying 4 more nodes at $2,920 a month."
    )


@pytest.mark.parametrize(
    ("apps", "verdict", "words"),
    [
        ([app("job", "a", 4)], "keep", "Neither: today’s settings meet"),
        ([app("job", "a", 32)], "both", "Both: change 1 setting, and buy 4 more nodes."),
        ([app("one", "a", 16), app("two", "b", 16)], "buy", "Buy: it takes 4 more nodes"),
        ([app("lost", "c", 4)], "neither", "held up by “No such queue”"),
    ],
)
def test_the_other_verdicts(lab, apps, verdict, words):
    result = tuned(lab, cluster(apps=apps), 30, tries=12)
    assert result.verdict == verdict
    assert words in brief(result).answer
    assert bool(result.changes) == (verdict == "both")


def test_settings_that_only_just_meet_the_target_are_kept_with_no_search(lab):
    scenario = cluster(apps=[app("job", "a", 16)])
    result = tuned(lab, scenario, p95(scenario) + 1)
    assert (result.verdict, result.tried) == ("keep", 0)
    assert "No other settings were tried." in brief(result).basis.assumptions


def test_bounds_hold_and_capacities_move_when_limits_may_not(lab):
    bounds = {"root.a.user-limit-factor": (1, 1), "root.b.capacity": (22, None)}
    scenario = cluster(apps=[app("one", "a", 12), app("two", "b", 2)])
    result = tuned(lab, scenario, 30, bounds=bounds, consider_buying=False)
    winner = turned(scenario, "yarn", result.changes).yarn
    assert result.verdict == "retune"
    assert check(winner).accepted
    assert CS + "root.a.user-limit-factor" not in winner.properties
    assert 22 <= float(winner.properties[CS + "root.b.capacity"]) <= 32


def test_settings_outside_their_bounds_are_moved_even_if_they_meet_the_target(lab):
    result = tuned(lab, cluster(apps=[app("job", "a", 2)]), 30, bounds={"root.a.capacity": (20, 40)})
    assert [(each.old, each.new) for each in result.differences] == [("50", "40"), ("50", "60")]


def test_a_winner_that_fresh_seeds_do_not_bear_out_is_not_offered(lab):
    """On one seed, some reshuffle of a cluster that is simply too small always looks a little better."""
    scenario = turned(
        busy(**{"root.a.user-limit-factor": "5", "root.b.user-limit-factor": "5", "maximum-am-resource-percent": "1"}),
        "yarn",
        (("growth", "200"),),
    )
    result = tuned(lab, scenario, 30, seeds=1, fresh_seeds=5, tries=8, consider_buying=False)
    assert (result.tried >= 8, result.changes) == (True, ())


def test_absolute_capacities_and_mesos_limits_are_tuned(lab):
    amounts = {f"root.{name}.capacity": "[memory=8192,vcores=8]" for name in "ab"}
    scenario = cluster(HALVES | amounts, [app("job", "a", 12)])
    result = tuned(lab, scenario, 30, bounds={"root.a.user-limit-factor": (1, 1)}, consider_buying=False)
    assert p95(turned(scenario, "yarn", result.changes)) <= 30
    limited = mesos(count=3, roles=[{"name": "eng", "limit": {"cpus": 6}}])
    assert tuned(lab, limited, 30, system="mesos").changes == (("limit:cpus:eng", "12"),)


@pytest.mark.parametrize("name", [name for name, each in examples().items() if each.yarn])
def test_positions_keep_their_bounds_and_their_sums(name):
    scenario, random = example(name), Random(name)
    dials = dials_of(scenario, "yarn", {})
    position = starting_position(dials)
    assert changes_at(dials, position) == ()
    for _ in range(25):
        at = random.randrange(len(dials))
        position = settled(dials, {at: dials[at].near(random.uniform(0, 2 * dials[at].high))}, position)
        assert all(dial.low <= value <= dial.high for dial, value in zip(dials, position, strict=True))
        problems = check(turned(scenario, "yarn", changes_at(dials, position)).yarn).problems
        assert "CAPACITY_SUM" not in [each.code for each in problems]


@pytest.mark.parametrize(
    ("bounds", "words"),
    [
        ({"root.a.capcity": (1, 2)}, "Did you mean"),
        ({"root.a.capacity": (60, 40)}, "cannot run from 60 to 40"),
        ({"root.a.capacity": (60, 70), "root.b.capacity": (60, 70)}, "cannot add up"),
    ],
)
def test_bad_bounds(lab, bounds, words):
    with pytest.raises(InputError, match=words):
        tuned(lab, busy(), 30, bounds=bounds)
