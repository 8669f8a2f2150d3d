"""One figure for each queue, before and after a change."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from dashboard.charts.bars import bar_figure, bars
from dashboard.charts.colours import NEUTRAL, faded
from dashboard.charts.theme import ACCENT, BAD, GOOD, INK, MUTED, Figure, Trace, axis, empty, text
from dashboard.planning.basis import Basis
from dashboard.planning.briefs.compare import change_in_words
from dashboard.planning.compare import QueueEffects
from dashboard.planning.metrics import Metric

MOST_ROWS = 10
LEAST_EACH_WAY = 3
THICKNESS = 0.32
GAP = 0.02
KINDS = (
    ("better", "better", GOOD),
    ("worse", "worse", BAD),
    ("unclear", "within noise", ACCENT),
    ("same", "unchanged", MUTED),
)


def paired_figure(
    basis: Basis,
    queues: Sequence[QueueEffects],
    metric: Metric,
    sides: tuple[str, str] = ("Baseline", "Now"),
    targets: Mapping[str, float] | None = None,
) -> Figure:
    """Under each queue's name stands its change, with the interval. Work that never starts is a hatched bar."""
    rows = _rows(queues, metric, targets or {})
    effects = [row.effects[metric.name] for row in rows]
    marks = [(targets or {}).get(row.queue) for row in rows]
    ends = [value for each in effects for value in (each.before, each.after)]
    if not any(ends):
        return empty(f"{metric.label} is zero in every {basis.queue}, on both sides.")
    top = max((value for value in (*ends, *filter(None, marks)) if math.isfinite(value)), default=0) or 1
    size, unit = metric.unit(top)
    names = [text(basis.name(row.queue), 24) for row in rows]
    changes = [change_in_words(metric, each) for each in effects]
    hovers = [
        f"<b>{name}</b><br>{metric.write(each.before)} → {metric.write(each.after)}<br>{change}"
        for name, each, change in zip(names, effects, changes, strict=True)
    ]

    def length(value: float) -> float:
        return min(value, 1.1 * top) / size

    def side(name: str, colour: str, values: list[float | None], offset: float) -> Trace:
        hatched = ["/" if value == math.inf else "" for value in values]
        marker = {"color": colour} | ({"pattern": {"shape": hatched, "fillmode": "overlay"}} if any(hatched) else {})
        lengths: list[Any] = [None if value is None else length(value) for value in values]
        return bars(
            lengths, name=name, width=THICKNESS, offset=offset, marker=marker, hovertext=hovers, hoverinfo="text"
        )

    traces = [side(sides[0], faded(NEUTRAL, 0.5), [each.before for each in effects], -THICKNESS - GAP)]
    for verdict, words, colour in KINDS:
        values = [each.after if metric.verdict(each) == verdict else None for each in effects]
        if any(value is not None for value in values):
            traces.append(side(f"{sides[1]}: {words}", colour, values, GAP))
    if any(mark is not None for mark in marks):
        tick = {"symbol": "line-ns", "size": 32, "color": INK, "line": {"color": INK, "width": 2}}
        places = {"x": [mark and mark / size for mark in marks], "y": list(range(len(rows))), "hoverinfo": "skip"}
        traces.append({"type": "scatter", "mode": "markers", "name": "Target", "marker": tick, **places})
    labels = []
    for row, (each, mark) in enumerate(zip(effects, marks, strict=True)):
        for value, shift, colour in ((each.before, -1, MUTED), (each.after, 1, INK)):
            end = mark if mark is not None and value <= mark < value + 0.07 * top else value  # Clear of the tick.
            place = {"x": length(end), "y": row + shift * (THICKNESS / 2 + GAP), "xanchor": "left", "xshift": 3}
            labels.append({"text": metric.write(value), "showarrow": False, "font": {"color": colour}, **place})
    scale = axis(
        range=[0, 1.36 * top / size], ticksuffix=unit if unit in ("", "%") else f" {unit}", nticks=5, tickangle=0
    )
    ticks = [
        f"<b>{name}</b>" + (f'<br><span style="font-size:11px">{change}</span>' if change else "")
        for name, change in zip(names, changes, strict=True)
    ]
    picture = bar_figure(traces, ticks, scale, barmode="overlay", annotations=labels)
    picture["layout"]["yaxis"]["range"] = [len(rows) - 0.5, -0.5]
    return picture


def _rows(queues: Sequence[QueueEffects], metric: Metric, targets: Mapping[str, float]) -> list[QueueEffects]:
    """The whole cluster, and the queues that changed most, in the order of the tree."""

    def weight(row: QueueEffects) -> tuple[bool, bool, float, float]:
        effect = row.effects[metric.name]
        return not row.queue, effect.direction in ("up", "down"), abs(effect.change), effect.after

    rows = [row for row in queues if row.leaf or not row.queue or row.queue in targets]
    ranked = sorted(rows, key=weight, reverse=True)
    # Large losses must not crowd out every gain, nor the reverse.
    ways = [
        [row for row in ranked if row.effects[metric.name].direction == way][:LEAST_EACH_WAY] for way in ("up", "down")
    ]
    chosen = list(dict.fromkeys(row.queue for row in chain(ranked[:1], *ways, ranked)))[:MOST_ROWS]
    return [row for row in rows if row.queue in chosen]
