"""A study on a page: its progress, its answer, and the charts and tables behind that."""

import time
from collections.abc import Callable

from dashboard.analysis.units import counted, duration
from dashboard.charts.studies import Chart
from dashboard.components import controls, ui
from dashboard.components.chart_panel import chart_body, download_menu
from dashboard.components.paging import page_start, pager
from dashboard.components.planning.studies import cancel, chosen_metric, download_report
from dashboard.components.tree.sources import source_of
from dashboard.core.problems import ERROR
from dashboard.planning.briefs import Brief, Cell, Table, from_and_to
from dashboard.planning.metrics import METRICS
from dashboard.web import h
from dashboard.web.actions import Action, call, view
from dashboard.web.frame import Frame
from dashboard.web.jobs import Job

PAGE_ROWS = 30
QUIET_SECONDS = 5  # After this, a study says how long it has taken, since one run may not move the bar for long.


def status(frame: Frame, name: str, job: Job, again: h.Node = None) -> h.Element | None:
    """Why the answer is missing or is not final, if it is."""
    progress, shown = job.progress, job.result is not None and not job.earlier
    if progress.state == "failed":
        error = next((each for each in source_of(frame).problems if each.severity == ERROR), None)
        return ui.notice(progress.words, tone="bad", actions=ui.problems_link(error) if error else again, role="alert")
    if progress.state == "stopped":
        rest = " What is shown is as far as it came, and is not the final answer." if shown else ""
        return ui.notice(h.strong("Stopped."), rest, tone="warn", actions=again, role="status")
    if progress.state == "done":
        return None
    actions = (ui.progress_bar("Study", progress.share), controls.button("Cancel", call(cancel, name), cls="small"))
    taken = time.time() - job.order.placed
    runs = f"{counted(progress.runs, 'run')} finished in" if progress.runs else "The first runs have taken"
    so_far = taken > QUIET_SECONDS and f" {runs} {duration(round(taken))}."
    return ui.notice(h.strong(f"{progress.words}…"), so_far, " You can keep editing meanwhile.", actions=actions)


def answer_card(name: str, job: Job, brief: Brief, *actions: h.Node) -> h.Element:
    final = job.progress.state == "done" and not job.earlier
    report = controls.button("Report", call(download_report, name), icon_name="file-earmark-text", disabled=not final)
    words = h.div(
        h.p(brief.question, cls="question"),
        h.h2(not final and not job.earlier and h.span("So far: ", cls="muted"), brief.answer, id="answer"),
        brief.detail and h.p(brief.detail, cls="detail"),
        aria_live="polite",
        aria_busy=not final,
    )
    stats = [ui.stat(each.label, each.value, each.note, each.tone) for each in brief.stats]
    foot = h.div(h.div(stats, cls="answer-figures"), h.div(*actions, report, cls="cluster"), cls="answer-foot")
    tone = brief.tone if final else "neutral"
    return ui.card(None, words, foot, cls=f"answer tone-{tone}", aria_label="Answer", data_final=final or None)


def chart_card(chart: Chart, *actions: h.Node, click: Action | None = None, cls: str = "") -> h.Element:
    name, title, figure = chart
    body = ui.chart(name, figure, title, click=click) if click else chart_body(name, title, figure, height=chart.height)
    return ui.card(chart.title, body, actions=(*actions, download_menu(chart.name)), cls=f"chart-panel {cls}")


def metric_picker(frame: Frame) -> h.Element:
    options = {name: metric.label for name, metric in METRICS.items()}
    return controls.select(chosen_metric(frame).name, options, view("figure"), cls="small", aria_label="Figure")


def table_card(
    frame: Frame, table: Table, key: str, cls: str = "", last: Callable[[int], h.Node] | None = None
) -> h.Element:
    """`key` is the view key that holds its page. `last` draws a button at the end of each row, given its position."""
    start = page_start(frame.view.get(key), PAGE_ROWS, len(table.rows))
    rows = [list(map(_cell, row)) for row in table.rows[start : start + PAGE_ROWS]]
    headers: list[h.Node] = list(table.headers)
    if last:
        headers.append(h.span("Action", cls="visually-hidden"))
        rows = [[*row, last(position)] for position, row in enumerate(rows, start)]
    return ui.card(
        table.title,
        ui.table(table.title, headers, rows, numeric=range(table.left, len(headers))),
        pager(key, start, PAGE_ROWS, len(table.rows)),
        table.caption and h.p(table.caption, cls="help"),
        cls=f"flush figures {cls}",
    )


def _cell(cell: str | Cell) -> h.Node:
    if isinstance(cell, str):
        return cell
    toned = f"toned tone-{cell.tone}" if cell.tone != "neutral" else ""
    if not cell.note:
        return h.span(cell.text, cls=toned)
    return h.fragment(cell.text, " ", h.small(cell.note, cls=toned or "muted"))


def changes_card(frame: Frame, brief: Brief, title: str) -> h.Element | None:
    found = brief.differences
    start = page_start(frame.view.get("changes"), PAGE_ROWS, len(found))
    rows = [
        h.li(
            h.span(each.subject and h.strong(brief.basis.name(each.subject), " "), each.label, title=each.key),
            h.span(h.span(old, cls="muted"), " → ", h.strong(new), cls="values"),
        )
        for each in found[start : start + PAGE_ROWS]
        for old, new in [from_and_to(each)]
    ]
    body = h.ul(rows, cls="changes", aria_label=title, tabindex=0), pager("changes", start, PAGE_ROWS, len(found))
    return ui.card(title, *body) if found else None


def assumptions_card(brief: Brief) -> h.Element:
    return ui.card("Assumptions", h.ul([h.li(line) for line in brief.basis.assumptions], cls="assumptions"))
