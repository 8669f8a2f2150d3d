"""Allocation over time, stacked by queue, under the capacity."""

import numpy as np

from dashboard.analysis.units import MEBIBYTE_RESOURCES, amount_unit
from dashboard.analysis.usage import allowance_over_time, capacity_over_time, running_over_time, used_over_time
from dashboard.analysis.view import View
from dashboard.charts.colours import NEUTRAL, OTHERS, QueueColours, faded
from dashboard.charts.over_time import band, series, time_figure
from dashboard.charts.theme import INK, MUTED, Figure, empty

MOST_BANDS = 9


def allocation_figure(view: View, colours: QueueColours) -> Figure:
    """With a queue chosen, its guarantee and maximum take the capacity's place."""
    line = view.line
    if not view.columns.nodes:
        return empty("This cluster has no nodes yet.")
    used = used_over_time(line, view.column, view.partition)
    spare = running_over_time(line, view.column, view.partition, opportunistic=True)[view.queues[:-1]].sum(axis=0)
    bands, band_of = view.bands(used.sum(axis=1), MOST_BANDS)
    stacks = [used[band_of == position].sum(axis=0) for position in range(len(bands))]
    height = float(np.max(sum(stacks, spare), initial=0))
    limits = {"Capacity": capacity_over_time(line, view.column, view.partition)}
    if view.queue:
        guaranteed, maximum = allowance_over_time(line, view.column, view.partition, view.top)
        limits = {"Guaranteed": guaranteed} if guaranteed.any() else {}
        # A distant maximum would flatten everything else.
        if maximum.max(initial=0) <= 3 * max(height, guaranteed.max(initial=0)):
            limits["Maximum"] = maximum
    top = max([height] + [float(limit.max(initial=0)) for limit in limits.values()])
    size, unit = amount_unit(view.resource, top)

    traces = [
        band(line, stack / size, each.label, unit, colours[each.path] if each.path else OTHERS, each.path)
        for each, stack in zip(bands, stacks, strict=True)
    ]
    if spare.any():
        dots = {"shape": ".", "size": 4, "solidity": 0.18, "fgcolor": NEUTRAL, "bgcolor": faded(NEUTRAL, 0.18)}
        traces.append(band(line, spare / size, "Opportunistic", unit, NEUTRAL, fillpattern=dots))
    for name, limit in limits.items():
        stroke = {"color": INK, "dash": "4px,3px"} if name == "Guaranteed" else {"color": MUTED}
        traces.append(series(line, limit / size, name, unit, line={"width": 1.5, **stroke}))
    return time_figure(line, traces, unit if view.resource in MEBIBYTE_RESOURCES else "", top / size)
