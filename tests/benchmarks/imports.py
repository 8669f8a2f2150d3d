"""Time and peak memory of each importer and exporter at two sizes: `python -m tests.benchmarks.imports [NAME...]`.

Each measure runs in a process of its own. Growth is the large input's cost over the small one's, for ten times the
rows, so linear growth is 10 or less.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from dashboard.formats.exports import EXPORTS
from dashboard.formats.load import load, load_paths
from dashboard.scenario.base import InputError
from tests.formats.samples import CS, MESOS_STATE, app, as_xml, content, node, queue, summary_line, xml

UNREAD = {f"unreadField{number}": "http://node1.example.com:8088/" for number in range(18)}  # As a real answer has.


def apps(count):
    return {"app": [app(number) | UNREAD for number in range(count)]}


def tree(count):
    """Parents of 100 leaves each."""
    properties = {CS + "root.queues": ",".join(f"p{number}" for number in range(count // 100))}
    for parent in (f"{CS}root.p{number}" for number in range(count // 100)):
        properties |= {f"{parent}.queues": ",".join(f"q{leaf}" for leaf in range(99)), f"{parent}.capacity": "1w"}
        properties |= {
            f"{parent}.q{leaf}.{key}": "1w" if key == "capacity" else "50"
            for leaf in range(99)
            for key in ("capacity", "maximum-capacity")
        }
    return properties


def jobs_csv(count):
    rows = (
        f"job{n},etl,ana,2027-01-{1 + n % 28:02} 10:{n % 60:02}:{n % 59:02},{n % 50},2048,1,{n / 8}"
        for n in range(count)
    )
    return "\n".join(["name,queue,user,submit,containers,memory_mb,vcores,duration_s", *rows])


def sls_trace(count):
    tasks = [{"container.duration.ms": 9_000, "container.type": kind, "count": 4} for kind in ("map", "reduce")]
    return "".join(json.dumps({"job.start.ms": n, "job.queue.name": "etl", "job.tasks": tasks}) for n in range(count))


def synth(count):
    job = {"mtasks_avg": 2, "mtime_avg": 9, "rtasks_avg": 1, "rtime_avg": 9}
    workload = {"queue_name": "etl", "time_distribution": [{"time": 1, "weight": 1}], "job_classes": [job]}
    return {"num_jobs": count, "workloads": [workload]}


def mesos_state(count):
    agents = [MESOS_STATE["slaves"][0] | {"id": f"S{n}", "hostname": f"a{n}"} for n in range(count // 10)]
    tasks = [{"slave_id": f"S{n // 10}", "resources": {"cpus": 0.5, "mem": 1 + n % 99}} for n in range(count)]
    return MESOS_STATE | {"slaves": agents, "frameworks": [MESOS_STATE["frameworks"][0] | {"tasks": tasks}]}


def scheduler(count):
    leaves = [queue(f"q{n}", 100 / count, (102_400 // count, 0)) for n in range(count)]
    return {"scheduler": {"schedulerInfo": queue("root", 100, (102_400, 20), queues={"queue": leaves})}}


def saved(count):
    return EXPORTS["yaml"].content(load([("jobs", jobs_csv(count).encode())]).scenario)


def written_yaml(count):
    row = "  - {{name: a{0}, queue: etl, requests: [{{count: 4, resources: {{memory-mb: 2048, vcores: 1}}}}]}}\n"
    return "yarn:\n  apps:\n" + "".join(map(row.format, range(count)))


def aliases(count):
    return "yarn: &a0 [x, x]\n" + "".join(f"k{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, count))


# By name: the large input's rows, and what makes it.
IMPORTS = {
    "/apps JSON": (100_000, lambda count: {"apps": apps(count)}),
    "/apps XML": (100_000, lambda count: as_xml("apps", apps(count))),
    "summary log": (100_000, lambda count: "".join(map(summary_line, range(count)))),
    "jobs CSV": (100_000, jobs_csv),
    "SLS trace": (100_000, sls_trace),
    "SLS SYNTH": (100_000, synth),
    "saved scenario": (100_000, saved),
    "scenario in YAML": (100_000, written_yaml),
    "Mesos /state": (100_000, mesos_state),
    "/nodes": (50_000, lambda count: {"nodes": {"node": [node(f"n{n}", rack=f"/r{n % 99}") for n in range(count)]}}),
    "nodes CSV": (50_000, lambda count: "host,memory_gb,vcores\n" + "".join(f"n{n},64,16\n" for n in range(count))),
    "/scheduler": (5_000, scheduler),
    "Hadoop XML": (20_000, lambda count: xml(tree(count))),
    "key=value": (20_000, lambda count: "".join(f"{key}={value}\n" for key, value in tree(count).items())),
    "EMR": (20_000, lambda count: [{"Classification": "capacity-scheduler", "Properties": tree(count)}]),
    "Ambari": (20_000, lambda count: {"items": [{"type": "capacity-scheduler", "properties": tree(count)}]}),
}
REFUSALS = {"alias bomb": (300, aliases), "too many queues": (210_000, lambda count: xml(tree(count)))}
WRITES = {f"export {name}": IMPORTS["Hadoop XML"] for name in ("xml", "diff", "mutation", "properties", "emr")}
WRITES["export yaml"] = IMPORTS["jobs CSV"]


def measure(name, path):
    """Prints seconds, and MB above what the process held before."""
    work = lambda: load_paths([path])  # noqa: E731
    if name in WRITES:
        scenario = work().scenario
        changed = dict.fromkeys(list(scenario.yarn.properties)[4::200], "60")
        scenario = replace(scenario, yarn=replace(scenario.yarn, properties=scenario.yarn.properties | changed))
        work = lambda: EXPORTS[name.removeprefix("export ")].content(scenario)  # noqa: E731
    memory, start = peak_megabytes(), time.process_time()
    try:
        work()
        assert name not in REFUSALS
    except InputError:
        if name not in REFUSALS:
            raise
    print(time.process_time() - start, peak_megabytes() - memory)


def peak_megabytes():
    status = Path("/proc/self/status")  # Unlike getrusage, it does not start from the parent's peak.
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main(names):
    print(f"{'':18}{'rows':>9}{'file MB':>9}{'CPU s':>8}{'growth':>8}{'peak MB':>9}{'growth':>8}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for name, (rows, make) in (IMPORTS | WRITES | REFUSALS).items():
            if names and name not in names:
                continue
            figures = []
            for count in (rows // 10, rows):
                path.write_bytes(content(make(count)))
                command = [sys.executable, "-m", __spec__.name, "--measure", name, path]
                figures.append([float(word) for word in subprocess.check_output(command).split()])
            (small_time, small_memory), (seconds, memory) = figures
            growth = f"{memory / small_memory:8.1f}" if small_memory >= 1 else ""
            size = path.stat().st_size / 2**20
            print(
                f"{name:18}{rows:9,}{size:9.1f}{seconds:8.2f}{seconds / small_time:8.1f}{memory:9.0f}{growth}",
                flush=True,
            )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(*sys.argv[2:])
    else:
        main(sys.argv[1:])
