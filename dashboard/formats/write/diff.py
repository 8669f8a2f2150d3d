"""The change since the import as a unified diff, and the part of it that is outside capacity-scheduler.xml."""

from difflib import unified_diff

from dashboard.core.yarn.config.settings.kinds import RESOURCE_TYPES_FILE, SCHEDULER_FILE, SITE_FILE
from dashboard.formats.change import changes
from dashboard.formats.write.configuration_xml import fresh, scheduler_file
from dashboard.scenario.yarn import Yarn


def diff(yarn: Yarn) -> str:
    """`patch -p1` applies it to the imported file. Site files are not kept, so their changes are listed above it."""
    made = changes(yarn)
    lines = []
    for change in made:
        if change.file != SCHEDULER_FILE:
            old, new = (" ".join((value or "(not set)").split()) for value in (change.old, change.new))
            lines.append(f"# {change.file}: {change.key}: {old} -> {new}\n")
    if any(change.file == SCHEDULER_FILE for change in made):
        before = scheduler_file(yarn.baseline.properties, yarn.baseline) if yarn.baseline else ""
        after = scheduler_file(yarn.properties, yarn.baseline)
        lines += _hunks(_lines(before), _lines(after))
    return "".join(lines)


def site_changes(yarn: Yarn, file: str = SITE_FILE) -> str:
    """The properties to set in a site file, which holds much else that a scenario does not."""
    made = [change for change in changes(yarn) if change.file == file]
    removed = "".join(f"  <!-- Remove {_in_comment(change.key)} -->\n" for change in made if change.new is None)
    xml = fresh({change.key: change.new for change in made if change.new is not None})
    note = f"<!-- Merge these changes into {file}. This is not the whole file. -->\n"
    return xml.replace("<configuration>\n", f"{note}<configuration>\n{removed}")


def resource_type_changes(yarn: Yarn) -> str:
    return site_changes(yarn, RESOURCE_TYPES_FILE)


def _hunks(before: list[str], after: list[str]) -> list[str]:
    lines = unified_diff(before, after, f"a/{SCHEDULER_FILE}", f"b/{SCHEDULER_FILE}")
    return [line if line.endswith("\n") else line + "\n\\ No newline at end of file\n" for line in lines]


def _lines(text: str) -> list[str]:
    """Only a line feed ends a line for `patch`."""
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + [last] * bool(last)


def _in_comment(text: str) -> str:
    return text.replace("-", "- ") if "--" in text else text
