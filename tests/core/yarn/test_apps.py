"""An app's containers and reservations keep the orders that Hadoop goes by, whatever comes and goes."""

from random import Random

import pytest

from dashboard.core.simulation import simulate
from dashboard.core.yarn.asks import Container
from dashboard.scenario.document import from_data
from tests.benchmarks.shapes import CS


def app_and_nodes(priorities=(1,)):
    size = {"memory-mb": 1024, "vcores": 1}
    requests = [{"count": 1, "resources": size, "delay": 60, "priority": priority} for priority in priorities]
    yarn = {
        "properties": {CS + "root.queues": "default", CS + "root.default.capacity": "100"},
        "nodes": [{"name": "worker", "count": 200, "resources": size}],
        "apps": [{"name": "job", "requests": requests}],
    }
    state = simulate(from_data({"version": 1, "yarn": yarn}), 1).yarn.state
    return state.apps[0], state.nodes


@pytest.mark.parametrize("seed", range(3))
def test_containers_stay_in_order_of_allocation(seed):
    random, (app, nodes), held = Random(seed), app_and_nodes(), []
    for number in random.sample(range(2_000), 2_000):
        if held and random.random() < 0.48:
            app.let_go(held.pop(random.randrange(len(held))))
        else:
            held.append(Container(app.asks[0], nodes[0], number, 0))
            app.take(held[-1])
        assert app.containers() == held
        assert app.by_urgency() == sorted(held, key=lambda container: container.number)


@pytest.mark.parametrize("seed", range(3))
def test_containers_are_given_up_by_priority_then_request_then_age(seed):
    random, (app, nodes) = Random(seed), app_and_nodes((2**31 - 1, 0, 1, 0, 1, 2))
    held = [Container(random.choice(app.asks_and_master()), nodes[0], number, 0) for number in range(1, 301)]
    for container in random.sample(held, len(held)):
        app.take(container)
    held.sort(key=lambda each: (each.ask.priority, each.ask.position, each.number))
    assert app.by_urgency() == held
    while held:
        app.let_go(held.pop(random.randrange(len(held))))
        assert app.by_urgency() == held


@pytest.mark.parametrize("seed", range(3))
def test_reservations_stay_in_the_order_of_a_growing_hash_map(seed):
    random, (app, nodes), held = Random(seed), app_and_nodes(), []
    ask = app.asks[0]
    for node in random.sample(nodes, len(nodes)):
        held.append(Container(ask, node, 0, 0))
        ask.keep(held[-1])
        if random.random() < 0.3:
            ask.drop(held.pop(random.randrange(len(held))))
        assert ask.reservations == sorted(held, key=lambda each: each.node.bucket(ask.reservation_buckets))
    assert ask.reservation_buckets == 256
