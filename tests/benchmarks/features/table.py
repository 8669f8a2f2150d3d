"""Each feature: its inputs, its command, and the same work in Python."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from dashboard.formats.exports import EXPORTS
from tests.benchmarks.features import files, scenarios
from tests.formats.samples import content


class Feature(NamedTuple):
    name: str
    unit: str
    sizes: tuple[int, int]
    make: Callable  # From a size to the content of the file `a`, or to a pair for `a` and `b`.
    command: str  # At {url}, a path's last part is served from the file of that name.
    python: str | None
    setup: str = "scenario = api.load('a')"  # Not timed.
    status: int = 0
    names: tuple[str, ...] = ("a", "b")


QUEUES = "queues", (50, 5_000)
ROLES = "roles", (50, 5_000)
NODES = "nodes", (100, 20_000)
APPS = "apps", (500, 50_000)
CONTAINERS = "containers", (2_500, 50_000)
STUDY = "containers", (2_500, 10_000)


def write_inputs(make, size, names):
    made = make(size)
    for name, file in zip(names, made if isinstance(made, tuple) else [made], strict=False):
        Path(name).write_bytes(content(file))


def imports(name, scale, make):
    return Feature(f"import {name}", *scale, make, "import a -o out.json", "api.load('a')", setup="")


def refuses(name, scale, make):
    python = "with suppress(api.InputError): api.load('a')"
    return Feature(f"refuse {name}", *scale, make, "check a", python, "from contextlib import suppress", status=2)


def exports(name, scale, make):
    return Feature(f"export {name}", *scale, make, f"export a -f {name}", f"api.export(scenario, '{name}')")


def exports_change(name):
    feature = exports(name, QUEUES, files.changed_tree)
    return feature._replace(command=f"export a b -f {name}", setup="scenario = api.load('a', 'b')")


def exports_table(name):
    python = f"api.run(scenario).{name}.to_csv()"
    return Feature(f"export csv {name}", *CONTAINERS, scenarios.day, f"export a -f csv --table {name}", python)


def runs(name, scale, make):
    return Feature(f"run {name}", *scale, make, "run a --json", "api.run(scenario).summary")


FEATURES = [
    imports("Hadoop XML", QUEUES, files.hadoop_xml),
    imports("key=value", QUEUES, files.key_values),
    imports("/scheduler-conf", QUEUES, files.scheduler_conf),
    imports("EMR", QUEUES, files.emr),
    imports("Ambari", QUEUES, files.ambari),
    imports("Dataproc", QUEUES, files.dataproc),
    imports("/scheduler", QUEUES, files.rm_scheduler),
    imports("/nodes", NODES, files.rm_nodes),
    imports("yarn node -list", NODES, files.node_list),
    imports("SLS nodes", NODES, files.sls_nodes),
    imports("nodes CSV", NODES, files.nodes_csv),
    imports("/get-node-labels", ("labels", (5, 500)), files.rm_labels),
    imports("/apps JSON", APPS, files.rm_apps),
    imports("/apps XML", APPS, files.rm_apps_xml),
    imports("summary log", APPS, files.summary_log),
    imports("jobs CSV", APPS, files.jobs_csv),
    imports("SLS trace", APPS, files.sls_trace),
    imports("SLS SYNTH", APPS, files.sls_synth),
    imports("Mesos /state", ("tasks", (500, 50_000)), files.mesos_state),
    imports("Mesos /roles", ROLES, files.mesos_roles),
    imports("scenario JSON", APPS, files.scenario_json),
    imports("scenario YAML", APPS, files.scenario_yaml),
    refuses("containers", ("apps", (500, 200_000)), files.too_many_containers),
    refuses("queues", ("queues", (21_000, 200_000)), files.hadoop_xml),
    refuses("aliases", ("levels", (30, 300)), files.alias_bomb),
    *(exports_change(name) for name, export in EXPORTS.items() if export.system == "yarn"),
    *(exports(name, ROLES, files.mesos_roles) for name, export in EXPORTS.items() if export.system == "mesos"),
    *(exports(name, APPS, files.scenario_json) for name, export in EXPORTS.items() if not export.system),
    *map(exports_table, ("apps", "containers", "queues", "waits", "rejections")),
    Feature("check", *QUEUES, files.hadoop_xml, "check a --json", "api.check(scenario)"),
    Feature("check a refresh", *QUEUES, files.trees_before_and_after, "check b --from a --json", None),
    Feature(
        "pull",
        *APPS,
        files.resource_manager,
        "pull {url} -o out.json",
        None,
        names=("info", "scheduler", "nodes", "apps"),
    ),
    runs("history", ("apps", (500, 10_000)), files.rm_apps),
    runs("plain", CONTAINERS, scenarios.day),
    runs("asynchronous", CONTAINERS, scenarios.asynchronous),
    runs("maximums", CONTAINERS, scenarios.maximums),
    runs("borrowing", CONTAINERS, scenarios.borrowing),
    runs("constraints, scheduler", CONTAINERS, scenarios.constraints_in_scheduler),
    runs("constraints, processor", CONTAINERS, scenarios.constraints_in_processor),
    runs("locality", CONTAINERS, scenarios.locality),
    runs("opportunistic", CONTAINERS, scenarios.opportunistic),
    runs("preemption", CONTAINERS, scenarios.preemption),
    runs("preemption in queues", CONTAINERS, scenarios.preemption_within_queues),
    runs("created queues", CONTAINERS, scenarios.created_queues),
    runs("failing nodes", CONTAINERS, scenarios.failing_nodes),
    runs("Mesos", ("tasks", (2_000, 40_000)), scenarios.mesos),
    runs("Mesos, mixed", ("tasks", (2_000, 20_000)), scenarios.mesos_with_everything),
    runs("Mesos, at once", ("agents", (300, 10_000)), scenarios.mesos_at_once),
    runs("Mesos /state", ("tasks", (500, 50_000)), files.mesos_state),
    Feature("why, no fixes", *CONTAINERS, scenarios.day, "why a --no-fixes", "api.why(scenario, fixes=False)"),
    Feature("why", *CONTAINERS, scenarios.day, "why a", "api.why(scenario)"),
    Feature("why, Mesos", "tasks", (2_000, 10_000), scenarios.mesos_with_everything, "why a", "api.why(scenario)"),
    Feature(
        "compare",
        *STUDY,
        scenarios.changed_day,
        "compare a b",
        "api.compare(before, after)",
        "before, after = api.load('a'), api.load('b')",
    ),
    Feature("size", *CONTAINERS, scenarios.day, "size a --p95-wait 1h", "api.size(scenario, 3_600)"),
    Feature(
        "sweep",
        *STUDY,
        scenarios.day,
        "sweep a --vary root.q0.capacity=10..90:10",
        "api.sweep(scenario, {'root.q0.capacity': '10..90:10'})",
    ),
    Feature(
        "tune",
        *STUDY,
        scenarios.day,
        "tune a --p95-wait 1h --no-buy",
        "api.tune(scenario, 3_600, consider_buying=False)",
    ),
    Feature(
        "report",
        *STUDY,
        scenarios.day,
        "report a --p95-wait 1h -o out.html",
        "api.tune(scenario, 3_600).report('out.html')",
    ),
]
