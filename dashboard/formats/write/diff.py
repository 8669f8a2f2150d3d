"""The change since the import as a unified diff, and the part of it that is outside capacity-scheduler.xml."""

from collections import Counter
from difflib import Match, SequenceMatcher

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
    lines = [f"--- a/{SCHEDULER_FILE}\n", f"+++ b/{SCHEDULER_FILE}\n"]
    for hunk in _AnchoredMatcher(before, after).get_grouped_opcodes():
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = hunk[0], hunk[-1]
        lines.append(f"@@ -{_range(old_start, old_end)} +{_range(new_start, new_end)} @@\n")
        for kind, old_start, old_end, new_start, new_end in hunk:
            lines += [(" " if kind == "equal" else "-") + line for line in before[old_start:old_end]]
            lines += ["+" + line for line in after[new_start:new_end] if kind != "equal"]
    return [line if line.endswith("\n") else line + "\n\\ No newline at end of file\n" for line in lines]


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


class _AnchoredMatcher(SequenceMatcher[str]):
    """difflib alone takes quadratic time. An export moves no property, so it need only compare between their names."""

    def __init__(self, before: list[str], after: list[str]) -> None:
        super().__init__()
        self.before, self.after = before, after

    def get_matching_blocks(self) -> list[Match]:
        before, after = self.before, self.after
        uses = Counter(before + after)
        places = {line: place for place, line in enumerate(after) if uses[line] == 2 and "name" in line}
        anchors = [(place, places[line]) for place, line in enumerate(before) if line in places]
        blocks: list[Match] = []
        old = new = 0
        for old_end, new_end in [*anchors, (len(before), len(after))]:
            if new_end < new:
                continue
            pieces = before[old:old_end], after[new:new_end]
            same = (
                [Match(0, 0, old_end - old)]
                if pieces[0] == pieces[1]
                else SequenceMatcher(None, *pieces).get_matching_blocks()
            )
            for start, other, size in same:
                last = blocks[-1] if blocks else None
                if last and (last.a + last.size, last.b + last.size) == (old + start, new + other):
                    blocks[-1] = last._replace(size=last.size + size)
                elif size:
                    blocks.append(Match(old + start, new + other, size))
            old, new = old_end, new_end
        return [*blocks, Match(len(before), len(after), 0)]


def _lines(text: str) -> list[str]:
    """Only a line feed ends a line for `patch`."""
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + [last] * bool(last)


def _in_comment(text: str) -> str:
    return text.replace("-", "- ") if "--" in text else text
