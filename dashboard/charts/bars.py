"""What the horizontal bar charts share. Rows are numbered, so that two with one label stay apart."""

import html
import re
from typing import Any

from dashboard.charts.theme import INK, Figure, Trace, axis, figure

CHARACTER_WIDTH = 7
FEWEST_ROWS = 4  # Room is left for this many, so that a lone bar is not a slab.


def bars(values: list[float], **style: Any) -> Trace:
    return {"type": "bar", "orientation": "h", "x": values, "y": list(range(len(values))), "width": 0.56, **style}


def bar_figure(traces: list[Trace], labels: list[str], xaxis: dict[str, Any], **layout: Any) -> Figure:
    rows = axis(
        tickvals=list(range(len(labels))),
        ticktext=labels,
        range=[max(len(labels), FEWEST_ROWS) - 0.5, -0.5],
        showgrid=False,
        ticklabelstandoff=8,
        tickfont={"color": INK, "size": 12},
    )
    longest = max((len(html.unescape(part)) for label in labels for part in re.split("<.*?>", label)), default=0)
    # Room enough for most labels, since Plotly draws the whole chart again if it has to make more.
    margin = {"l": 22 + CHARACTER_WIDTH * longest, "r": 20, "t": 8, "b": 26}
    return figure(traces, xaxis=xaxis, yaxis=rows, hovermode="closest", **({"margin": margin} | layout))
