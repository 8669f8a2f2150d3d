"""Large scenarios of set shapes: the long busy run, and the five that `make versus` is measured on."""

from tests.hadoop.generator.draft import CS, RM
from tests.hadoop.generator.preemption import POLICY

NODE = {"memory-mb": 32_768, "vcores": 16}


def _tree(fanouts):
    """The properties of a tree with these numbers of children at each level, and its leaves."""
    properties = {CS + "schedule-asynchronously.enable": "false", CS + "maximum-am-resource-percent": "0.3"}
    level = ["root"]
    for fanout in fanouts:
        for parent in level:
            properties[f"{CS}{parent}.queues"] = ",".join(f"q{number}" for number in range(fanout))
        level = [f"{parent}.q{number}" for parent in level for number in range(fanout)]
        properties |= {f"{CS}{queue}.capacity": f"{100 / fanout:.4f}" for queue in level}
    for leaf in level:
        properties |= {f"{CS}{leaf}.user-limit-factor": "20", f"{CS}{leaf}.minimum-user-limit-percent": "25"}
    return properties, level


def _scenario(name, seed, properties, leaves, *, nodes, load, seconds, users=3, partitions=(), **stream):
    """`load` is the demand over the cluster's memory."""
    streams = []
    for position, leaf in enumerate(leaves):
        memory, containers, duration = (2048, 2048, 4096, 1024)[position % 4], 30, stream.get("duration", 120)
        room = sum(group["count"] for group in nodes) * NODE["memory-mb"] / len(leaves)
        streams.append(
            {
                "name": f"s{position}",
                "queue": leaf,
                "apps_per_hour": round(3600 * load * room / (memory * containers * duration), 2),
                "end": seconds,
                "users": users,
                "master": {"memory-mb": 1024, "vcores": 1},
                "resources": {"memory-mb": memory, "vcores": 1},
                "containers": containers,
                "duration": duration,
            }
            | stream
        )
    yarn = {"properties": properties, "partitions": list(partitions), "nodes": nodes, "generator": streams}
    return {"version": 1, "name": name, "seed": seed, "yarn": yarn}


def _workers(count, name="worker", partition=""):
    return {"name": name, "count": count, "racks": 10, "partition": partition, "resources": NODE}


def idle(seed):
    return _scenario("Idle", seed, *_tree([4, 5]), nodes=[_workers(500)], load=0.25, seconds=3600)


def saturated(seed):
    return _scenario("Saturated", seed, *_tree([4, 5]), nodes=[_workers(200)], load=1.3, seconds=1800)


def deep(seed):
    tree = _tree([2, 2, 2, 2, 2, 4])
    return _scenario("Deep tree, many users", seed, *tree, nodes=[_workers(200)], load=1.1, seconds=1800, users=20)


def borrowing(seed):
    properties, leaves = _tree([4, 5])
    for key, value in list(properties.items()):
        if key.endswith(".capacity"):
            properties[key.removesuffix("capacity") + "accessible-node-labels.spare.capacity"] = value
    properties[CS + "root.accessible-node-labels.spare.capacity"] = "100"
    nodes = [_workers(120), _workers(80, "spare", "spare")]
    shared = [{"name": "spare", "exclusive": False}]
    scenario = _scenario("Borrowing", seed, properties, leaves, nodes=nodes, load=1, seconds=1800, partitions=shared)
    for stream in scenario["yarn"]["generator"][::5]:
        stream["partition"] = "spare"
    return scenario


def preemption(seed):
    """A few queues fill the cluster with long containers, and the others take their guarantees back in bursts."""
    properties, leaves = _tree([4, 5])
    properties |= {
        RM + "scheduler.monitor.enable": "true",
        POLICY + "natural_termination_factor": "1",
        POLICY + "max_wait_before_kill": "6000",
    }
    scenario = _scenario("Preemption", seed, properties, leaves, nodes=[_workers(200)], load=1, seconds=3000)
    for position, stream in enumerate(scenario["yarn"]["generator"]):
        greedy = {"containers": 200, "duration": 900, "apps_per_hour": 14, "end": 2400}
        stream |= {"containers": 80, "apps_per_hour": 9} if position % 5 else greedy
    return scenario


SHAPES = {shape.__name__: shape for shape in (idle, saturated, deep, borrowing, preemption)}


def long_busy_run(random, hadoop):
    properties, leaves = _tree([10, 9])
    for leaf in random.sample(leaves, 30):
        properties[f"{CS}{leaf}.ordering-policy"] = "fair"
    for leaf in random.sample(leaves, 30):
        properties[f"{CS}{leaf}.maximum-capacity"] = "25"
    nodes = [_workers(500)]
    scenario = _scenario("Long", random.randrange(10**6), properties, leaves, nodes=nodes, load=1.15, seconds=900)
    scenario["yarn"]["hadoop"] = hadoop
    return {"scenario": scenario, "until": 1500, "features": ["long"]}
