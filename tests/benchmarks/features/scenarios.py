"""A scenario for each way of scheduling, at any size: the cluster grows with the work, and is busy throughout."""

from random import Random

from msgspec import to_builtins

from dashboard.scenario.document import from_data
from dashboard.scenario.workload import all_apps
from tests.benchmarks.shapes import CS, production_day, with_preemption
from tests.core.mesos.runs import agents, framework, tasks

RM = "yarn.resourcemanager."
PREEMPTION = RM + "monitor.capacity.preemption."


def day(containers, **options):
    nodes = max(10, containers // 250)
    return production_day(nodes, max(12, nodes // 3), containers, seed=7, **options)


def _listed_day(containers, properties, amend):
    """The day with its apps written out. `amend(request, random)` gives each request's further fields."""
    document, random = day(containers), Random(0)
    yarn = document["yarn"]
    yarn["apps"] = to_builtins(all_apps(from_data(document).yarn, document["seed"]))
    del yarn["generator"]
    yarn["properties"] |= properties
    for app in yarn["apps"]:
        app["requests"] = [request | amend(request, random) for request in app["requests"]]
    return document


def _constrained(containers, handler):
    def spread(request, random):
        tag = random.choice(["hbase", "spark", "flink"])
        rules = [f"cardinality,node,{tag},0,{random.randint(8, 20)}", f"notin,node,{tag}", "notin,node,all/zk"]
        return {"tags": [tag], "constraint": random.choices(rules, [6, 1, 1])[0]} if random.random() < 0.5 else {}

    return _listed_day(containers, {RM + "placement-constraints.handler": handler}, spread)


def constraints_in_scheduler(containers):
    return _constrained(containers, "scheduler")


def constraints_in_processor(containers):
    return _constrained(containers, "placement-processor")


def locality(containers):
    nodes = day(containers)["yarn"]["nodes"][0]["count"]
    return _listed_day(
        containers, {}, lambda _, random: {"hosts": [f"worker-{n + 1}" for n in random.sample(range(nodes), 3)]}
    )


def asynchronous(containers):
    document = day(containers)
    document["yarn"]["hadoop"] = "3.5.0"
    return document


def maximums(containers):
    """Each queue may grow to about twice its share."""
    document = day(containers)
    properties = document["yarn"]["properties"]
    for key, capacity in [each for each in properties.items() if each[0].endswith(".capacity")]:
        properties[key.replace(".capacity", ".maximum-capacity")] = str(min(100, 2 * round(float(capacity)) + 1))
    return document


def borrowing(containers):
    """A fifth of the nodes are in a shared partition that nobody asks for."""
    document = day(containers)
    yarn = document["yarn"]
    workers = yarn["nodes"][0]
    spare = workers | {"name": "spare", "count": workers["count"] // 5, "partition": "spare", "racks": 1}
    yarn["nodes"] = [workers | {"count": workers["count"] - spare["count"]}, spare]
    yarn["partitions"] = [{"name": "spare", "exclusive": False}]
    return document


def opportunistic(containers):
    properties = {
        RM + "opportunistic-container-allocation.enabled": "true",
        "yarn.nodemanager.opportunistic-containers-max-queue-length": "10",
    }
    return _listed_day(
        containers, properties, lambda _, random: {"execution": "OPPORTUNISTIC"} if random.random() < 0.3 else {}
    )


def preemption(containers):
    return with_preemption(day(containers, unique_names=True))


def preemption_within_queues(containers):
    document = preemption(containers)
    document["yarn"]["properties"][PREEMPTION + "intra-queue-preemption.enabled"] = "true"
    return document


def created_queues(containers):
    """A queue for each user, made as it is needed."""
    document = day(containers)
    yarn = document["yarn"]
    yarn["properties"] = {key: value for key, value in yarn["properties"].items() if ".root." not in key} | {
        CS + "root.queues": "users",
        CS + "root.users.capacity": "1w",
        CS + "root.users.auto-queue-creation-v2.enabled": "true",
        CS + "queue-mappings": "u:%user:root.users.%user",
    }
    for stream in yarn["generator"]:
        stream["queue"] = "default"
    return document


def failing_nodes(containers):
    """Each node is lost once in the day, for ten minutes."""
    document, random = day(containers), Random(0)
    outages = {f"worker-{n + 1}": random.randrange(86_400) for n in range(document["yarn"]["nodes"][0]["count"])}
    return document | {
        "events": [
            {"at": at + later, "kind": kind, "target": node}
            for node, at in outages.items()
            for later, kind in ((0, "unreachable"), (600, "return"))
        ]
    }


def changed_day(containers):
    """The day, and the same with twice the share for masters."""
    changed = day(containers)
    changed["yarn"]["properties"][CS + "maximum-am-resource-percent"] = "0.2"
    return day(containers), changed


def mesos(count):
    """Five agents and a thousand tasks for each framework, which all arrive within ten minutes."""
    random = Random(0)

    def work(number):
        size = random.choice([1, 2]), random.choice([1024, 4096])
        request = tasks(1_000, *size, duration=random.randint(60, 600))
        return framework(f"f{number}", request, roles=f"r{number % 10}", submit=random.randint(0, 600))

    workers = agents(count=count // 200, cpus=16, mem=65_536)
    return {"mesos": {"agents": [workers], "frameworks": [work(number) for number in range(count // 1_000)]}}


def mesos_with_everything(count):
    """Quota, reservations, GPUs and unlike agents; and short jobs of several sizes that come for two hours."""
    random, each = Random(0), max(1, count // 600)
    reserved = [{"roles": ["r0"], "resources": {"cpus": 4, "mem": 8_192}}]
    groups = [
        agents("plain", 2 * each, 16, 65_536),
        agents("reserved", each, 32, 65_536, reservations=reserved),
        agents("gpu", each, 16, 131_072, more={"gpus": 4}),
    ]
    roles = [
        {"name": f"r{n}", "weight": n + 1, "guarantee": {"cpus": 4 * each}, "limit": {"cpus": 30 * each}}
        for n in range(4)
    ]

    def work(number):
        requests = [
            tasks(50, random.choice([0.5, 1, 2, 4]), 512 * random.randint(1, 16), duration=random.randint(30, 900))
            for _ in range(2)
        ]
        habits = {"can": random.choice(["", "GPU_RESOURCES"]), "suppress": random.random() < 0.5}
        return framework(f"f{number}", *requests, roles=f"r{number % 8}", submit=random.randint(0, 7_200), **habits)

    return {"mesos": {"agents": groups, "roles": roles, "frameworks": [work(n) for n in range(count // 100)]}}


def mesos_at_once(count):
    """As in upstream's allocator benchmarks: every framework subscribes at once, each in a role with quota."""
    quota = {"cpus": 10, "mem": 5_120}
    roles = [{"name": f"r{n}", "guarantee": quota, "limit": quota} for n in range(count // 3)]
    frameworks = [framework(f"f{n}", tasks(10), roles=role["name"]) for n, role in enumerate(roles)]
    return {"mesos": {"agents": [agents(count=count, cpus=4, mem=2_048)], "roles": roles, "frameworks": frameworks}}
