"""The Scheduler Load Simulator's SYNTH file: distributions to draw jobs from. Matches SynthTraceJobProducer."""

import math
from random import Random
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from dashboard.formats.draft import Draft
from dashboard.formats.read.sls_nodes import add_plain_nodes
from dashboard.formats.read.sls_trace import CONTAINER, STAGES, execution_of
from dashboard.formats.source import Source, shaped
from dashboard.scenario.base import Count, InputError, Positive
from dashboard.scenario.limits import MAX_APPS, MAX_CONTAINERS, within
from dashboard.scenario.wording import counted
from dashboard.scenario.yarn import App, Request

DURATIONS_PER_TASK = 8  # More would cost a request for each container and change no total.
Number = Annotated[float, Meta(ge=0, le=10**12)]


class _Sample(Struct):
    val: Number = 0
    std: Number | None = None
    dist: Literal["LOGNORM", "NORM"] = "LOGNORM"
    discrete: list[Number] = []
    weights: list[Number] | None = None

    def draw(self, random: Random) -> int:
        if self.discrete:
            return round(self.discrete[_pick(random, self.weights or [1] * len(self.discrete)) % len(self.discrete)])
        if self.std is None or self.val < 1e-9:
            return round(self.val)
        spread = self.std or self.val / 6
        if self.dist == "NORM":
            return max(0, round(random.gauss(self.val, spread)))
        variance = math.log1p((spread / self.val) ** 2)
        return round(random.lognormvariate(math.log(self.val) - variance / 2, math.sqrt(variance)))


class _Task(Struct):
    count: _Sample
    time: _Sample
    max_memory: _Sample
    max_vcores: _Sample
    type: str = "map"
    priority: Count = 20
    execution_type: str | None = None


class _JobClass(Struct):
    tasks: list[_Task]
    class_name: str = "job"
    user_name: str = "default"
    class_weight: Number = 1
    type: str = "mapreduce"


class _Moment(Struct):
    time: Count
    weight: Number


class _Workload(Struct):
    queue_name: str
    job_classes: list[dict[str, Any]]
    time_distribution: list[_Moment]
    workload_weight: Number = 1


class _File(Struct):
    num_jobs: Count
    workloads: list[_Workload]
    num_nodes: Count = 0
    nodes_per_rack: Positive = 1
    rand_seed: int = 0


def recognises(source: Source) -> bool:
    return "workloads" in source.keys


def read(source: Source, draft: Draft) -> None:
    file = source.shaped(_File)
    within(file.num_jobs, MAX_APPS, "jobs", "Lower num_jobs.")
    classes = [[shaped(_with_tasks(each), _JobClass) for each in workload.job_classes] for workload in file.workloads]
    largest = max((sum(task.count.val for task in each.tasks) for group in classes for each in group), default=0)
    within(largest * file.num_jobs, MAX_CONTAINERS, "containers to draw at most", "Lower num_jobs.")
    random = Random(file.rand_seed)
    for number in range(file.num_jobs):
        chosen = _pick(random, [workload.workload_weight for workload in file.workloads])
        workload = file.workloads[chosen]
        job = classes[chosen][_pick(random, [each.class_weight for each in classes[chosen]])]
        draft.add_app(
            App(
                name=f"{job.class_name}_{number:06}",
                queue=workload.queue_name,
                user=job.user_name,
                submit=_submission(workload.time_distribution, random),
                master=CONTAINER,
                requests=tuple(request for task in job.tasks for request in _requests(task, job.type, random)),
                relaunch=True,
            )
        )
    add_plain_nodes(draft, file.num_nodes, file.num_nodes // file.nodes_per_rack)
    draft.say(f"an SLS SYNTH file, from which {counted(file.num_jobs, 'job')} were drawn.")
    draft.leave_out("deadlines and reservations, which are not simulated.")
    draft.assume(
        "workload",
        "The jobs are drawn from the SYNTH file's distributions with its seed, but not with SLS's generator, so SLS "
        "would draw others. Task times are read as seconds, like the file's other times; SLS 3.4 takes them as ms.",
    )


def _with_tasks(job: dict[str, Any]) -> dict[str, Any]:
    """The older layout, with an average and a deviation for maps and for reduces, in the newer one's terms."""
    if "tasks" in job:
        return job
    tasks = []
    for kind in STAGES:
        stems = {"count": f"{kind[0]}tasks", "time": f"{kind[0]}time"}
        stems |= {name: f"{kind}_{name}" for name in ("max_memory", "max_vcores")}
        samples = {
            name: {"val": job.get(f"{stem}_avg", 0), "std": job.get(f"{stem}_stddev", 0)}
            for name, stem in stems.items()
        }
        tasks.append({"type": kind, "execution_type": job.get(f"{kind}_execution_type"), **samples})
    return {**job, "type": "mapreduce", "tasks": tasks}


def _pick(random: Random, weights: list[float]) -> int:
    if not any(weights):
        raise InputError("a list of workloads, job classes, times or values is empty, or all its weights are zero.")
    return random.choices(range(len(weights)), weights)[0]


def _submission(moments: list[_Moment], random: Random) -> int:
    chosen = _pick(random, [moment.weight for moment in moments])
    start, end = moments[chosen].time, moments[min(chosen + 1, len(moments) - 1)].time
    return random.randrange(start, end) if end > start else start


def _requests(task: _Task, job_type: str, random: Random) -> list[Request]:
    stage, priority = STAGES[task.type] if job_type == "mapreduce" and task.type in STAGES else (0, task.priority)
    count = task.count.draw(random)
    size = {"memory-mb": max(1024, task.max_memory.draw(random)), "vcores": max(1, task.max_vcores.draw(random))}
    batches = min(count, 1 if task.time.std is None and not task.time.discrete else DURATIONS_PER_TASK)
    return [
        Request(
            count=len(range(batch, count, batches)),
            resources=size,
            duration=max(1, task.time.draw(random)),
            execution=execution_of(task.execution_type),
            priority=priority,
            stage=stage,
        )
        for batch in range(batches)
    ]
