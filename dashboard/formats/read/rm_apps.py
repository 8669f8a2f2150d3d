"""The ResourceManager's /apps. Fields are those of its AppInfo, and times are milliseconds."""

from msgspec import Struct, field

from dashboard.formats.draft import Draft
from dashboard.formats.jobs import Job
from dashboard.formats.rest import ResourceInfo
from dashboard.formats.source import Source, many
from dashboard.scenario.base import InputError
from dashboard.scenario.yarn import Request

EPOCH_SECONDS = range(1_300_000_000, 2_200_000_000)
KEPT_BY_DEFAULT = 1_000  # yarn.resourcemanager.max-completed-applications


class _Priority(Struct):
    priority: int = 0


class _Ask(Struct, rename="camel"):
    capability: ResourceInfo
    resource_name: str | None = "*"
    num_containers: int = 0
    priority: int | _Priority = 0
    node_label_expression: str | None = None


class _App(Struct, rename="camel", gc=False):
    id: str
    queue: str | None = None
    name: str | None = None
    user: str | None = None
    priority: int = 0
    state: str = ""
    started_time: int = 0  # When the ResourceManager took it.
    launch_time: int = 0
    finished_time: int = 0
    elapsed_time: int = 0
    memory_seconds: int = 0
    vcore_seconds: int = 0
    running_containers: int = -1
    allocated_memory: int = field(default=-1, name="allocatedMB")
    allocated_vcores: int = field(default=-1, name="allocatedVCores")
    unmanaged_application: bool = False
    app_node_label_expression: str | None = None
    resource_requests: list[_Ask] | _Ask | None = None


class _Apps(Struct):
    app: list[_App] | _App | None = None


class _Answer(Struct):
    apps: _Apps | None = None
    app: _App | None = None


def recognises(source: Source) -> bool:
    return source.keys in ({"apps"}, {"app"})


def read(source: Source, draft: Draft) -> None:
    answer = source.shaped(_Answer)
    apps = many(answer.apps.app if answer.apps else answer.app)
    if apps and all(app.started_time in EPOCH_SECONDS for app in apps):
        raise InputError(
            "these times look like seconds, and a ResourceManager gives milliseconds. Give its own answer."
        )
    draft.record("the ResourceManager's /apps", [_job(app) for app in apps])
    if sum(app.finished_time > 0 for app in apps) == KEPT_BY_DEFAULT:
        draft.leave_out(
            f"any older apps: a ResourceManager keeps {KEPT_BY_DEFAULT:,} finished ones by default. "
            "Its application-summary log has them all."
        )


def _job(app: _App) -> Job:
    running = app.finished_time <= 0
    job = Job(
        id=app.id,
        name=app.name or app.id,
        queue=app.queue or "default",
        user=app.user or "user1",
        submitted=app.started_time / 1000,
        launched=app.launch_time / 1000 if app.launch_time > 0 else None,
        ended=(app.started_time + app.elapsed_time if running else app.finished_time) / 1000,
        running=running,
        memory_seconds=app.memory_seconds,
        vcore_seconds=app.vcore_seconds,
        unmanaged=app.unmanaged_application,
        partition=app.app_node_label_expression or None,
        priority=app.priority if app.priority > 0 else None,
    )
    if running:
        job.holds = (app.running_containers, app.allocated_memory, app.allocated_vcores)
        # Requests for a host or a rack repeat those for anywhere.
        asks = [ask for ask in many(app.resource_requests) if ask.resource_name == "*" and ask.num_containers > 0]
        if asks and app.state == "ACCEPTED":
            job.master = asks[0].capability.amounts()
        else:
            job.asks = tuple(map(_request, asks))
    return job


def _request(ask: _Ask) -> Request:
    return Request(
        count=ask.num_containers,
        resources=ask.capability.amounts(),
        partition=ask.node_label_expression or None,
        priority=max(0, ask.priority if isinstance(ask.priority, int) else ask.priority.priority),
    )
