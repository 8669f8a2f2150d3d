"""Waiting time and cost against the number of nodes."""

import math
from collections.abc import Sequence
from typing import Any

from dashboard.analysis.units import duration, time_unit
from dashboard.charts.bars import bar_figure, bars
from dashboard.charts.colours import OTHERS, QueueColours, faded
from dashboard.charts.theme import ACCENT, GOOD, INK, MUTED, PAPER, Figure, Trace, axis, empty, figure, text
from dashboard.planning.basis import Basis
from dashboard.planning.costs import HOURS_IN_MONTH, monthly
from dashboard.planning.size import Case, Point
from dashboard.scenario.wording import counted

MOST_QUEUES = 8


def sizing_figure(basis: Basis, cases: Sequence[tuple[str, Case]], today: int, currency: str) -> Figure:
    """The last case is the answer, and the others are context. The cost has its own strip, under the same counts."""
    case = cases[-1][1]
    curves = [_near(each, today) for _, each in cases]
    points = [point for curve in curves for point in curve]
    if not points:
        return empty("The first run is under way.")
    # Where queues have different targets, one scale for them all is the share of each one's own.
    relative = len({point.target for point in points}) > 1 and all(point.target for point in points)
    target = 1 if relative else points[0].target

    def wait(point: Point) -> float:
        return point.wait_p95 / point.target if relative else point.wait_p95

    finite = [wait(point) for point in points if math.isfinite(point.wait_p95)]
    top = max([1.5 * target, *finite]) or 1
    size, unit = (1, "× target") if relative else time_unit(top)
    ceiling = 1.1 * top / size

    def height(point: Point) -> float:
        return min(wait(point) / size, ceiling)

    traces: list[Trace] = []
    for position, ((name, _), curve) in enumerate(zip(cases, curves, strict=True), 1 - len(cases)):
        colour = ACCENT if position == 0 else MUTED if position == -1 else OTHERS
        symbols = ["triangle-up" if math.isinf(point.wait_p95) else "circle" for point in curve]
        traces.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "name": text(name) if len(cases) > 1 else "",
                "x": [point.nodes for point in curve],
                "y": list(map(height, curve)),
                "line": {"color": colour, "width": 1.5 if position else 2.5},
                "marker": {"color": colour, "symbol": symbols, "size": 6 if position else 8},
                "hovertext": [_hover(basis, point, currency) for point in curve],
                "hoverinfo": "text",
                "cliponaxis": False,
            }
        )
    across = {"xref": "paper", "x0": 0, "x1": 1, "y1": target / size, "layer": "below"}
    shapes = [
        {"type": "rect", "y0": 0, "fillcolor": faded(GOOD, 0.1), "line": {"width": 0}, **across},
        {"type": "line", "y0": target / size, "line": {"color": GOOD, "width": 1.5, "dash": "dash"}, **across},
    ]
    words = "Target" if relative else f"Target {duration(target)}"
    side = "top" if case.nodes is None and target > 0.1 * top else "bottom"  # Away from the end of the curve.
    notes = [_note(words, 1, target / size, GOOD, xref="paper", xanchor="right", yanchor=side, showarrow=False)]
    answers = [(found, each is case) for _, each in cases if (found := each.at(each.nodes))]
    floor = 0.3 * top / size  # A higher point has its words below it, clear of the target's line.
    if (now := cases[0][1].at(today)) and today not in [found.nodes for found, _ in answers]:
        offset = {"ax": 0, "ay": 30 if height(now) > floor else -26} if now.meets else {"ax": 46, "ay": -14}
        notes.append(_note(f"Today: {today:,}<br>{duration(now.wait_p95)}", today, height(now), INK, **offset))
    for found, last in answers:
        dot = {"color": GOOD if last else MUTED, "size": 15 if last else 11, "line": {"color": PAPER, "width": 2}}
        place = {"x": [found.nodes], "y": [height(found)], "cliponaxis": False}
        traces.append({"type": "scatter", "mode": "markers", "marker": dot, "hoverinfo": "skip", **place})
        if last:
            words = f"<b>{counted(found.nodes, basis.node)}</b><br>{duration(found.wait_p95)}"
            offset = {"ax": -30, "ay": 42} if height(found) > floor else {"ax": 24, "ay": -66}
            notes.append(_note(words, found.nodes, height(found), INK, standoff=8, **offset))
        else:
            notes.append(_note(f"{found.nodes:,}", found.nodes, height(found), MUTED, showarrow=False, yshift=15))

    priced = len({point.hourly_cost for point in points}) > 1
    counts = sorted({point.nodes for point in points})
    room = max(0.6, 0.04 * (counts[-1] - counts[0]))
    xaxis = axis(title=_title(f"{basis.node.title()}s"), showgrid=False, range=[counts[0] - room, counts[-1] + room])
    xaxis |= {"anchor": "y2" if priced else "y", "tickformat": ",d"} | (
        {"dtick": 1} if counts[-1] - counts[0] < 12 else {}
    )
    yaxis = axis(
        title=_title("p95 wait"), range=[0, 1.06 * ceiling], ticksuffix=unit if relative else f" {unit}", nticks=6
    )
    layout = {"xaxis": xaxis, "yaxis": yaxis | {"domain": [0.28 * priced, 1]}, "shapes": shapes, "annotations": notes}
    if priced:
        costs = {point.nodes: point.hourly_cost for point in points}
        traces.append(_cost_trace(counts, costs, currency))
        signs = {"ticksuffix": f" {text(currency)}"} if currency.isalpha() else {"tickprefix": text(currency)}
        layout["yaxis2"] = axis(title=_title("A month"), domain=[0, 0.18], rangemode="tozero", nticks=3, **signs)
    return figure(traces, hovermode="closest", margin={"l": 8, "r": 16, "t": 16, "b": 8}, **layout)


def _near(case: Case, today: int) -> list[Point]:
    """Counts far beyond the answer would squeeze the rest into a corner."""
    third = case.curve[:3][-1].nodes if case.curve else 0
    most = max(6 * today, third) if case.nodes is None else max(today, 1.6 * case.nodes, case.nodes + 4)
    return [point for point in case.curve if point.nodes <= most]


def _title(words: str) -> dict[str, Any]:
    return {"text": words, "font": {"color": MUTED, "size": 12}, "standoff": 8}


def _note(words: str, x: float, y: float, colour: str, **more: Any) -> dict[str, Any]:
    arrow = {"arrowcolor": MUTED, "arrowwidth": 1, "arrowhead": 0, "standoff": 5}
    return {"text": words, "x": x, "y": y, "font": {"color": colour, "size": 13}, **arrow, **more}


def _hover(basis: Basis, point: Point, currency: str) -> str:
    where = f" in {text(basis.name(point.queue))}" if point.queue else ""
    cost = f"<br>{text(monthly(point.hourly_cost, currency))} a month" if point.hourly_cost else ""
    return f"<b>{point.nodes:,} {basis.node}s</b><br>p95 wait{where}: {duration(point.wait_p95)}{cost}"


def _cost_trace(counts: list[int], costs: dict[int, float], currency: str) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines",
        "yaxis": "y2",
        "x": counts,
        "y": [costs[count] * HOURS_IN_MONTH for count in counts],
        "line": {"color": MUTED, "width": 1.5},
        "fill": "tozeroy",
        "fillcolor": faded(OTHERS, 0.25),
        "hovertext": [f"<b>{count:,}</b><br>{text(monthly(costs[count], currency))} a month" for count in counts],
        "hoverinfo": "text",
    }


def cost_figure(basis: Basis, case: Case, total: float, colours: QueueColours, currency: str) -> Figure:
    ranked = sorted(case.hourly_costs.items(), key=lambda pair: -pair[1])
    rows = [(basis.name(queue), cost, colours[queue]) for queue, cost in ranked[:MOST_QUEUES]]
    if rest := ranked[MOST_QUEUES:]:
        rows.append((f"{len(rest)} more", sum(cost for _, cost in rest), MUTED))
    rows.append(("Idle", max(0, total - sum(case.hourly_costs.values())), OTHERS))
    names, costs, fills = map(list, zip(*rows, strict=True))
    labels = [f"{text(monthly(cost, currency))} · {cost / total:.0%}" for cost in costs]
    style = {"textposition": "outside", "cliponaxis": False, "textfont": {"color": INK}, "hoverinfo": "skip"}
    trace = bars(costs, marker={"color": fills}, text=labels, **style)
    picture = bar_figure([trace], [text(name, 24) for name in names], axis(visible=False, range=[0, 1.6 * max(costs)]))
    picture["layout"]["yaxis"]["range"] = [len(rows) - 0.5, -0.5]
    return picture
