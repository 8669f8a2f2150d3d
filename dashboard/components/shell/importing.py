"""Import: files become a new scenario or join the open one, with a report of what was read, assumed and left out."""

from collections.abc import Sequence

import msgspec

from dashboard.components import controls, ui
from dashboard.edits.keys import PREFIX
from dashboard.formats.load import Imported, load
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import listed
from dashboard.web import h
from dashboard.web.actions import browser, call, command
from dashboard.web.frame import Frame
from dashboard.web.protocol import Upload

NOTE = "import-report"
MOST_LINES = 100


class Report(msgspec.Struct):
    files: str
    sections: dict[str, list[str]]
    joined: bool  # Were the files added to a scenario, rather than opened as a new one?
    digest: str  # Of the result, so that it is taken back only while it is unedited.
    before: tuple[str, str]  # The id and name of the scenario that was open.


@command
def import_files(frame: Frame, files: list[Upload]) -> None:
    """A whole scenario or queue tree opens as a new one. Nodes or jobs join the open one, unless it is an example."""
    imported = _load(files)
    yarn, mesos = imported.scenario.yarn, imported.scenario.mesos
    has_tree = yarn and any(key.startswith(f"{PREFIX}root.") for key in yarn.properties)
    if imported.authored or mesos or has_tree or (frame.document.origin or "").startswith("example"):
        _open(frame, imported, files)
    else:
        _join(frame, files)


@command
def import_the_other_way(frame: Frame, files: list[Upload]) -> None:
    frame.require_saved()
    report: Report | None = frame.notes.get(NOTE, Report)
    if report is None:
        return
    mistaken, unedited = frame.document, report.digest == frame.digest
    if report.joined:
        _open(frame, _load(files), files)
        if unedited:
            frame.library.move(mistaken, lambda head: mistaken.head - 1 if head == mistaken.head else head)
    else:
        _join(frame, files, report.before[0])
        if unedited and len(mistaken.history) == 1:
            frame.library.delete(mistaken.id)


def _load(files: list[Upload], into: Scenario | None = None) -> Imported:
    return load([(file.name, file.data) for file in files], into)


def _names(files: list[Upload]) -> str:
    return listed([file.name for file in files], 3)


def _open(frame: Frame, imported: Imported, files: list[Upload]) -> None:
    before, imported = (frame.document.id, frame.scenario.name), imported.completed()
    frame.open(imported.scenario, f"Imported {_names(files)}")
    _report(frame, imported, files, False, before)


def _join(frame: Frame, files: list[Upload], identity: str | None = None) -> None:
    frame.require_saved()
    results: list[Imported] = []

    def joined(scenario: Scenario) -> Scenario:
        results.append(_load(files, scenario).completed())
        return results[-1].scenario

    if identity:
        document = frame.library.read(identity)
        joined(document.snapshot.scenario)  # If the files do not fit there, stay here.
        frame.show(document)
    frame.change(joined, f"Imported {_names(files)}")
    _report(frame, results[-1], files, True, (frame.document.id, frame.scenario.name))


def _report(frame: Frame, imported: Imported, files: list[Upload], joined: bool, before: tuple[str, str]) -> None:
    if frame.unsaved:
        return
    found = {
        "Read": imported.read,
        "Assumed": imported.assumed,
        "Left out": imported.left_out,
        "Worth a look": [warning.message for warning in imported.warnings],
    }
    sections = {title: _shortened(lines) for title, lines in found.items() if lines}
    frame.notes.put(NOTE, Report(_names(files), sections, joined, frame.digest, before))
    frame.view["dialog"] = "imported"


def _shortened(lines: Sequence[str]) -> list[str]:
    more = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], *([f"And {more:,} more."] if more > 0 else [])]


def import_report(frame: Frame) -> h.Node:
    """Not a modal dialog: the charts are live beside it."""
    report: Report | None = frame.notes.get(NOTE, Report)
    if report is None:
        return None
    tones: dict[str, ui.Tone] = {"Read": "good", "Assumed": "info"}
    sections = [
        h.div(h.h3(ui.badge(title, tones.get(title, "warn"))), h.ul([h.li(line) for line in lines]))
        for title, lines in report.sections.items()
    ]
    other_way = "Open as a new scenario instead" if report.joined else f"Add to “{report.before[1]}” instead"
    return ui.card(
        f"{'Added' if report.joined else 'Opened'} {report.files}",
        h.div(sections, cls="stack scroll", tabindex=0),
        h.div(
            controls.button(
                h.span(other_way, cls="truncate"), browser("resend", call(import_the_other_way)), kind="quiet"
            ),
            controls.button("Done", ui.CLOSE, kind="primary", aria_keyshortcuts="Escape"),
            cls="import-actions",
        ),
        cls="import-report",
        role="dialog",
        aria_label="Import report",
    )
