"""One figure for each queue, before and after a change."""

import math
from collections.abc import Mapping, Sequence

from dashboard.charts.bars import bar_figure, bars
from dashboard.charts.colours import OTHERS
from dashboard.charts.theme import ACCENT, BAD, GOOD, INK, MUTED, Figure, Trace, axis, empty, text
from dashboard.planning.basis import Basis
from dashboard.planning.briefs.compare import change_in_words
from dashboard.planning.compare import QueueEffects
from dashboard.planning.metrics import Metric

MOST_ROWS = 10
THICKNESS = 0.3
KINDS = (
    ("better", "Better", GOOD),
    ("worse", "Worse", BAD),
    ("unclear", "Within noise", ACCENT),
    ("same", "Unchanged", MUTED),
)


def paired_figure(
    basis: Basis,
    queues: Sequence[QueueEffects],
    metric: Metric,
    before_name: str = "Baseline",
    targets: Mapping[str, float] | None = None,
) -> Figure:
    """A whisker is the change's interval, so it reaches the end of the bar above where the change may be noise."""
    rows = _rows(queues, metric, targets or {})
    effects = [row.effects[metric.name] for row in rows]
    marks = [(targets or {}).get(row.queue) for row in rows]
    ends = [value for each in effects for value in (each.before, each.after, each.before + (each.high or 0))]
    if not any(ends):
        return empty(f"{metric.label} is zero in every {basis.queue}, on both sides.")
    top = max((value for value in (*ends, *filter(None, marks)) if math.isfinite(value)), default=0) or 1
    size, unit = metric.unit(top)
    names = [text(basis.name(row.queue), 24) for row in rows]

    def length(value: float) -> float:
        return min(value, 1.12 * top) / size

    def side(name: str, colour: str, values: list[float | None], offset: float, notes: list[str]) -> Trace:
        hatched = ["/" if value == math.inf else "" for value in values]
        return bars(
            [None if value is None else length(value) for value in values],  # type: ignore[misc]
            name=name,
            width=THICKNESS,
            offset=offset,
            marker={"color": colour} | ({"pattern": {"shape": hatched, "fillmode": "overlay"}} if any(hatched) else {}),
            hovertext=[f"<b>{label}</b><br>{note}" for label, note in zip(names, notes, strict=True)],
            hoverinfo="text",
        )

    hovers = [f"{metric.write(e.before)} → {metric.write(e.after)}<br>{change_in_words(metric, e)}" for e in effects]
    traces = [side(before_name, OTHERS, [each.before for each in effects], -THICKNESS - 0.02, hovers)]
    for verdict, name, colour in KINDS:
        values = [each.after if metric.verdict(each) == verdict else None for each in effects]
        if any(value is not None for value in values):
            trace = side(name, colour, values, 0.02, hovers)
            if any(halves := [each.high - each.change if each.high is not None else None for each in effects]):
                spans = [half and half / size for half in halves]
                trace["error_x"] = {"array": spans, "color": INK, "thickness": 1.2, "width": 3}
            traces.append(trace)
    if any(mark is not None for mark in marks):
        tick = {"symbol": "line-ns", "size": 150 / max(len(rows), 4), "line": {"color": INK, "width": 2}}
        places = {"x": [mark and mark / size for mark in marks], "y": list(range(len(rows)))}
        traces.append(
            {"type": "scatter", "mode": "markers", "name": "Target", "marker": tick, "hoverinfo": "skip", **places}
        )
    labels = []
    for row, (each, mark) in enumerate(zip(effects, marks, strict=True)):
        reach = each.after + (0 if each.high is None else each.high - each.change)
        for value, end, shift, colour in ((each.before, each.before, -1, MUTED), (each.after, reach, 1, INK)):
            if mark is not None and end <= mark < end + 0.12 * top:
                end = mark  # Clear of the target's tick.
            place = {"x": length(end), "y": row + shift * (THICKNESS / 2 + 0.02), "xanchor": "left", "xshift": 3}
            labels.append({"text": metric.write(value), "showarrow": False, "font": {"color": colour}, **place})
    suffix = unit if unit in ("", "%") else f" {unit}"
    scale = axis(range=[0, 1.3 * top / size], ticksuffix=suffix, nticks=6, tickangle=0)
    return bar_figure(traces, names, scale, barmode="overlay", annotations=labels)


def _rows(queues: Sequence[QueueEffects], metric: Metric, targets: Mapping[str, float]) -> list[QueueEffects]:
    """The whole cluster, and the queues that changed most, in the order of the tree."""

    def weight(row: QueueEffects) -> tuple[bool, bool, float, float]:
        effect = row.effects[metric.name]
        return not row.queue, effect.direction in ("up", "down"), abs(effect.change), effect.after

    rows = [row for row in queues if row.leaf or not row.queue or row.queue in targets]
    chosen = {row.queue for row in sorted(rows, key=weight, reverse=True)[:MOST_ROWS]}
    return [row for row in rows if row.queue in chosen]
