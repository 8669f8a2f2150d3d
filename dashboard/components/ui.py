"""The surfaces and states that every page is made of."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal

import dash_bootstrap_components as dbc

from dashboard.analysis.units import duration
from dashboard.charts.theme import GRAPH_CONFIG
from dashboard.components.controls import Kind, icon, icon_button, link
from dashboard.core.problems import Problem
from dashboard.web import h
from dashboard.web.actions import Action, go, view
from dashboard.web.runs import Outcome

__all__ = ["icon"]

Tone = Literal["neutral", "info", "good", "warn", "bad"]
TONE_ICONS = {"good": "check-circle", "warn": "exclamation-triangle", "bad": "exclamation-octagon"}
CLOSE = view(dialog=None)


def heading(title: str, lead: h.Node = None, *actions: h.Node) -> h.Element:
    """The top of a page."""
    return h.div(h.div(h.h1(title), lead and h.p(lead, cls="muted")), h.div(*actions, cls="cluster"), cls="heading")


def card(title: h.Node, *body: h.Node, actions: h.Node = None, cls: str = "", **more: Any) -> h.Element:
    """With `cls="flush"`, the body has no padding, as suits a table."""
    head = (title or actions) and h.div(title and h.h2(title), h.div(actions, cls="cluster"), cls="panel-head")
    return h.element("section", head, h.div(*body, cls="panel-body"), cls=h.classes("panel", cls), **more)


def chart(
    name: str,
    figure: Mapping[str, Any],
    label: str,
    *,
    click: Action | None = None,
    height: int | None = None,
    config: Mapping[str, Any] = GRAPH_CONFIG,
    cls: str = "",
) -> h.Section:
    """Redrawn only when it changes. `click` gets the point's customdata (its first item), or the trace's meta."""
    attributes = {"cls": h.classes("chart", cls), "style": height and {"--height": f"{height}px"}, "aria_label": label}
    return h.section(
        name, h.element("Chart", id=name, figure=figure, config=config, click=click, role="img", **attributes)
    )


def table(
    label: str,
    columns: Sequence[h.Node],
    rows: Iterable[Sequence[h.Node] | h.Element],
    *,
    numeric: Collection[int] = (),
    cls: str = "",
) -> h.Element:
    """A row is its cells, or a whole `h.tr`. `numeric` holds the positions of the columns to align right."""

    def cells(tag: str, row: Sequence[h.Node]) -> h.Element:
        return h.tr(*(h.element(tag, cell, cls="num" if at in numeric else None) for at, cell in enumerate(row)))

    body = [row if isinstance(row, h.Element) else cells("td", row) for row in rows]
    whole = h.table(h.thead(cells("th", columns)), h.tbody(*body), cls="data-table", aria_label=label)
    return h.div(whole, cls=h.classes("table-box", cls), tabindex=0, role="group", aria_label=label)


def stat(label: h.Node, value: h.Node, change: h.Node = None, tone: Tone = "neutral", **more: Any) -> h.Element:
    figure = h.div(h.span(value, cls="stat-value"), change and badge(change, tone), cls="cluster")
    return h.div(h.div(label, cls="stat-label"), figure, cls="stat", **more)


def badge(label: h.Node, tone: Tone = "neutral", **more: Any) -> h.Element:
    return h.span(label, cls=f"tag tone-{tone}", **more)


def swatch(colour: str) -> h.Element:
    return h.span(cls="swatch", style={"background": colour})


def notice(*words: h.Node, tone: Tone = "info", actions: h.Node = None, **more: Any) -> h.Element:
    sign = icon(TONE_ICONS.get(tone, "info-circle"))
    return h.div(sign, h.div(*words, cls="grow"), actions, cls=f"notice tone-{tone}", **more)


def empty(title: str, words: h.Node = None, *actions: h.Node, icon_name: str = "inbox") -> h.Element:
    return h.div(icon(icon_name), h.h2(title), words and h.p(words), h.div(*actions, cls="cluster"), cls="empty")


def progress_bar(label: str, share: float) -> h.Element:
    percent = round(100 * share)
    bar = h.div(cls="progress-bar", style={"width": f"{max(percent, 3)}%"})
    return h.div(bar, cls="progress", role="progressbar", aria_label=label, aria_valuenow=percent)


def problems_link(first: Problem) -> h.Element:
    return link("Show problems", go("/queues", queue=first.queue or None), cls="button small")


def run_status(outcome: Outcome, *actions: h.Node) -> h.Element | None:
    """Why the results are stale, missing or partial, if they are. Put `cls="stale"` around stale charts."""
    if outcome.problems:
        first, more = outcome.problems[0], len(outcome.problems) - 1
        return notice(
            h.strong("The scheduler would refuse this. "),
            first.message,
            more > 0 and f" And {more} more.",
            outcome.stale and h.span(" Stale: the results shown are from the last valid version.", cls="muted"),
            tone="bad",
            actions=actions or problems_link(first),
            role="alert",
        )
    if outcome.stopped:
        return notice(outcome.stopped, tone="warn", role="status")
    if outcome.progress is None:
        return None
    run = None if outcome.stale else outcome.run
    reached = f" The first {duration(run.time / 1000)} are shown." if run else None
    stale = outcome.stale and " The results shown are from before your edit."
    return notice(h.strong("Simulating…"), reached, stale, actions=progress_bar("Simulation", outcome.progress))


def dialog(title: str, *body: h.Node, footer: h.Node = None, close: Action = CLOSE, wide: bool = False) -> h.Section:
    """Draw it while `frame.view["dialog"]` names it; `view(dialog=NAME)` opens it."""
    modal = dbc.Modal(is_open=True, fade=False, scrollable=True, size="lg" if wide else None, labelledby="dialog-title")
    parts = (
        h.div(h.h2(title, id="dialog-title"), icon_button("x-lg", "Close", close), cls="modal-header"),
        h.div(*body, cls="modal-body stack", tabindex=0),
        footer and h.div(footer, cls="modal-footer"),
    )
    return h.section(f"dialog {title}", h.dash(modal, *parts, on={"is_open": close}))


def menu(label: h.Node, *items: h.Node, kind: Kind = "plain", cls: str = "", caret: bool = True) -> h.Element:
    """A button that opens `menu_item`s. An icon alone needs a "visually-hidden" label beside it."""
    toggle = dbc.DropdownMenu(
        color="none", toggle_class_name=h.classes("button", kind, cls), align_end=True, caret=caret
    )
    return h.dash(toggle, *items, label=label)


def menu_item(
    label: h.Node, action: Action, *, help: h.Node = None, icon_name: str = "", disabled: bool = False
) -> h.Element:
    words = h.span(label, help and h.span(help, cls="help"))
    return h.dash(
        dbc.DropdownMenuItem(disabled=disabled), icon_name and icon(icon_name), words, on={"n_clicks": action}
    )


def menu_divider() -> h.Element:
    return h.dash(dbc.DropdownMenuItem(divider=True))
