"""The Scheduler Load Simulator's trace: one JSON object for each job. Matches AMDefinitionSLS and MRAMSimulator."""

from collections import Counter
from typing import Any

from dashboard.formats.draft import Draft
from dashboard.formats.read.sls_nodes import add_plain_nodes
from dashboard.formats.source import Source, many
from dashboard.scenario.base import InputError
from dashboard.scenario.limits import MAX_APPS, within
from dashboard.scenario.wording import counted, quoted
from dashboard.scenario.yarn import App, Execution, Request, Resources

CONTAINER = {"memory-mb": 1024, "vcores": 1}  # yarn.sls.container.* and yarn.sls.am.container.*
STAGES = {"map": (0, 20), "reduce": (1, 10)}  # With the priority that SLS gives each, whatever the trace says.
_NOT_RESOURCES = {
    "type",
    "host",
    "priority",
    "start.ms",
    "end.ms",
    "duration.ms",
    "execution.type",
    "allocation.id",
    "request.delay",
}
Entry = dict[str, Any]


def recognises(source: Source) -> bool:
    return bool(source.keys & {"job.tasks", "job.start.ms", "num.nodes"})


def read(source: Source, draft: Draft) -> None:
    before = len(draft.apps)
    sizeless = hosted = False
    for position, entry in enumerate(many(source.data), start=1):
        try:
            if "num.nodes" in entry:
                add_plain_nodes(draft, int(entry["num.nodes"]), int(entry.get("num.racks", 1)))
                continue
            _add_job(entry, str(entry.get("job.id") or f"job_{len(draft.apps) + 1}"), draft)
            sizeless = sizeless or any("container.memory-mb" not in task for task in entry["job.tasks"])
            hosted = hosted or any("container.host" in task for task in entry["job.tasks"])
        except KeyError as error:
            raise InputError(f"job {position} has no {quoted(error.args[0])}.") from error
        except (TypeError, ValueError, AttributeError, OverflowError) as error:
            raise InputError(f"job {position} has a value of the wrong kind: {error}.") from error
    draft.say(f"an SLS trace, with {counted(len(draft.apps) - before, 'job')}.")
    if sizeless:
        draft.assume("workload", "Containers with no size in the SLS trace have SLS's default, 1 GiB and 1 vcore.")
    if hosted:
        draft.leave_out("the host of each task: containers may run on any node.")


def execution_of(name: object) -> Execution:
    if name not in (None, "GUARANTEED", "OPPORTUNISTIC"):
        raise InputError(f"the execution type {quoted(name)} must be GUARANTEED or OPPORTUNISTIC.")
    return "OPPORTUNISTIC" if name == "OPPORTUNISTIC" else "GUARANTEED"


def _add_job(job: Entry, name: str, draft: Draft) -> None:
    staged = job.get("am.type", "mapreduce") == "mapreduce"
    alike: Counter[tuple[Any, ...]] = Counter()
    for task in job["job.tasks"]:
        stage, priority = STAGES.get(task.get("container.type", "map")) or (0, 20)
        alike[
            stage if staged else 0,
            priority if staged else int(task.get("container.priority", 20)),
            _duration(task, name),
            max(0, int(task.get("container.request.delay", 0))) / 1000,
            execution_of(task.get("container.execution.type")),
            tuple(_size(task, "container.").items()),
        ] += max(1, int(task.get("count", 1)))
    requests = tuple(
        Request(
            count=count,
            resources=dict(size),
            duration=duration,
            execution=execution,
            priority=priority,
            delay=delay,
            stage=stage,
        )
        for (stage, priority, duration, delay, execution, size), count in alike.items()
    )
    copies = max(1, int(job.get("job.count", 1)))
    within(len(draft.apps) + copies, MAX_APPS, "apps", "Lower job.count.")
    for copy in range(1, copies + 1):
        draft.add_app(
            App(
                name=name if copies == 1 else f"{name}-{copy}",
                queue=str(job["job.queue.name"]),
                user=str(job.get("job.user") or "default"),
                submit=int(job.get("job.start.ms", 0)) / 1000,
                master=_size(job, "am."),
                requests=requests,
                partition=job.get("job.label.expression") or None,
                relaunch=True,
            )
        )


def _duration(task: Entry, job: str) -> float:
    given = task.get("container.duration.ms", task.get("duration.ms"))
    milliseconds = int(task["container.end.ms"]) - int(task["container.start.ms"]) if given is None else int(given)
    if milliseconds <= 0:
        raise InputError(f"a task of {quoted(job)} ends no later than it starts, which SLS refuses too.")
    return milliseconds / 1000


def _size(entry: Entry, prefix: str) -> Resources:
    names = [key.removeprefix(prefix) for key in entry if key.startswith(prefix)]
    return CONTAINER | {name: int(entry[prefix + name]) for name in names if name not in _NOT_RESOURCES}
