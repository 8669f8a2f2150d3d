"""What the charts against time share, so that one scrubber lines up with any of them."""

from typing import Any

from dashboard.analysis.columns import Floats
from dashboard.analysis.timeline import Timeline
from dashboard.analysis.units import clock
from dashboard.charts.theme import Figure, Trace, axis, figure, text, time_axis

MARGIN = {"l": 60, "r": 20, "t": 8, "b": 24}


def series(line: Timeline, /, values: Floats, name: str, unit: str, **style: Any) -> Trace:
    """One value for each bin, drawn as steps. The last is repeated, to close the last step."""
    points = values.round(5).tolist()
    return {
        "type": "scatter",
        "mode": "lines",
        "name": text(name, 40),
        "x0": 0,
        "dx": line.step / 1000,
        "y": points + points[-1:],
        "hovertemplate": f"%{{y:,.4~r}} {text(unit)}",
        **style,
        "line": {"shape": "hv", **style.get("line", {})},
    }


def band(line: Timeline, values: Floats, name: str, unit: str, colour: str, choice: str = "", **style: Any) -> Trace:
    """A layer of a stack. A click on it, or on its legend entry, chooses `choice`."""
    look = {"stackgroup": "stack", "fillcolor": colour, "line": {"width": 0, "color": colour}}
    return series(line, values, name, unit, meta=choice, **(look | style))


def time_figure(line: Timeline, traces: list[Trace], unit: str, top: float) -> Figure:
    horizon = line.horizon / 1000
    # Plotly cannot print seconds as a clock, so each bin's time gets an alias for the hover label's title.
    clocks = {str(time): clock(time, horizon) for time in range(0, int(horizon) + 1, line.step // 1000)}
    scale = axis(range=[0, top * 1.06 or 1], automargin=False, nticks=6, ticklabelstandoff=4)
    return figure(
        traces,
        margin=MARGIN,
        hovermode="x unified",
        xaxis=time_axis(horizon, automargin=False, showspikes=False, hoverformat="d", labelalias=clocks | {"0": "0"}),
        yaxis=scale | {"ticksuffix": unit and f" {text(unit, 8)}"},
    )
