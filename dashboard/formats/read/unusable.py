"""Files that cannot be imported: what each is, and what to give instead."""

import re

from dashboard.formats.source import Source
from dashboard.scenario.base import InputError
from dashboard.scenario.wording import listed, quoted

_KNOWN = {
    "allocations": "a Fair Scheduler allocation file (fair-scheduler.xml), and Queuescope simulates the "
    "CapacityScheduler. Convert it with Hadoop's `yarn fs2cs -y yarn-site.xml -f fair-scheduler.xml -o FOLDER`, and "
    "import the capacity-scheduler.xml and yarn-site.xml that it writes.",
    "clusterMetrics": "the ResourceManager's /metrics, which has totals only. Give /ws/v1/cluster/nodes.",
    "RemoteException": "an error that the ResourceManager sent in place of data. Fetch the page again.",
    "sched-conf": "a /scheduler-conf mutation, which holds a change and not a configuration.",
    "jobID": "a Rumen trace. Convert it with Hadoop's rumen2sls.sh, and import the two files that it writes.",
    "property": "a <property> alone. Put <configuration> and </configuration> around the properties.",
}
_FORMATS = (
    "Queuescope reads a scenario; Hadoop XML, key=value, Ambari, EMR and Dataproc configuration; the ResourceManager's "
    "/scheduler, /nodes and /apps, and its summary log; SLS files; CSV of nodes or jobs; and a Mesos master's JSON."
)


def refuse_by_look(source: Source) -> None:
    if not source.head.strip():
        raise InputError("the file is empty.")
    if re.match(r"\s*<(!doctype html|html)", source.head, re.IGNORECASE):
        raise InputError("this is a web page, perhaps a login page. Save the answer of the REST endpoint itself.")
    if source.head.startswith("This is standby RM"):
        raise InputError("this is a standby ResourceManager's redirect. Fetch from the active one, or use curl -L.")
    if source.head.lstrip().startswith(("```", "//", "/*", "HTTP/")):
        raise InputError("line 1: a code fence, a comment or an HTTP header comes before the data. Remove it.")
    if "\x00" in source.head:
        raise InputError(f"this is not a text file. {_FORMATS}")


def refusal(source: Source) -> InputError:
    for key, description in _KNOWN.items():
        if key in source.keys:
            return InputError(f"this is {description}")
    fields = (
        f" It has {listed(map(quoted, sorted(source.keys)), 3)}." if source.keys and source.syntax != "text" else ""
    )
    return InputError(f"the format is not recognised.{fields} {_FORMATS} A scenario needs `yarn` or `mesos`.")
