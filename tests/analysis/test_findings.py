"""The findings for a whole scenario, and their order."""

from dashboard.analysis.findings import findings
from dashboard.analysis.headline import lead
from dashboard.analysis.timeline import timeline
from dashboard.analysis.view import View
from dashboard.core.simulation import simulate
from tests.core.yarn.scenes import app, ask, nodes, queues, scene


def found(scenario, **choices):
    run = simulate(scenario)
    view = View(timeline(run, "yarn"), **choices)
    ranked = findings(view, run)
    assert not ranked or lead(view, run) == ranked[0]
    return ranked


def troubled():
    settings = queues(a=25, b=35, idle=30, shut=10) | {"root.shut.max-parallel-apps": 0}
    apps = [
        app("limited", ask(12, duration=100), queue="a", master=None),
        app("odd", ask(4, 1.25, duration=100), queue="b", master=None),
        app("endless", ask(2, 1, hosts=["nowhere"], relax_locality=False), queue="b", master=None),
    ]
    return scene([nodes(4, 8)], apps, settings)


def test_each_kind_is_found_and_the_worst_comes_first():
    assert [(each.kind, each.queue) for each in found(troubled())] == [
        ("stuck", "root.b"),
        ("idle", "root.a"),
        ("rounding", "root.b"),
        ("unusable", "root.shut"),
        ("unused", "root.idle"),
    ]


def test_a_view_narrows_them():
    (only,) = found(troubled(), queue="root.idle")
    assert only.sentence == "Queue idle never uses its guarantee of 9.6 GiB."
    assert [each.reason for each in found(troubled(), reason="USER_LIMIT")] == ["USER_LIMIT"]


def test_rounding_is_measured():
    (only,) = found(scene([nodes(4, 8)], [app("odd", ask(4, 1.25, duration=100), master=None)]))
    assert only.sentence == "Rounding strands 3 GiB, 9% of the cluster’s memory."
    assert "asks for 1,280 MiB and holds 2,048" in only.detail


def test_fragmentation_names_the_memory_that_is_free():
    apps = [app("hog", ask(2, 5, duration=100), master=None), app("x", ask(1, 4, duration=9), master=None, submit=10)]
    (only,) = found(scene([nodes(2, 8)], apps))
    assert only.sentence == "Queue default waits for one node with enough room, with 6 GiB free in pieces."


def test_a_rejected_app_is_found_even_with_no_containers():
    assert found(scene([nodes(1, 8)], [app("x", queue="nope")]))[0].sentence == "x was rejected: “No such queue”."


def test_a_sound_scenario_has_none():
    assert found(scene([nodes(4, 8)], [app("x", ask(4, duration=100))])) == []


def test_a_wait_for_the_next_heartbeat_is_a_finding_only_if_it_is_long():
    def one_a_second(containers):
        settings = {"per-node-heartbeat.multiple-assignments-enabled": "false"}
        return found(scene([nodes(1, 512, vcores=512)], [app("job", ask(containers, duration=5))], settings))

    assert one_a_second(20) == []
    assert [(each.kind, each.reason) for each in one_a_second(300)] == [("idle", "HEARTBEAT")]
