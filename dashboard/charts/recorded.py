"""Simulated waits against those that the real cluster recorded, app by app."""

import math
from typing import TYPE_CHECKING

from dashboard.analysis.recorded import app_waits
from dashboard.analysis.units import duration, time_unit
from dashboard.charts.colours import OTHERS, QueueColours
from dashboard.charts.theme import MUTED, Figure, Trace, axis, empty, figure, text

if TYPE_CHECKING:
    from dashboard.analysis.view import View
    from dashboard.core.simulation import Run

MOST_POINTS = 600


def recorded_figure(run: Run, view: View, colours: QueueColours) -> Figure:
    """A point on the diagonal agrees. An app that never started in the simulation is a triangle along the top."""
    waits = [
        wait
        for wait in app_waits(run)
        if view.queues[view.columns.queue_index.get(wait.queue, -1)] and (run.done or wait.simulated < math.inf)
    ]
    if not waits:
        return empty("No app here has a recorded wait.")
    # Too many are thinned evenly by how far they disagree, from the worst down, which keeps the picture's shape.
    waits.sort(key=lambda wait: -abs(wait.recorded - wait.simulated))
    shown = waits[:: math.ceil(len(waits) / MOST_POINTS)]
    longest = max(1.0, *(side for wait in shown for side in (wait.recorded, wait.simulated) if side < math.inf))
    size, unit = time_unit(longest)
    edge = 1.05 * longest / size
    points = {
        "type": "scatter",
        "mode": "markers",
        "name": f"{len(shown):,} of {len(waits):,} apps" if len(shown) < len(waits) else "Apps",
        "x": [wait.recorded / size for wait in shown],
        "y": [min(wait.simulated / size, edge) for wait in shown],
        "marker": {
            "color": [colours[wait.queue] if wait.queue in view.columns.queue_index else OTHERS for wait in shown],
            "symbol": ["circle" if wait.simulated < math.inf else "triangle-up" for wait in shown],
            "size": 8 if len(shown) < 100 else 5,
            "opacity": 0.8,
        },
        "cliponaxis": False,
        "customdata": [wait.queue for wait in shown],
        "hovertext": [
            f"<b>{text(app)}</b><br>{text(queue)}<br>Recorded {duration(real)}<br>Simulated {duration(ours)}"
            for app, queue, real, ours in shown
        ],
        "hoverinfo": "text",
    }
    diagonal: Trace = {"type": "scatter", "mode": "lines", "name": "Agreement", "x": [0, edge], "y": [0, edge]}
    diagonal |= {"line": {"color": MUTED, "width": 1, "dash": "4px,3px"}, "hoverinfo": "skip"}
    xaxis, yaxis = (
        axis(
            range=[0, edge],
            ticksuffix=f" {unit}",
            nticks=6,
            title={"text": title, "font": {"color": MUTED, "size": 11}},
        )
        for title in ("Recorded wait", "Simulated wait")
    )
    return figure([diagonal, points], xaxis=xaxis, yaxis=yaxis, hovermode="closest")
