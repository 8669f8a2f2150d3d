"""The tree as an icicle. A queue's width is its guarantee; in Mesos, where few roles have one, its mean use."""

import heapq
from typing import Any

from dashboard.analysis.columns import Floats
from dashboard.analysis.units import amount, counted
from dashboard.analysis.usage import mean_used, standing_at
from dashboard.analysis.view import View
from dashboard.charts.colours import NEUTRAL, OTHERS, QueueColours, legible_on
from dashboard.charts.theme import PAPER, Figure, empty, figure, text

MOST_TILES = 70
NARROWEST = 0.02  # Of the whole width.


def icicle_figure(view: View, colours: QueueColours, seconds: float) -> Figure:
    """The widest queues are opened first. Children too narrow to see share one tile."""
    columns = view.columns
    standing = standing_at(view.line, view.column, view.partition, round(seconds * 1000))
    by_guarantee = view.line.system == "yarn"
    widths = standing.guaranteed if by_guarantee else columns.roll_up(mean_used(view.line, view.column, view.partition))
    whole = float(widths[view.top] if view.top >= 0 else widths[columns.children[-1]].sum())
    if whole <= 0:
        return empty("Nothing is guaranteed here." if by_guarantee else "Nothing ran here.")

    def tile(queue: int, parent: str, width: float) -> dict[str, Any]:
        if queue < 0:
            return _tile("-1", parent, "All roles", width, NEUTRAL, amount(whole, view.resource))
        path = columns.queues[queue]
        used, guaranteed = (amount(values[queue], view.resource) for values in (standing.used, standing.guaranteed))
        name = path.rpartition(colours.separator)[2]
        shown = _tile(str(queue), parent, name, width, colours[path], amount(widths[queue], view.resource))
        hover = f"<b>{text(path)}</b><br>Used {text(used)}<br>Guaranteed {text(guaranteed)}"
        return shown | {"hovertext": hover, "customdata": path}

    tiles = [tile(view.top, "", whole)]
    unopened = [(-whole, view.top)]
    while unopened:
        negative_width, queue = heapq.heappop(unopened)
        children = _fitted(columns.children[queue], widths, -negative_width)
        wide = {child: width for child, width in children.items() if width >= NARROWEST * whole}
        mostly_slivers = queue != view.top and sum(wide.values()) < 0.6 * sum(children.values())
        if mostly_slivers or len(tiles) + len(wide) >= MOST_TILES:
            continue
        for child, width in wide.items():
            tiles.append(tile(child, str(queue), width))
            heapq.heappush(unopened, (-width, child))
        if narrow := [width for child, width in children.items() if child not in wide]:
            label, size = counted(len(narrow), "small queue"), amount(sum(narrow), view.resource)
            tiles.append(_tile(f"{queue}+", str(queue), label, sum(narrow), OTHERS, size))

    fields = {name: [each[name] for each in tiles] for name in tiles[0]}
    trace = {
        "type": "icicle",
        "branchvalues": "total",
        "sort": False,
        "tiling": {"orientation": "v", "pad": 1},
        "pathbar": {"visible": False},
        "leaf": {"opacity": 1},
        "insidetextfont": {"color": [legible_on(colour) for colour in fields["colors"]]},
        "marker": {"colors": fields.pop("colors"), "line": {"color": PAPER, "width": 1}},
        "textinfo": "label+text",
        "textposition": "middle center",
        "hoverinfo": "text",
        **fields,
    }
    return figure([trace], margin={"l": 4, "r": 4, "t": 4, "b": 4}, uniformtext={"minsize": 11, "mode": "hide"})


def _fitted(children: list[int], widths: Floats, room: float) -> dict[int, float]:
    """Plotly draws nothing if children exceed their parent, as rounding and absolute capacities can make them."""
    scale = min(1.0, room * (1 - 1e-9) / (float(widths[children].sum()) or 1))
    return {child: float(widths[child]) * scale for child in children if widths[child] > 0}


def _tile(name: str, parent: str, label: str, width: float, colour: str, size: str) -> dict[str, Any]:
    return {
        "ids": name,
        "parents": parent,
        "labels": text(label, 24),
        "values": width,
        "colors": colour,
        "text": text(size),
        "hovertext": f"{text(label)}<br>{text(size)}",
        "customdata": None,
    }
