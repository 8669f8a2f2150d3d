import math
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.analysis import tables
from dashboard.analysis.headline import headline, lead
from dashboard.analysis.nodes import node_load
from dashboard.analysis.queues import queue_outcomes
from dashboard.analysis.reasons import waiting_over_time
from dashboard.analysis.timeline import KEPT_WEIGHT, Timeline, timeline
from dashboard.analysis.usage import capacity_over_time, running_over_time, standing_at, used_over_time
from dashboard.analysis.view import View
from dashboard.core import reasons
from dashboard.core.ledger import OPEN, Allowance, Ledger, NodeRow, Outage
from tests.analysis.ledgers import SECOND, WrittenRun, small_ledger, small_view

A, B = 2, 3  # Positions of root.p.a and root.b.


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 45_000), st.integers(0, 20_000) | st.just(OPEN // 2))))
def test_a_bin_holds_the_exact_mean_of_its_spans(spans):
    line = Timeline("yarn", Ledger(["memory-mb"]), 40_000, done=False)
    keys, start, length = np.array(spans, np.int64).reshape(-1, 3).T
    expected = np.zeros((3, 40))
    for key, first, last in zip(keys, start, start + length, strict=True):
        for place in range(40):
            expected[key, place] += 2 * max(0, min(last, (place + 1) * 1000) - max(first, place * 1000)) / 1000
    assert line.binned(keys, 3, start, start + length, np.full(len(keys), 2.0)) == pytest.approx(expected)


def test_use_over_time_is_by_queue_and_the_nodes_partition():
    line = small_view().line
    assert used_over_time(line, 0, None)[A, [5, 35, 99]].tolist() == [3072, 5120, 5120]
    assert used_over_time(line, 0, "gpu")[A, [5, 35]].tolist() == [0, 2048]
    assert used_over_time(line, 0, "")[B, [5, 35, 70]].tolist() == [0, 4096, 4096]
    assert running_over_time(line, 0, None, opportunistic=True)[B, 5] == 1024


def test_capacity_and_guarantees_follow_outages():
    ledger = small_ledger()
    ledger.outages = [Outage(20 * SECOND, 1, False), Outage(30 * SECOND, 1, True)]
    ledger.allowances.append(Allowance(20 * SECOND, "root.b", "", (1024, 1), (2048, 2)))
    view = small_view(ledger)
    assert capacity_over_time(view.line, 0, None)[[19, 20, 30]].tolist() == [20480, 10240, 20480]
    assert [standing_at(view.line, 0, "", at * SECOND).guaranteed[B] for at in (19, 20)] == [6144, 1024]
    assert np.isnan(node_load(view).load[1, 25])


def test_use_in_a_partition_without_a_guarantee_is_borrowed():
    standing = standing_at(small_view().line, 0, None, 35 * SECOND)
    assert (standing.used[A], standing.guaranteed[A], standing.borrowed[A]) == (5120, 4096, 2048)


def test_reasons_count_each_container_once_and_add_up_their_time():
    view = small_view()
    assert view.totals.waited[A, reasons.USER_LIMIT] == 4
    assert view.totals.seconds[A, reasons.USER_LIMIT] == 40 + 30 + 60 + 50
    assert view.totals.refused[-1, reasons.UNKNOWN_QUEUE] == 3
    series = waiting_over_time(view.line, None)
    assert series.waiting[series.reason == reasons.USER_LIMIT][0, [5, 15, 25, 75]].tolist() == [4, 3, 2, 1]


def test_queue_outcomes_roll_up():
    outcome = {row.queue: row for row in queue_outcomes(small_view().line)}
    assert outcome["root.p"][2:] == outcome["root.p.a"][2:]
    assert outcome["root.p.a"].mean_used == pytest.approx(3072 + 2048 * 0.9)
    assert (outcome["root.p.a"].wait_p50, outcome["root.p.a"].wait_p95) == (50, math.inf)
    assert (outcome["root.b"].wait_p95, outcome["root"].started, outcome["root"].rejected) == (30, 5, 1)
    assert (outcome["root"].preempted, outcome["root"].preempted_work) == (1, 2048 * 90)


def test_time_below_guarantee_needs_work_waiting():
    below = {row.queue: row.below_guarantee for row in queue_outcomes(small_view().line)}
    assert below == {"root": 100, "root.p": 10, "root.p.a": 10, "root.b": 30}


def test_a_filter_narrows_the_headline():
    assert headline(small_view())[2:] == (4, 1)
    assert headline(small_view(queue="root.b")) == pytest.approx((4096 * 0.7 / 20480, 30, 0, 0))
    assert headline(small_view(reason="COULD_NOT_PLACE_ON_NODE")).rejected == 1
    assert lead(small_view()).sentence == "Queue a waits on its user limit while 73% of the cluster is idle."
    assert lead(small_view(queue="root.b")).reason == "FRAGMENTED"


def test_a_choice_that_the_run_lacks_is_ignored():
    view = small_view(resource="fpga", partition="gone", queue="root.gone", reason="GONE")
    assert (view.resource, view.partition, view.queue, view.reason) == ("memory-mb", None, "", None)


def test_a_wide_tree_is_cut_to_its_heaviest_branches():
    ledger = Ledger(["memory-mb"])
    ledger.queues = {"root": ""} | {f"root.t{n}": "root" for n in range(10)}
    ledger.queues |= {f"root.t{n}.q{m}": f"root.t{n}" for n in range(10) for m in range(2)}
    weights = np.r_[np.zeros(11), np.arange(20.0)]
    bands, band_of = small_view(ledger).bands(weights, 4)
    assert [band.label for band in bands] == ["t7", "t8", "t9", "7 others"]
    assert band_of[11:].tolist() == [3] * 14 + [0, 0, 1, 1, 2, 2]
    assert [band.label for band in small_view(ledger, queue="root.t2").bands(weights, 4)[0]] == ["t2.q0", "t2.q1"]


@pytest.mark.parametrize(("count", "racks", "rows"), [(30, 3, 30), (1500, 30, 30), (1500, 1, 40), (1500, 100, 40)])
def test_many_nodes_share_rows(count, racks, rows):
    ledger = Ledger(["memory-mb"])
    ledger.nodes = [NodeRow(f"w-{n}", "w", f"rack-{n % racks}", "", (1024,)) for n in range(count)]
    assert len(node_load(small_view(ledger)).labels) == rows


def test_a_timeline_is_kept_until_its_run_advances():
    run = WrittenRun(small_ledger())
    before = timeline(run, "yarn")
    assert timeline(run, "yarn") is before
    run.ledgers["yarn"].containers.open(1, 0, run.time, 0)
    run.time += SECOND
    assert (len(before.columns.ask), len(timeline(run, "yarn").columns.ask)) == (6, 7)


def test_a_timeline_goes_with_its_run():
    run = WrittenRun(small_ledger())
    line = weakref.ref(timeline(run, "yarn"))
    del run
    assert line() is None


def test_old_timelines_are_let_go_while_their_runs_last():
    runs = [WrittenRun(small_ledger()) for _ in range(KEPT_WEIGHT // small_view().line.weight + 1)]
    first, second, *_ = [weakref.ref(timeline(run, "yarn")) for run in runs]
    assert (first() is None, second() is None) == (True, False)


def test_a_last_bin_that_is_cut_short_does_not_sag():
    ledger = small_ledger()
    ledger.time = 99_250
    assert used_over_time(small_view(ledger).line, 0, None)[B, -2:].tolist() == [4096, 4096]


def test_the_first_stretch_of_a_long_run_is_a_fair_part_of_the_chart():
    ledger = small_ledger()
    ledger.apps[-1].submit = 86_400 * SECOND
    line = small_view(ledger).line
    assert line.bins * line.step / line.horizon > 0.15


def test_a_finished_run_shows_a_little_of_what_lasts_for_ever():
    assert View(timeline(WrittenRun(small_ledger(), done=True), "yarn")).line.end == 110 * SECOND


def test_tables_name_everything():
    run = WrittenRun(small_ledger())
    borrowed = tables.containers(run).iloc[3].to_dict()
    assert borrowed == {
        "system": "yarn", "app": "job", "queue": "root.p.a", "user": "etl", "master": False, "node": "g-1",
        "partition": "gpu", "mode": "IGNORE_PARTITION_EXCLUSIVITY", "start": 10, "end": 100, "wait": 10,
        "state": "PREEMPTED", "memory-mb": 2048, "vcores": 1,
    }  # fmt: skip
    assert tables.apps(run)["state"].tolist() == ["RUNNING", "RUNNING", "REJECTED", "PENDING"]
    assert tables.rejections(run)[["queue", "containers"]].to_numpy().tolist() == [["root.p.a", 1], ["nowhere", 3]]
    assert tables.waits(run)["end"].isna().tolist() == [False] * 4 + [True]
    assert tables.queues(run)["leaf"].tolist() == [False, False, True, True]


@pytest.mark.parametrize("name", tables.TABLES)
def test_a_table_of_nothing_keeps_its_columns(name):
    empty = tables.TABLES[name](WrittenRun(Ledger(["memory-mb", "vcores"])))
    assert empty.empty
    assert list(empty.columns) == list(tables.TABLES[name](WrittenRun(small_ledger())).columns)
