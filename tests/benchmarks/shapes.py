"""A production cluster's day, at any size, as a scenario document."""

from random import Random

CS = "yarn.scheduler.capacity."
NODE = {"memory-mb": 131_072, "vcores": 48}
DAY = 86_400


def production_day(nodes=1_500, queues=600, containers=1_000_000, seed=0, dominant=True, unique_names=False):
    """Three levels of uneven queues, busier by day, and a little more than the cluster holds at the peak."""
    random = Random(seed)
    properties = {"yarn.scheduler.maximum-allocation-mb": "16384", CS + "maximum-applications": "1000000"}
    if dominant:
        properties[CS + "resource-calculator"] = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
    fanout = round(queues ** (1 / 3))
    shares = {"root": 1.0}
    for children in (fanout, fanout, (queues - fanout - fanout**2) // fanout**2 + 1):
        shares = _split(properties, shares, children, random, unique_names)

    streams = []
    for position, (leaf, share) in enumerate(shares.items()):
        properties[f"{CS}{leaf}.user-limit-factor"] = random.choice(["2", "4", "10", "20"])
        properties[f"{CS}{leaf}.minimum-user-limit-percent"] = random.choice(["25", "50", "100"])
        properties[f"{CS}{leaf}.ordering-policy"] = random.choice(["fifo", "fifo", "fair"])
        memory, size = random.choice([2048, 4096, 4096, 8192]), random.choice([20, 40, 80])
        streams.append(
            {
                "name": f"s{position}",
                "queue": leaf,
                "apps_per_hour": round(containers * share / size / 24, 4),
                "end": DAY,
                "daily_swing": 0.4,
                "users": random.randint(1, 6),
                "master": {"memory-mb": 2048, "vcores": 1},
                "resources": {"memory-mb": memory, "vcores": 1},
                "containers": size,
                "duration": round(0.75 * nodes * NODE["memory-mb"] * DAY / (containers * memory)),
            }
        )
    workers = {"name": "worker", "count": nodes, "racks": max(1, nodes // 40), "resources": NODE}
    yarn = {"properties": properties, "nodes": [workers], "generator": streams}
    return {"version": 1, "name": f"A day on {nodes:,} nodes", "seed": seed, "yarn": yarn}


def with_preemption(document):
    """Give it a day with unique names, since Hadoop's rounds can fail where leaves share one."""
    document["yarn"]["properties"]["yarn.resourcemanager.scheduler.monitor.enable"] = "true"
    return document


def _split(properties, parents, children, random, unique_names):
    shares = {}
    for parent, share in parents.items():
        weights = [random.randint(1, 4) for _ in range(children)]
        hundredths = [10_000 * weight // sum(weights) for weight in weights]
        hundredths[0] += 10_000 - sum(hundredths)
        prefix = parent.rpartition(".")[2] if unique_names else ""
        names = [f"{prefix}q{number}" for number in range(children)]
        properties[f"{CS}{parent}.queues"] = ",".join(names)
        for name, part in zip(names, hundredths, strict=True):
            properties[f"{CS}{parent}.{name}.capacity"] = f"{part / 100:g}"
            shares[f"{parent}.{name}"] = share * part / 10_000
    return shares
