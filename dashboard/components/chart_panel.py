"""A chart in a card, with a legend that can be clicked and downloads as PNG and SVG."""

import html
from typing import Any

from dashboard.charts.colours import NEUTRAL
from dashboard.charts.over_time import MARGIN
from dashboard.charts.theme import INK, MUTED, Figure, Trace
from dashboard.components import ui
from dashboard.web import h
from dashboard.web.actions import browser, view


def chart_panel(name: str, title: str, figure: Figure, *, chooses: str = "", height: int | None = None) -> h.Element:
    """`name` is the chart's id in the page. A click sets the view key `chooses`, such as "queue"."""
    body = chart_body(name, title, figure, chooses=chooses, height=height)
    return ui.card(title, body, actions=download_menu(name), cls="chart-panel")


def chart_body(name: str, title: str, figure: Figure, *, chooses: str = "", height: int | None = None) -> h.Element:
    """The legend and the chart. In a stack against time, assets/charts.js finds the layer that was clicked."""
    timed = figure["layout"]["margin"] == MARGIN
    chart = ui.chart(name, figure, title, click=view(chooses) if chooses and not timed else None, height=height)
    cursor = timed and h.div(cls="time-cursor")
    box = h.div(chart, cursor, cls=h.classes("chart-box", timed and "timed", bool(chooses) and "choosing"))
    return h.fragment(_legend(figure, chooses), box)


def download_menu(name: str) -> h.Element:
    items = [ui.menu_item(f"{kind.upper()} image", browser("saveChart", name, kind)) for kind in ("png", "svg")]
    label = h.fragment(ui.icon("download"), h.span("Download chart", cls="visually-hidden"))
    return ui.menu(label, *items, kind="quiet", cls="small square", caret=False)


def _legend(figure: Figure, chooses: str) -> h.Element | None:
    """In the page, not in the figure: it wraps, takes the keyboard, and costs Plotly no second pass."""
    named = [trace for trace in figure["data"] if trace.get("name") and trace.get("showlegend", True)]
    if figure["layout"].get("showlegend") or not named:
        return None
    entries = []
    for trace in sorted(named, key=lambda trace: trace.get("legendrank", 0)):
        parts = (_key(trace), html.unescape(trace["name"]))
        if chooses and (choice := trace.get("meta")) and not trace.get("customdata"):
            entries.append(h.button(*parts, act=view(**{chooses: choice}), type="button", data_choice=choice))
        else:
            entries.append(h.span(*parts))
    return h.div(*entries, cls="chart-legend")


def _key(trace: Trace) -> h.Element:
    marker: dict[str, Any] = trace.get("marker", {})
    stroke: dict[str, Any] = trace.get("line", {})
    colour = trace.get("fillcolor") or marker.get("color") or stroke.get("color")
    pattern = trace.get("fillpattern") or marker.get("pattern")
    if pattern and all(pattern["shape"]):  # A list hatches only some of the bars.
        shape = "dotted" if pattern["shape"] == "." else "hatched"
    elif trace.get("mode") == "lines" and "fillcolor" not in trace:
        shape = "dashed" if "dash" in stroke else "line"
    else:
        shape = "tick" if colour == INK else "cross" if marker.get("symbol") == "x" else ""
    themed = {INK: "var(--ink)", MUTED: "var(--muted)"}.get(colour, colour) if isinstance(colour, str) else NEUTRAL
    return h.span(cls=h.classes("chart-key", shape), style={"--key": themed})
