"""How full each node was over time."""

import numpy as np

from dashboard.analysis.nodes import node_load
from dashboard.analysis.units import resource_label
from dashboard.analysis.view import View
from dashboard.charts.colours import faded
from dashboard.charts.theme import ACCENT, MUTED, Figure, axis, empty, figure, text, time_axis

MOST_LABELS = 14
LABEL_CHARACTER_WIDTH = 6
OPACITIES = ((0, 0.07), (0.5, 0.3), (0.8, 0.62), (1, 1))  # Steepest near full, where the differences matter.


def node_heatmap(view: View) -> Figure:
    """Large clusters are shown by rack, or in stretches of nodes. A gap is a node that had left."""
    labels, load = node_load(view)
    if not labels:
        return empty(f"No node here has any {resource_label(view.resource)}.")
    step = view.line.step / 1000
    # Numbers keep two rows apart that share a shortened name; the aliases put the names back, in hovers too.
    rows = [f"row {position}" for position in range(len(labels))]
    scale = {"thickness": 8, "outlinewidth": 0, "xpad": 6, "tickvals": [0, 50, 100], "ticksuffix": "%"}
    trace = {
        "type": "heatmap",
        "x0": step / 2,
        "dx": step,
        "y": rows,
        "z": np.where(np.isnan(load), np.array(None), (100 * load).round()).tolist(),
        "zmin": 0,
        "zmax": 100,
        "ygap": 2 if len(labels) <= MOST_LABELS else 1,
        "colorscale": [[share, faded(ACCENT, opacity)] for share, opacity in OPACITIES],
        "colorbar": scale | {"tickfont": {"color": MUTED, "size": 11}},
        "hoverongaps": False,
        "hovertemplate": f"<b>%{{y}}</b><br>{text(resource_label(view.resource))} %{{z}}% used<extra></extra>",
    }
    names = axis(
        type="category",
        autorange="reversed",
        showgrid=False,
        dtick=-(-len(labels) // MOST_LABELS),
        ticklabelstandoff=6,
        labelalias={row: text(label, 32) for row, label in zip(rows, labels, strict=True)},
    )
    # Room for the labels and the scale, since Plotly draws every cell again if it has to make more.
    margin = {"l": 20 + LABEL_CHARACTER_WIDTH * min(32, max(map(len, labels))), "r": 84, "t": 8, "b": 26}
    return figure([trace], xaxis=time_axis(view.line.horizon / 1000), yaxis=names, margin=margin)
