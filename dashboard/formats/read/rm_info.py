"""The ResourceManager's /info, for its version."""

import re

from dashboard.formats.draft import Draft
from dashboard.formats.nested import objects
from dashboard.formats.source import Source


def recognises(source: Source) -> bool:
    return "clusterInfo" in source.keys


def read(source: Source, draft: Draft) -> None:
    version = next((str(each["hadoopVersion"]) for each in objects(source.data) if "hadoopVersion" in each), "unknown")
    release = tuple(map(int, re.findall(r"\d{1,4}", version)[:2]))
    draft.hadoop = "3.5.0" if release >= (3, 5) else "3.4.3"
    draft.say(f"Hadoop {version}.")
    if release not in ((3, 4), (3, 5)):
        draft.assume("cluster", f"The cluster runs Hadoop {version}, and is simulated as {draft.hadoop}.")
