"""The ResourceManager's application-summary log, as RMAppManager.ApplicationSummary writes it."""

import re

from dashboard.formats.draft import Draft
from dashboard.formats.jobs import Job
from dashboard.formats.source import Source
from dashboard.scenario.base import InputError

_START = "appId=application_"
_ESCAPED = {"\\\\": "\x01", "\\,": "\x02", "\\=": "\x03"}  # Stand-ins, so that a line splits at every comma.
_RESTORED = str.maketrans("\x01\x02\x03", "\\,=")
_FIELD = re.compile(
    r",(name|user|queue|submitTime|startTime|launchTime|finishTime|memorySeconds|vcoreSeconds"
    r"|applicationNodeLabel|totalAllocatedContainers)=([^,]*)"
)


def recognises(source: Source) -> bool:
    # In the ResourceManager's main log, the first summary may be far from the top.
    return "ApplicationSummary: " + _START in source.text or bool(re.search(_START + r"\d+_\d+,name=", source.head))


def read(source: Source, draft: Draft) -> None:
    jobs = []
    for number, line in enumerate(source.text.split("\n"), start=1):
        start = line.find(_START)
        if start < 0 or ",name=" not in line:
            continue
        for escaped, stand_in in _ESCAPED.items():
            line = line.replace(escaped, stand_in) if escaped in line[start:] else line
        start = line.find(_START)
        try:
            jobs.append(_job(line[start + len("appId=") : line.find(",", start)], dict(_FIELD.findall(line, start))))
        except KeyError as error:
            raise InputError(f"line {number}: this summary has no {error.args[0]}. Is the line cut short?") from error
        except (ValueError, OverflowError) as error:
            raise InputError(f"line {number}: a time or a total in this summary is not a whole number.") from error
    draft.record("the application-summary log", jobs)


def _job(app_id: str, fields: dict[str, str]) -> Job:
    launched = int(fields.get("launchTime", 0))
    return Job(
        id=app_id,
        name=fields["name"].translate(_RESTORED) or app_id,
        queue=fields["queue"].translate(_RESTORED),
        user=fields["user"].translate(_RESTORED) or "user1",
        submitted=int(fields.get("submitTime") or fields["startTime"]) / 1000,
        launched=launched / 1000 if launched > 0 else None,
        ended=int(fields["finishTime"]) / 1000,
        memory_seconds=float(int(fields["memorySeconds"])),
        vcore_seconds=float(int(fields["vcoreSeconds"])),
        containers=int(fields.get("totalAllocatedContainers", 0)),
        partition=fields.get("applicationNodeLabel") or None,
    )
