"""A CSV with one row for each app."""

from typing import Any

from dashboard.formats.dates import moments
from dashboard.formats.draft import Draft
from dashboard.formats.jobs import Job
from dashboard.formats.sheet import Sheet, find_header, least_total
from dashboard.formats.source import LARGE, Source
from dashboard.scenario.base import InputError
from dashboard.scenario.limits import MAX_APPS, check_containers
from dashboard.scenario.wording import counted
from dashboard.scenario.yarn import Request

TEMPLATE = """\
name,queue,user,submit,containers,memory_mb,vcores,duration_s,master_memory_mb,partition,priority,wait_s
nightly-etl,root.default,etl,2026-01-15 02:00:00,40,4096,2,1800,2048,,,12
sales-report,root.default,analyst,2026-01-15 02:10:00,8,2048,1,300,1024,,,95
"""
COLUMNS = {
    "name": "job jobname app appname application applicationname id jobid appid applicationid",
    "queue": "queuename queuepath",
    "user": "username owner",
    "submit": "submitted submittime submittedat submission submissiontime arrival arrivaltime",
    "start": "started starttime launch launchtime launched",
    "end": "ended endtime finish finished finishtime",
    "containers": "tasks executors count numcontainers",
    "memory": "mem ram containermemory memorypercontainer",
    "vcores": "cores cpu cpus vcpus containervcores",
    "gpus": "gpu",
    "duration": "runtime elapsed elapsedtime length",
    "master_memory": "ammemory drivermemory",
    "partition": "label nodelabel",
    "priority": "",
    "wait": "waited waittime recordedwait",
    "memory_seconds": "mbseconds",
    "vcore_seconds": "",
}
_DEFAULTS = {"queue": "default", "submit": 0, "containers": 1, "memory": 1024, "vcores": 1, "master_memory": 1024}
_DEFAULTS_SAID = {
    "queue": "go to the queue default",
    "submit": "are submitted at the start",
    "containers": "ask for one container",
    "memory": "ask for containers of 1 GiB",
    "vcores": "ask for one vcore a container",
    "master_memory": "have a master of 1 GiB",
    "duration": "run for ever",
}


def recognises(source: Source) -> bool:
    header = find_header(source, COLUMNS)
    return bool(header and header.columns.keys() & {"queue", "submit", "duration", "memory_seconds"})


def read(source: Source, draft: Draft) -> None:
    header = find_header(source, COLUMNS)
    assert header
    if len(source.text) > LARGE and "containers" in header.columns and "memory_seconds" not in header.columns:
        check_containers(least_total(source, header, "containers"), " or more")
    sheet = Sheet(source, header, MAX_APPS)
    if not sheet.columns.keys() & {"duration", "end", "memory", "containers"}:
        raise InputError(f"this CSV names queues but gives no work. A jobs CSV has {TEMPLATE.splitlines()[0]}.")
    columns: dict[str, list[Any]] = {name: sheet.texts(name) for name in ("name", "queue", "user", "partition")}
    columns |= {name: sheet.wholes(name) for name in ("containers", "vcores", "gpus", "priority")}
    columns |= {name: sheet.wholes(name) for name in ("memory_seconds", "vcore_seconds")}
    columns |= {name: sheet.mebibytes(name) for name in ("memory", "master_memory")}
    columns |= {name: sheet.seconds(name) for name in ("duration", "wait")}
    columns |= zip(("submit", "start", "end"), moments(sheet, ("submit", "start", "end")), strict=True)
    _derive_times(columns, sheet)
    dated = [each for each in columns["submit"] if each is not None]
    defaults = _DEFAULTS | {"submit": min(dated, default=0)}
    inferred = [
        bool(total) and not size for total, size in zip(columns["memory_seconds"], columns["memory"], strict=True)
    ]
    for name, said in _DEFAULTS_SAID.items():
        sized = name in ("containers", "memory", "vcores")
        if empty := sum(
            value is None and not (sized and skip) for value, skip in zip(columns[name], inferred, strict=True)
        ):
            draft.assume("workload", f"With no {name.replace('_', ' ')} in the CSV, {empty:,} of its apps {said}.")
        columns[name] = [defaults.get(name) if value is None else value for value in columns[name]]
    for line, from_totals, *values in zip(sheet.lines, inferred, *columns.values(), strict=True):
        job = _job(f"{source.name}_{line}", dict(zip(columns, values, strict=True)), from_totals)
        draft.jobs[job.id] = job
    draft.say(f"a jobs CSV, with {counted(len(sheet.rows), 'app')}.")
    for note in sheet.notes:
        draft.leave_out(note)


def _derive_times(columns: dict[str, list[Any]], sheet: Sheet) -> None:
    """A row may give when it started and ended, in place of its wait and its duration."""
    for row, (submit, start, end) in enumerate(zip(columns["submit"], columns["start"], columns["end"], strict=True)):
        if submit is None:
            columns["submit"][row] = start
        elif start is not None and columns["wait"][row] is None:
            columns["wait"][row] = max(0, start - submit)
        began = start if start is not None else submit and submit + (columns["wait"][row] or 0)
        if end is not None and began is not None and columns["duration"][row] is None:
            if end < began:
                raise InputError(f"line {sheet.lines[row]}: this app ends before it starts.")
            columns["duration"][row] = round(end - began, 3)


def _job(job_id: str, row: dict[str, Any], from_totals: bool) -> Job:
    job = Job(
        id=job_id,
        name=row["name"] or "job",
        queue=row["queue"],
        user=row["user"] or "user1",
        submitted=row["submit"],
        launched=None if row["wait"] is None else row["submit"] + row["wait"],
        master={"memory-mb": row["master_memory"], "vcores": 1},
        unmanaged=not row["master_memory"],
        partition=row["partition"],
        priority=row["priority"],
    )
    if from_totals and row["duration"] is not None:
        job.ended = (job.launched or job.submitted) + row["duration"]
        job.memory_seconds, job.vcore_seconds = row["memory_seconds"], row["vcore_seconds"] or 0
    else:
        size = {"memory-mb": row["memory"], "vcores": row["vcores"]} | (
            {"yarn.io/gpu": row["gpus"]} if row["gpus"] else {}
        )
        job.asks = (Request(count=row["containers"], resources=size, duration=row["duration"]),)
    return job
