"""Simulated waits against those that the real cluster recorded, app by app."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dashboard.analysis.units import duration, time_unit
from dashboard.charts.colours import OTHERS, QueueColours
from dashboard.charts.theme import MUTED, Figure, Trace, axis, empty, figure, text
from dashboard.core.ledger import OPEN

if TYPE_CHECKING:
    from dashboard.analysis.view import View
    from dashboard.core.simulation import Run

MOST_POINTS = 600


def recorded_figure(run: Run, view: View, colours: QueueColours) -> Figure:
    """A point on the diagonal agrees. An app that never started in the simulation is a triangle along the top."""
    listed = run.scenario.yarn.apps if run.scenario.yarn else ()
    recorded = {app.name: app.recorded_wait for app in listed if app.recorded_wait is not None}
    pairs = [
        (app, recorded[app.name], (app.start - app.submit) / 1000 if app.start != OPEN else float("inf"))
        for app in run.ledgers["yarn"].apps
        if app.name in recorded and view.queues[view.columns.queue_index.get(app.queue, -1)]
        if run.done or app.start != OPEN
    ]
    if not pairs:
        return empty("No app here has a recorded wait.")
    # Too many are thinned evenly by how far they disagree, from the worst down, which keeps the picture's shape.
    pairs.sort(key=lambda pair: -abs(pair[1] - pair[2]))
    shown = pairs[:: -(-len(pairs) // MOST_POINTS)]
    longest = max(1.0, *(wait for _, *waits in shown for wait in waits if wait != float("inf")))
    size, unit = time_unit(longest)
    edge = 1.05 * longest / size
    points = {
        "type": "scatter",
        "mode": "markers",
        "name": f"{len(shown):,} of {len(pairs):,} apps" if len(shown) < len(pairs) else "Apps",
        "x": [real / size for _, real, _ in shown],
        "y": [min(simulated / size, edge) for _, _, simulated in shown],
        "marker": {
            "color": [colours[app.queue] if app.queue in view.columns.queue_index else OTHERS for app, _, _ in shown],
            "symbol": ["circle" if app.start != OPEN else "triangle-up" for app, _, _ in shown],
            "size": 8 if len(shown) < 100 else 5,
            "opacity": 0.8,
        },
        "cliponaxis": False,
        "customdata": [app.queue for app, _, _ in shown],
        "hovertext": [
            f"<b>{text(app.name)}</b><br>{text(app.queue)}<br>Recorded {duration(real)}<br>Simulated {duration(ours)}"
            for app, real, ours in shown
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
