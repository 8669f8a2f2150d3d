"""The change since the import: what it is, whether a running cluster would take it, and how to get it out."""

from dashboard.components import controls, ui
from dashboard.components.paging import page_start, pager
from dashboard.components.shell.exporting import export
from dashboard.core.yarn.config.refresh import refresh
from dashboard.edits.keys import PREFIX
from dashboard.edits.properties import set_property
from dashboard.edits.systems import start_baseline, yarn_of
from dashboard.formats.change import Change, advice, changes
from dashboard.formats.exports import EXPORTS
from dashboard.web import h
from dashboard.web.actions import call, edit, view
from dashboard.web.frame import Frame

PAGE_ROWS = 50
MOST_ADVICE = 8
_DOWNLOADS = ("xml", "diff")


def changes_tab(frame: Frame) -> h.Node:
    yarn = yarn_of(frame.scenario)
    if yarn.baseline is None:
        words = "Import your capacity-scheduler.xml, and each edit is listed here with what it takes to deploy."
        start_here = controls.button("Measure changes from here", edit(start_baseline))
        return ui.card(None, ui.empty("Nothing was imported to compare with", words, start_here, icon_name="file-diff"))
    if not (made := changes(yarn)):
        return ui.card(None, ui.empty("No changes", "The properties are as they were imported.", icon_name="file-diff"))
    outcome, lines = refresh(yarn.baseline.properties, yarn), advice(yarn)
    tone: ui.Tone = "bad" if not outcome.accepted else "warn" if outcome.restart or outcome.stop_first else "good"
    verdict = h.strong(f"A running cluster would {'accept' if outcome.accepted else 'refuse'} this refresh.")
    more = len(lines) > MOST_ADVICE and h.p(f"And {len(lines) - MOST_ADVICE:,} more.")
    start = page_start(frame.view.get("changes_from"), PAGE_ROWS, len(made))
    downloads = [
        controls.button(
            EXPORTS[name].label, call(export, name), icon_name="download", cls="small", title=EXPORTS[name].help
        )
        for name in _DOWNLOADS
    ]
    return h.div(
        ui.notice(verdict, [h.p(_with_code(line)) for line in lines[:MOST_ADVICE]], more, tone=tone),
        ui.card(
            "Since the import",
            ui.table(
                "Changes",
                ["Property", "Was", "Now", "File", "Revert"],
                map(_row, made[start : start + PAGE_ROWS]),
                numeric=[4],
            ),
            pager("changes_from", start, PAGE_ROWS, len(made)),
            actions=(*downloads, controls.button("All formats", view(dialog="export"), cls="small")),
            cls="flush changes",
        ),
        cls="stack",
    )


def _row(change: Change) -> list[h.Node]:
    name = change.key.removeprefix(PREFIX)
    return [
        h.code(h.span(PREFIX, cls="muted") if name != change.key else None, name),
        _value("del", change.old, change.new) or h.span("not set", cls="muted"),
        _value("ins", change.new, change.old) or h.span("removed", cls="muted"),
        h.span(change.file, cls="muted small truncate"),
        controls.icon_button(
            "arrow-counterclockwise", f"Revert {name}", edit(set_property, change.key, change.old), cls="small"
        ),
    ]


def _value(tag: str, value: str | None, other: str | None) -> h.Element | None:
    """In a list, only the items that the other side lacks are marked."""
    if not value:
        return None
    items, others = value.split(","), set((other or "").split(","))
    marked = [item if item in others else h.element(tag, item) for item in items]
    return h.code(*[part for item in marked for part in (",", item)][1:])


def _with_code(line: str) -> list[h.Node]:
    return [h.code(part) if position % 2 else part for position, part in enumerate(line.split("`"))]
