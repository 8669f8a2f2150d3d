"""What `yarn node -list` prints. Only with -showDetails does it give sizes."""

import re

from dashboard.formats.draft import Draft
from dashboard.formats.hosts import Host
from dashboard.formats.source import Source
from dashboard.scenario.wording import counted

_NODE = re.compile(r"^[ \t]*(\S+):\d+[ \t]+([A-Z]+)[ \t]+\S+[ \t]+\d+[ \t]*$", re.MULTILINE)
_SIZE = re.compile(r"Configured Resources\s*:\s*<memory:(\d{1,12}), vCores:(\d{1,9})((?:, [^:>]+: \d{1,12})*)")
_LABEL = re.compile(r"Node-Labels[ \t]*:[ \t]*([\w-]*)")


def recognises(source: Source) -> bool:
    return bool(re.search(r"Node-Id\s+Node-State", source.head))


def read(source: Source, draft: Draft) -> None:
    _, *parts = _NODE.split(source.text)
    rows = list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))
    running = [(name, details) for name, state, details in rows if state == "RUNNING"]
    for name, details in running:
        resources = None
        if size := _SIZE.search(details):
            custom = {key: int(amount) for key, amount in re.findall(r", ([^:]+): (\d+)", size[3])}
            resources = {"memory-mb": int(size[1]), "vcores": int(size[2]), **custom}
        draft.hosts[name] = Host(name, resources, partition=label[1] if (label := _LABEL.search(details)) else "")
    draft.say(f"the output of `yarn node -list`, with {counted(len(running), 'running node')}.")
    if len(running) < len(rows):
        draft.leave_out(f"{counted(len(rows) - len(running), 'node')} not RUNNING.")
    if not _SIZE.search(source.text):
        draft.leave_out("this list has no node sizes or racks. /ws/v1/cluster/nodes has both.")
