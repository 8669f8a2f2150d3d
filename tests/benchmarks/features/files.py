"""A file in each format that is imported, at any size. Each is drawn at random, from a fixed seed."""

import json
from datetime import UTC, datetime
from random import Random

from dashboard.formats.exports import EXPORTS
from tests.formats import samples
from tests.formats.samples import CS, MESOS_STATE, START

UNREAD = {f"unreadField{number}": "http://node1.example.com:8088/" for number in range(18)}  # As a real answer has.


def tree(queues):
    """Parents of 49 leaves each, by weight."""
    random = Random(0)
    parents = [f"p{number}" for number in range(queues // 50)]
    properties = {CS + "maximum-applications": "1000000", CS + "root.queues": ",".join(parents)}
    for parent in (f"{CS}root.{name}" for name in parents):
        properties |= {f"{parent}.queues": ",".join(f"q{leaf}" for leaf in range(49)), f"{parent}.capacity": "1w"}
        for leaf in range(49):
            properties[f"{parent}.q{leaf}.capacity"] = f"{random.randint(1, 9)}w"
            properties[f"{parent}.q{leaf}.maximum-capacity"] = str(random.randint(50, 100))
    return properties


def hadoop_xml(queues):
    return samples.xml(tree(queues))


def changed_tree(queues):
    """An imported file, then a scenario that changes one queue in fifty, and a site setting."""
    limits = [key for key in tree(queues) if key.endswith("maximum-capacity")]
    changes = dict.fromkeys(limits[::50], "45") | {"yarn.scheduler.minimum-allocation-mb": "512"}
    return hadoop_xml(queues), {"yarn": {"properties": changes}}


def trees_before_and_after(queues):
    return hadoop_xml(queues), samples.xml(tree(queues) | changed_tree(queues)[1]["yarn"]["properties"])


def key_values(queues):
    return "".join(f"{key}={value}\n" for key, value in tree(queues).items())


def scheduler_conf(queues):
    return {"property": [{"name": key, "value": value} for key, value in tree(queues).items()]}


def emr(queues):
    return [{"Classification": "capacity-scheduler", "Properties": tree(queues)}]


def ambari(queues):
    return {"items": [{"type": "capacity-scheduler", "properties": tree(queues)}]}


def dataproc(queues):
    properties = {f"capacity-scheduler:{key}": value for key, value in tree(queues).items()}
    return {"config": {"softwareConfig": {"properties": properties}, "workerConfig": {"numInstances": 50}}}


def rm_scheduler(queues):
    leaves = [samples.queue(f"q{number}", 100 / queues, (102_400 // queues, 0)) for number in range(queues)]
    return {"scheduler": {"schedulerInfo": samples.queue("root", 100, (102_400, 20), queues={"queue": leaves})}}


def _hosts(count):
    """Name, rack, GiB and vcores."""
    random = Random(0)
    return [(f"n{n}", f"r{n // 40}", random.choice([64, 128, 256]), random.choice([16, 48])) for n in range(count)]


def rm_nodes(count):
    rows = [samples.node(name, 1024 * size, vcores, rack=f"/{rack}") for name, rack, size, vcores in _hosts(count)]
    return {"nodes": {"node": [row | UNREAD for row in rows]}}


def rm_labels(count):
    return {"nodeLabelInfo": [{"name": f"label{number}", "exclusivity": number % 2 == 0} for number in range(count)]}


def node_list(count):
    rows = (
        f"{name}:8041 RUNNING {name}:8042 0\n\tConfigured Resources : <memory:{1024 * size}, vCores:{vcores}>\n"
        for name, _, size, vcores in _hosts(count)
    )
    return "Node-Id Node-State Node-Http-Address Number-of-Running-Containers\n" + "".join(rows)


def sls_nodes(count):
    racks = {}
    for name, rack, size, vcores in _hosts(count):
        racks.setdefault(rack, []).append({"node": name, "memory-mb": 1024 * size, "vcores": vcores})
    return "".join(json.dumps({"rack": rack, "nodes": nodes}) for rack, nodes in racks.items())


def nodes_csv(count):
    return "host,rack,memory_gb,vcores\n" + "".join(",".join(map(str, host)) + "\n" for host in _hosts(count))


def _jobs(count):
    """Number, queue, user, containers, MiB each and seconds. They are ten seconds apart."""
    random = Random(0)
    return [
        (
            number,
            f"q{random.randrange(20)}",
            f"user{random.randrange(50)}",
            random.randint(1, 12),
            random.choice([1024, 2048, 4096]),
            random.randint(20, 900),
        )
        for number in range(count)
    ]


def _history(count):
    for number, queue, user, containers, size, seconds in _jobs(count):
        yield {
            "number": number,
            "queue": queue,
            "user": user,
            "finishedTime": START + 10_000 * number + 5_000 + 1_000 * seconds,
            "memorySeconds": seconds * (containers * size + 1024),
            "vcoreSeconds": seconds * (containers + 1),
        }


def rm_apps(count):
    return {"apps": {"app": [samples.app(**fields) | UNREAD for fields in _history(count)]}}


def resource_manager(apps):
    return {"clusterInfo": {"hadoopVersion": "3.4.3"}}, rm_scheduler(20), rm_nodes(apps // 25), rm_apps(apps)


def rm_apps_xml(count):
    return samples.as_xml("apps", rm_apps(count)["apps"])


def summary_log(count):
    return "".join(samples.summary_line(**fields) for fields in _history(count))


def jobs_csv(count):
    rows = (
        f"job{n},{queue},{user},{datetime.fromtimestamp(START / 1000 + 10 * n, UTC):%F %T},{many},{size},1,{seconds}\n"
        for n, queue, user, many, size, seconds in _jobs(count)
    )
    return "name,queue,user,submit,containers,memory_mb,vcores,duration_s\n" + "".join(rows)


def sls_trace(count):
    def job(number, queue, user, containers, size, seconds):
        task = {"container.duration.ms": 1_000 * seconds, "container.memory-mb": size, "count": containers}
        tasks = [task | {"container.type": kind} for kind in ("map", "reduce")]
        return {"job.start.ms": 10_000 * number, "job.queue.name": queue, "job.user": user, "job.tasks": tasks}

    return "".join(json.dumps(job(*fields)) for fields in _jobs(count))


def sls_synth(count):
    job = {"mtasks_avg": 5, "mtasks_stddev": 2, "mtime_avg": 90, "rtasks_avg": 1, "rtime_avg": 60}
    times = [{"time": 0, "weight": 1}, {"time": 86_400, "weight": 0}]
    return {"num_jobs": count, "workloads": [{"queue_name": "etl", "time_distribution": times, "job_classes": [job]}]}


def mesos_state(tasks):
    random = Random(0)
    agents = [MESOS_STATE["slaves"][0] | {"id": f"S{n}", "hostname": f"a{n}"} for n in range(tasks // 10)]
    frameworks = [
        {"id": f"F{n}", "name": f"f{n}", "role": f"r{n % 20}", "tasks": []} for n in range(max(2, tasks // 500))
    ]
    for number in range(tasks):
        size = {"cpus": random.choice([0.1, 0.5]), "mem": 64 * random.randint(1, 16)}
        random.choice(frameworks)["tasks"].append({"slave_id": f"S{number // 10}", "resources": size})
    return MESOS_STATE | {"slaves": agents, "frameworks": frameworks}


def mesos_roles(count):
    random = Random(0)
    quota = {"guarantee": {"cpus": 1, "mem": 512}, "limit": {"cpus": 8, "mem": 4096}}
    return {"roles": [{"name": f"r{n}", "weight": random.randint(1, 9), "quota": quota} for n in range(count)]}


def scenario_json(apps):
    return EXPORTS["json"].content(samples.imported(jobs_csv(apps)).scenario)


def scenario_yaml(apps):
    rows = (
        f"  - name: job{n}\n    queue: {queue}\n    user: {user}\n    submit: {10 * n}\n    requests:\n"
        f"    - {{count: {many}, resources: {{memory-mb: {size}, vcores: 1}}, duration: {seconds}}}\n"
        for n, queue, user, many, size, seconds in _jobs(apps)
    )
    return "yarn:\n  apps:\n" + "".join(rows)


def too_many_containers(apps):
    """Only the last row takes it past the limit."""
    return jobs_csv(apps) + "huge,q0,user0,2027-01-15 08:00:00,19999999,1024,1,60\n"


def alias_bomb(levels):
    return "yarn: &a0 [x, x]\n" + "".join(f"k{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, levels))
