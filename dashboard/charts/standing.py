"""Each queue's use against its guarantee and its maximum, at one instant."""

import numpy as np

from dashboard.analysis.units import MEBIBYTE_RESOURCES, amount, amount_unit
from dashboard.analysis.usage import mean_used, standing_at, used_over_time
from dashboard.analysis.view import View
from dashboard.charts.allocation import MOST_BANDS
from dashboard.charts.bars import bar_figure, bars
from dashboard.charts.colours import NEUTRAL, QueueColours, faded
from dashboard.charts.theme import INK, Figure, axis, empty, text


def standing_figure(view: View, colours: QueueColours, seconds: float) -> Figure:
    """The rows are those of the allocation chart, so they keep their places as time moves."""
    bands = [band for band in view.bands(mean_used(view.line, view.column, view.partition), MOST_BANDS)[0] if band.path]
    if not bands:
        return empty("There is no queue to show.")
    standing = standing_at(view.line, view.column, view.partition, round(seconds * 1000))
    rows = [band.queue for band in bands]
    used, borrowed, guaranteed, maximum = np.array(standing)[:, rows]
    # The scale holds still as time moves, and a distant maximum runs off its end.
    peaks = view.columns.roll_up(used_over_time(view.line, view.column, view.partition))[rows]
    needed = max(used.max(), guaranteed.max(), peaks.max(initial=0))
    top = float(max(needed, min(maximum.max(), 2 * needed)))
    size, unit = amount_unit(view.resource, top)
    fills = [colours[band.path] for band in bands]
    hovers = [
        f"<b>{text(band.path)}</b>"
        + "".join(
            f"<br>{name} {text(amount(value, view.resource))}"
            for name, value in zip(("Used", "Above its guarantee", "Guaranteed", "Maximum"), values, strict=True)
        )
        for band, *values in zip(bands, used, borrowed, guaranteed, maximum, strict=True)
    ]
    common = {"customdata": [band.path for band in bands], "hovertext": hovers, "hoverinfo": "text"}
    hatch = {"shape": "/", "size": 6, "solidity": 0.45, "fgcolor": fills, "bgcolor": [faded(f, 0.16) for f in fills]}
    within = ((used - borrowed) / size).tolist()
    tick = 0.006 * top / size  # A sliver of a bar, which unlike a marker keeps in scale with its row.
    traces = [
        bars((maximum / size).tolist(), name="Maximum", marker={"color": faded(NEUTRAL, 0.16)}, legendrank=4, **common),
        bars(within, name="Used", marker={"color": fills}, legendrank=1, **common),
        bars(
            (borrowed / size).tolist(), name="Borrowed", base=within, marker={"pattern": hatch}, legendrank=2, **common
        ),
        bars(
            [tick * bool(value) for value in guaranteed.tolist()],
            name="Guaranteed",
            base=(guaranteed / size - tick / 2).tolist(),
            width=0.8,
            marker={"color": INK},
            legendrank=3,
            **common,
        ),
    ]
    suffix = f" {unit}" if view.resource in MEBIBYTE_RESOURCES else ""
    scale = axis(range=[0, top / size * 1.02 or 1], ticksuffix=suffix, nticks=5, tickangle=0)
    return bar_figure(traces, [text(band.label, 22) for band in bands], scale, barmode="overlay")
