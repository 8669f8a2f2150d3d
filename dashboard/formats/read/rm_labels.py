"""The ResourceManager's /get-node-labels, the only place that says which partitions are exclusive."""

from dashboard.formats.draft import Draft
from dashboard.formats.nested import objects
from dashboard.formats.source import Source
from dashboard.scenario.wording import counted


def recognises(source: Source) -> bool:
    return bool(source.keys & {"nodeLabelInfo", "nodeLabelsInfo"})


def read(source: Source, draft: Draft) -> None:
    labels = [each for each in objects(source.data) if "exclusivity" in each and each.get("name")]
    draft.exclusive.update({str(each["name"]): each["exclusivity"] not in (False, "false") for each in labels})
    draft.say(f"the ResourceManager's node labels, with {counted(len(labels), 'partition')}.")
