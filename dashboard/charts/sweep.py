"""A sweep as lines, or over two settings as a heatmap. Each point's customdata is its position in the sweep."""

import math
from typing import Any

from dashboard.charts.colours import QueueColours, faded
from dashboard.charts.theme import BAD, INK, MUTED, Figure, Trace, axis, empty, figure, text
from dashboard.planning.briefs.sweep import cell, where
from dashboard.planning.metrics import Metric
from dashboard.planning.sweep import Axis, Sweep, SweepPoint

HEAT = ((0, "#e6f0fb"), (0.5, "#7fb0e6"), (1, "#123f8c"))
MOST_LABELLED = 12  # Columns.


def sweep_figure(sweep: Sweep, metric: Metric, queue: str, colours: QueueColours) -> Figure:
    if not any(not point.refused for point in sweep.points):
        return empty("No point has a result.")
    return _lines(sweep, metric, queue, colours) if len(sweep.axes) == 1 else _heatmap(sweep, metric, queue)


def _value(point: SweepPoint, metric: Metric, queue: str) -> float | None:
    return None if point.refused else point.figures[queue][metric.name]


def _top(values: list[float | None]) -> float:
    return max((value for value in values if value is not None and math.isfinite(value)), default=0) or 1


def _hover(sweep: Sweep, point: SweepPoint, metric: Metric, queue: str) -> str:
    result = text(point.refused, 90) or f"{text(sweep.basis.name(queue))}: {cell(point, metric, queue)}"
    return f"<b>{text(where(sweep, point), 90)}</b><br>{result}"


def _places(swept: Axis) -> list[float]:
    """Numbers stand at their values, and anything else in a row."""
    try:
        places = [float(value.rstrip("w%")) for value in swept.values]
    except ValueError:
        places = []
    rising = places and places == sorted(set(places)) and all(map(math.isfinite, places))
    return places if rising else list(range(len(swept.values)))


def _axis(swept: Axis, places: list[float], **more: Any) -> dict[str, Any]:
    every = math.ceil(len(places) / 16)
    title = {"text": text(swept.label), "font": {"color": MUTED, "size": 12}, "standoff": 8}
    labels = [text(value.rpartition(".")[2] if value[:1].isalpha() else value, 26) for value in swept.values]
    return axis(title=title, tickvals=places[::every], ticktext=labels[::every], showgrid=False, **more)


def _lines(sweep: Sweep, metric: Metric, chosen: str, colours: QueueColours) -> Figure:
    places = _places(sweep.axes[0])
    queues = [chosen] if chosen else [*sweep.queues[1:], chosen] if len(sweep.queues) > 2 else [chosen]
    series = {queue: [_value(point, metric, queue) for point in sweep.points] for queue in queues}
    top = _top([value for values in series.values() for value in values])
    size, unit = metric.unit(top)
    common = {"type": "scatter", "x": places[: len(sweep.points)], "customdata": list(range(len(sweep.points)))}
    traces: list[Trace] = []
    for queue, values in series.items():
        colour, main = colours[queue] if queue else INK, queue == chosen
        margins = [point.margins.get(queue, {}).get(metric.name, 0) / size for point in sweep.points]
        symbols = ["triangle-up" if value == math.inf else "circle" for value in values]
        traces.append(
            {
                "mode": "lines+markers",
                "name": text(sweep.basis.name(queue), 30),
                "legendrank": 2 - main,
                "y": [None if value is None else min(value, 1.12 * top) / size for value in values],
                "line": {"color": colour, "width": 2.5 if main else 1.5},
                "marker": {"color": colour, "symbol": symbols, "size": 9 if main else 6},
                "error_y": {
                    "array": margins,
                    "visible": main and any(margins),
                    "color": faded(MUTED, 0.7),
                    "thickness": 1,
                },
                "hovertext": [_hover(sweep, point, metric, queue) for point in sweep.points],
                "hoverinfo": "text",
                "cliponaxis": False,
                **common,
            }
        )
    if any(point.refused for point in sweep.points):
        marks = {"y": [0 if point.refused else None for point in sweep.points], "mode": "markers", "name": "Refused"}
        cross = {"marker": {"symbol": "x", "color": BAD, "size": 9}, "error_y": {"visible": False}, "legendrank": 3}
        traces.append(traces[-1] | marks | cross)
    room = 0.03 * (places[-1] - places[0]) or 1
    xaxis = _axis(sweep.axes[0], places, range=[places[0] - room, places[-1] + room])
    yaxis = axis(range=[0, 1.2 * top / size], ticksuffix=unit if unit in ("", "%") else f" {unit}", nticks=6)
    return figure(traces, xaxis=xaxis, yaxis=yaxis, hovermode="closest", showlegend=len(traces) > 1)


def _heatmap(sweep: Sweep, metric: Metric, queue: str) -> Figure:
    across, up = sweep.axes
    values = [_value(point, metric, queue) for point in sweep.points]
    least = min((value for value in values if value is not None and math.isfinite(value)), default=0)
    span = _top(values) - least or 1
    # The square root keeps short waits apart, where a few long ones would leave them all one colour.
    shades = [None if value is None else math.sqrt(min((value - least) / span, 1)) for value in values]

    def grid(cells: list[Any]) -> list[list[Any]]:
        cells = cells + [None] * (len(across.values) * len(up.values) - len(cells))
        return [cells[row :: len(up.values)] for row in range(len(up.values))]

    trace = {
        "type": "heatmap",
        "z": grid(shades),
        "customdata": grid(list(range(len(values)))),
        "hovertext": grid([_hover(sweep, point, metric, queue) for point in sweep.points]),
        "hoverinfo": "text",
        "hoverongaps": False,
        **{"colorscale": HEAT, "zmin": 0, "zmax": 1, "showscale": False, "xgap": 3, "ygap": 3},
    }
    labels = [
        {
            "text": cell(point, metric, queue).text,
            "x": position // len(up.values),
            "y": position % len(up.values),
            "showarrow": False,
            "font": {"color": MUTED if shade is None else "#ffffff" if shade > 0.68 else "#0f172a", "size": 12},
        }
        for position, (point, shade) in enumerate(zip(sweep.points, shades, strict=True))
    ]
    if max(len(across.values), len(up.values) - 4) > MOST_LABELLED:
        marks = (0, 0.25, 0.5, 0.75, 1)
        scale = {"tickvals": marks, "ticktext": [metric.write(least + span * mark**2) for mark in marks]}
        trace |= {"showscale": True, "colorbar": {"thickness": 10, "outlinewidth": 0, **scale}, "xgap": 1, "ygap": 1}
        labels = []
    xaxis, yaxis = (
        _axis(each, list(range(len(each.values))), range=[-0.5, len(each.values) - 0.5]) for each in sweep.axes
    )
    return figure([trace], xaxis=xaxis, yaxis=yaxis, annotations=labels)
