"""What every figure shares: type, axes, hover labels and the graph's configuration.

A figure is drawn in the light theme's inks on a clear ground. assets/charts.css swaps exactly these inks in the dark
theme, so changing theme redraws nothing, and a downloaded or printed chart always suits white paper.
"""

import html
from typing import Any

Figure = dict[str, Any]
Trace = dict[str, Any]

INK = "#1e293b"
MUTED = "#64748b"
GRID = "#e5e9f0"
PAPER = "#fefefe"  # For gaps between shapes. Not quite white, so that white text is left alone in the dark theme.
CLEAR = "rgba(0,0,0,0)"
ACCENT = "#2f6fed"
GOOD = "#009e73"
BAD = "#d55e00"
FONT = "Inter, -apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, 'Noto Sans', 'Liberation Sans', sans-serif"

# No mode bar, and so no cloud button. The chart panel has its own PNG and SVG downloads.
GRAPH_CONFIG: dict[str, Any] = {
    "displayModeBar": False,
    "displaylogo": False,
    "showSendToCloud": False,
    "showTips": False,
    "responsive": True,
}

TICK_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1_800, 3_600, 7_200, 10_800, 21_600, 43_200)


def text(words: str, longest: int = 60) -> str:
    """Users' text for a label or a hover: cut to length, and never read as Plotly's markup or a template."""
    if len(words) > longest:
        words = f"{words[: longest // 2]}…{words[-(longest - longest // 2 - 1) :]}"
    return html.escape(words, quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def axis(**settings: Any) -> dict[str, Any]:
    return {
        "gridcolor": GRID,
        "linecolor": GRID,
        "zeroline": False,
        "ticks": "",
        "fixedrange": True,
        "automargin": True,
        "tickfont": {"color": MUTED, "size": 11},
        **settings,
    }


def time_axis(horizon: float, **settings: Any) -> dict[str, Any]:
    """An axis of seconds from 0, with ticks at round minutes, hours or days."""
    step = next((step for step in TICK_STEPS if horizon / step <= 8), 86_400 * (int(horizon / 86_400 / 8) + 1))
    size, name = next(unit for unit in ((86_400, "d"), (3_600, "h"), (60, "min"), (1, "s")) if step >= unit[0])
    ticks = list(range(0, int(horizon) + 1, step))
    labels = [f"{tick // size} {name}" if tick else "0" for tick in ticks]
    return axis(**{"range": [0, horizon], "tickvals": ticks, "ticktext": labels, "showgrid": False, **settings})


def figure(traces: list[Trace], **layout: Any) -> Figure:
    """The traces in the product's look. Each keyword replaces that part of the layout."""
    return {
        "data": traces,
        "layout": {
            "font": {"family": FONT, "size": 12, "color": INK},
            "paper_bgcolor": CLEAR,
            "plot_bgcolor": CLEAR,
            "margin": {"l": 8, "r": 12, "t": 8, "b": 24},
            "colorway": [ACCENT],
            "dragmode": False,
            "hoverlabel": {
                "bgcolor": "#0f172a",
                "bordercolor": "#475569",
                "font": {"family": FONT, "size": 12, "color": "#ffffff"},
                "align": "left",
            },
            "showlegend": False,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
            "xaxis": axis(),
            "yaxis": axis(),
            **layout,
        },
    }


def empty(message: str) -> Figure:
    """A chart with nothing to show says why."""
    note = {"text": text(message, 200), "showarrow": False, "font": {"color": MUTED, "size": 13}}
    place = {"xref": "paper", "yref": "paper", "x": 0.5, "y": 0.5}
    hidden = {"visible": False, "fixedrange": True}
    return figure([], annotations=[note | place], xaxis=hidden, yaxis=hidden)
