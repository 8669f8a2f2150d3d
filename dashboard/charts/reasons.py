"""Why work waits or is rejected: by queue, and over time."""

import numpy as np

from dashboard.analysis.columns import Floats, Ints
from dashboard.analysis.reasons import waiting_over_time
from dashboard.analysis.takings import takings
from dashboard.analysis.timeline import Timeline
from dashboard.analysis.units import counted, duration, time_unit
from dashboard.analysis.view import View
from dashboard.charts.bars import bar_figure, bars
from dashboard.charts.colours import OTHERS, reason_colour
from dashboard.charts.over_time import band, time_figure
from dashboard.charts.reason_list import MOST_ROWS, NOTHING, REJECTED, TAKEN
from dashboard.charts.theme import MUTED, Figure, Trace, axis, empty, text
from dashboard.core.reasons import REASONS, Reason

MOST_LAYERS = 6


def reasons_by_queue_figure(view: View) -> Figure:
    """The time that each queue's containers spent waiting, by reason, with its rejections written beside it."""
    chosen = np.outer(view.queues, [view.reason in (None, reason) for reason in range(len(REASONS))])[:-1]
    seconds, refused = view.totals.seconds[:-1] * chosen, (view.totals.refused[:-1] * chosen).sum(axis=1)
    if not seconds.any() and not refused.any():
        return empty(NOTHING)
    bands, band_of = view.bands(seconds.sum(axis=1) + refused, MOST_ROWS)
    rows = np.array([seconds[band_of == position].sum(axis=0) for position in range(len(bands))])
    rejected = [int(refused[band_of == position].sum()) for position in range(len(bands))]
    totals = rows.sum(axis=1)
    size, unit = time_unit(totals.max())
    paths = [each.path or None for each in bands]
    traces = [
        bars(
            (values / size).tolist(),
            name=text(name),
            marker={"color": colour},
            customdata=paths,
            hovertext=[f"<b>{text(name)}</b><br>{duration(value)} of waiting in all" for value in values],
            hoverinfo="text",
            meta=code,
        )
        for name, colour, code, values in _layers(rows.T)
    ]
    notes = [f" {count:,} rejected" if count else "" for count in rejected]
    traces.append(
        {"type": "scatter", "mode": "text", "x": (totals / size).tolist(), "y": list(range(len(bands))), "text": notes}
        | {"textposition": "middle right", "textfont": {"color": MUTED}, "cliponaxis": False}
        | {"customdata": paths, "hoverinfo": "none", "showlegend": False}
    )
    scale = axis(range=[0, totals.max() / size * 1.25 or 1], ticksuffix=f" {unit}", nticks=5, tickangle=0)
    return bar_figure(traces, [text(each.label, 22) for each in bands], scale, barmode="stack")


def reasons_over_time_figure(view: View) -> Figure:
    """Containers waiting, stacked by reason. On the axis, a cross marks a rejection and a triangle work taken back."""
    line, columns = view.line, view.columns
    series = waiting_over_time(line, view.partition)
    rows = view.queues[series.queue] & (view.reason is None or series.reason == view.reason)
    waiting = np.zeros((len(REASONS), line.bins))
    np.add.at(waiting, series.reason[rows], series.waiting[rows])
    traces = [band(line, values, name, "waiting", colour, code) for name, colour, code, values in _layers(waiting)]

    refusals = view.asks[columns.refusal_ask] & (columns.refusal_reason >= 0)
    for reason in np.unique(columns.refusal_reason[refusals]).tolist():
        if view.reason in (None, reason):
            mine = refusals & (columns.refusal_reason == reason)
            counts = np.bincount(columns.refusal_time[mine] // line.step, columns.refusal_count[mine])
            traces.append(_marks(line, counts, REASONS[reason], REJECTED, "rejected") | {"meta": REASONS[reason].code})
    for taken in takings(view) if view.reason is None else []:
        traces.append(_marks(line, np.bincount(taken.time // line.step), taken.cause, TAKEN, "killed"))
    return time_figure(line, traces, "", waiting.sum(axis=0).max(initial=0)) if traces else empty(NOTHING)


def _marks(line: Timeline, counts: Ints | Floats, reason: Reason, sign: str, fate: str) -> Trace:
    """A sign on the axis for each bin that has a count."""
    places = np.flatnonzero(counts)
    return (
        {"type": "scatter", "mode": "markers", "name": text(reason.label), "cliponaxis": False}
        | {"x": (places * line.step / 1000).tolist(), "y": [0] * len(places), "text": counts[places].tolist()}
        | {"marker": {"symbol": sign, "size": 10, "color": reason_colour(reason.code)}}
        | {"hovertemplate": f"%{{text:,}} {fate}"}
    )


def _layers(by_reason: Floats) -> list[tuple[str, str, str, Floats]]:
    """The name, colour, code and values of the largest reasons, and then of the rest together."""
    weights = by_reason.sum(axis=1)
    order = [reason for reason in np.argsort(-weights, kind="stable").tolist() if weights[reason]]
    kept = order if len(order) <= MOST_LAYERS else order[: MOST_LAYERS - 1]
    layers = [(REASONS[r].label, reason_colour(REASONS[r].code), REASONS[r].code, by_reason[r]) for r in kept]
    if rest := order[len(kept) :]:
        layers.append((counted(len(rest), "other"), OTHERS, "", by_reason[rest].sum(axis=0)))
    return layers
