"""Apps from a cluster's history, which records what each used in total but not the containers that it asked for."""

import math
from collections import Counter
from collections.abc import Collection

from msgspec import Struct

from dashboard.formats.hosts import UniqueNames
from dashboard.scenario.base import MAX_SECONDS
from dashboard.scenario.wording import counted
from dashboard.scenario.yarn import App, Request, Resources


class Job(Struct, kw_only=True, gc=False):
    """Times are seconds on the source's own clock."""

    id: str
    name: str
    queue: str
    user: str
    submitted: float
    launched: float | None = None
    ended: float | None = None  # For one that still runs, when it was last seen.
    running: bool = False
    memory_seconds: float = 0
    vcore_seconds: float = 0
    containers: int = 0  # All that it was ever given, the master included.
    holds: tuple[int, int, int] | None = None  # The containers, memory and vcores that it has now.
    asks: tuple[Request, ...] = ()  # Containers that are known exactly.
    master: Resources | None = None
    unmanaged: bool = False
    partition: str | None = None
    priority: int | None = None


class Inference:
    """Turns jobs into apps that use the same memory-seconds over the same time, within the allocation limits."""

    def __init__(self, smallest_mb: int, largest_mb: int, largest_vcores: int) -> None:
        self.step = max(1, smallest_mb)
        self.largest_mb = max(self.step, largest_mb)
        self.largest_vcores = max(1, largest_vcores)
        self.ways: Counter[str] = Counter()

    def apps(self, jobs: Collection[Job], names: UniqueNames) -> list[App]:
        # Dates count from the first of them; times that already count from a start stay as they are.
        origin = min((job.submitted for job in jobs if job.submitted > MAX_SECONDS), default=0)
        uses = Counter(job.name for job in jobs)
        apps = []
        for job in sorted(jobs, key=lambda job: job.submitted):
            master, requests = self._containers(job)
            # Apps of one name are told apart by their id's number, which people can search for.
            name = job.name if uses[job.name] == 1 else f"{job.name[:800]} #{job.id.rpartition('_')[2]}"
            apps.append(
                App(
                    name=names.take(name),
                    queue=job.queue,
                    user=job.user,
                    submit=round(job.submitted - origin * (job.submitted > MAX_SECONDS), 3),
                    master=None if job.unmanaged else master,
                    requests=requests,
                    partition=job.partition,
                    priority=job.priority,
                    relaunch=True,
                    recorded_wait=None if job.launched is None else round(max(0, job.launched - job.submitted), 3),
                )
            )
        return apps

    def explanations(self) -> list[str]:
        return [_WAYS[way].format(counted(count, "app")) for way, count in self.ways.items()]

    def _containers(self, job: Job) -> tuple[Resources | None, tuple[Request, ...]]:
        master = job.master or {"memory-mb": self._rounded(1024), "vcores": 1}
        if job.ended is None:
            return job.master, job.asks
        span = max(1.0, job.ended - (job.submitted if job.launched is None else job.launched))
        own = 0 if job.unmanaged else 1
        if job.holds and job.holds[0] > 0:
            count, memory, vcores = job.holds
            self.ways["held"] += 1
            if count == own:
                return self._size(memory, vcores), job.asks
            memory -= own * master["memory-mb"]
            count = max(count - own, math.ceil(memory / self.largest_mb))
            return master, (
                Request(count=count, resources=self._size(memory / count, (vcores - own) / count)),
                *job.asks,
            )
        memory_held = job.memory_seconds / span - own * master["memory-mb"]
        if memory_held * span < self.step:
            self.ways["idle" if job.running else "master only"] += 1
            # An app ends with its last container, so one that takes nothing to speak of keeps the master's time.
            brief = Request(resources=self._size(0, 0), duration=0, delay=round(span, 3))
            return master, job.asks if job.running else (brief,)
        # Under the default calculator every container counts one vcore, so vcores held is containers held.
        vcores_held = max(1.0, job.vcore_seconds / span - own * master["vcores"])
        total = max(0, job.containers - own)
        width = max(1, min(round(vcores_held), total or math.inf, memory_held // self.step))
        width = max(int(width), math.ceil(memory_held / self.largest_mb))
        size = self._size(memory_held / width, vcores_held / width)
        duration = max(1.0, round(span * memory_held / (width * size["memory-mb"]), 1))
        self.ways["totals"] += 1
        request = Request(count=width, resources=size, duration=None if job.running else duration)
        return master, (request, *job.asks)

    def _size(self, memory: float, vcores: float) -> Resources:
        return {"memory-mb": self._rounded(memory), "vcores": min(self.largest_vcores, max(1, round(vcores)))}

    def _rounded(self, memory: float) -> int:
        return min(self.largest_mb, max(1, math.ceil(memory / self.step - 0.05)) * self.step)


_WAYS = {
    "totals": "Container counts, sizes and durations of {} are inferred: one wave of equal containers that uses the "
    "recorded memory-seconds in about the recorded time, beside a master of 1 GiB where its size was not recorded.",
    "held": "Container sizes of {} still running are inferred from what each held, and those containers never end.",
    "master only": "For {} that used no more than a master's worth, only a master is held for the recorded time.",
    "idle": "The work of {} that had not started is unknown: each takes a master, and keeps it for ever.",
}
