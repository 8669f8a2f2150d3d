"""Why work waits or is rejected: by count, by queue and over time."""

import textwrap

import numpy as np

from dashboard.analysis.columns import Floats
from dashboard.analysis.reasons import ROUTINE, waiting_over_time
from dashboard.analysis.units import counted, duration, time_unit
from dashboard.analysis.view import View
from dashboard.charts.bars import bar_figure, bars
from dashboard.charts.colours import OTHERS, reason_colour
from dashboard.charts.over_time import band, time_figure
from dashboard.charts.theme import INK, MUTED, Figure, axis, empty, figure, text
from dashboard.core.reasons import REASONS

MOST_ROWS = 8
MOST_LAYERS = 6
UPSTREAM_CODES = ("COULD_NOT_PLACE_ON_NODE", "COULD_NOT_SCHEDULE_ON_NODE")  # Hadoop's RejectionReason.
NOTHING = "Nothing waited, and nothing was rejected."


def reasons_figure(view: View) -> Figure:
    """Containers by reason: rejections, then waits, the costliest first. A chosen reason stands out among them."""
    waited, seconds, refused = (totals[view.subtree].sum(axis=0) for totals in view.totals)
    rejections = [reason for reason in np.argsort(-refused, kind="stable").tolist() if refused[reason]]
    # Every container waits a moment for the scheduler's turn. Its bar would dwarf the others and tell nothing.
    waits = [
        reason
        for reason in np.argsort(-seconds, kind="stable").tolist()
        if waited[reason] and not refused[reason]
        if REASONS[reason].code not in ROUTINE or seconds[reason] >= 0.2 * seconds.sum() or reason == view.reason
    ]
    shown = rejections[: max(MOST_ROWS // 2, MOST_ROWS - len(waits))]
    shown += waits[: MOST_ROWS - len(shown)]
    if not shown:
        return empty(NOTHING)

    counts = [int(refused[reason] or waited[reason]) for reason in shown]
    notes = [
        f"{refused[reason]:,} rejected"
        if refused[reason]
        else f"{waited[reason]:,} waited {duration(seconds[reason] / waited[reason])}"
        for reason in shown
    ]
    colours = [reason_colour(REASONS[reason].code) for reason in shown]
    strengths = [1 if view.reason in (None, reason) else 0.3 for reason in shown]
    # The words lie over the bars, so that a narrow panel has room for both.
    words = {"type": "scatter", "y": list(range(len(shown))), "hoverinfo": "skip", "cliponaxis": False}
    traces = [
        bars(
            list(counts),
            width=0.8,
            marker={"color": colours, "opacity": [0.3 * strength for strength in strengths], "cornerradius": 3},
            customdata=[REASONS[reason].code for reason in shown],
            hovertext=[_explained(reason, note) for reason, note in zip(shown, notes, strict=True)],
            hoverinfo="text",
        ),
        words
        | {"mode": "markers+text", "x": [-0.025 * max(counts)] * len(shown), "textposition": "middle right"}
        | {"text": [_labelled(reason) for reason in shown]}
        | {"textfont": {"color": [INK if strength == 1 else MUTED for strength in strengths]}}
        | {"marker": {"symbol": ["x" if refused[r] else "circle" for r in shown], "size": 10, "color": colours}},
        words | {"mode": "text", "x": [0.985 * max(counts)] * len(shown), "textposition": "middle left", "text": notes},
    ]
    chart = figure(
        traces,
        xaxis=axis(visible=False, automargin=False, range=[-0.045 * max(counts), max(counts)]),
        yaxis=axis(visible=False, automargin=False, range=[max(len(shown), MOST_ROWS - 1) - 0.5, -0.5]),
        hovermode="y",
        margin={"l": 4, "r": 4, "t": 4, "b": 2},
    )
    if left_out := len(rejections) + len(waits) - len(shown):
        more = {"text": f"and {counted(left_out, 'lesser reason')}", "font": {"color": MUTED, "size": 11}}
        place = {"xref": "paper", "yref": "paper", "x": 0, "y": 0, "yanchor": "top", "showarrow": False}
        chart["layout"]["annotations"] = [more | place]
        chart["layout"]["margin"]["b"] = 18
    return chart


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
    """Containers waiting, stacked by reason. A cross on the axis marks a rejection."""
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
            places, (code, name, _) = np.flatnonzero(counts), REASONS[reason]
            traces.append(
                {"type": "scatter", "mode": "markers", "name": text(name), "meta": code, "cliponaxis": False}
                | {"x": (places * line.step / 1000).tolist(), "y": [0] * len(places), "text": counts[places].tolist()}
                | {"marker": {"symbol": "x", "size": 10, "color": reason_colour(code)}}
                | {"hovertemplate": "%{text:,} rejected"}
            )
    return time_figure(line, traces, "", waiting.sum(axis=0).max(initial=0)) if traces else empty(NOTHING)


def _layers(by_reason: Floats) -> list[tuple[str, str, str, Floats]]:
    """The name, colour, code and values of the largest reasons, and then of the rest together."""
    weights = by_reason.sum(axis=1)
    order = [reason for reason in np.argsort(-weights, kind="stable").tolist() if weights[reason]]
    kept = order if len(order) <= MOST_LAYERS else order[: MOST_LAYERS - 1]
    layers = [(REASONS[r].label, reason_colour(REASONS[r].code), REASONS[r].code, by_reason[r]) for r in kept]
    if rest := order[len(kept) :]:
        layers.append((counted(len(rest), "other"), OTHERS, "", by_reason[rest].sum(axis=0)))
    return layers


def _labelled(reason: int) -> str:
    """assets/charts.css finds the constant by its size, to leave it out of a narrow panel."""
    code, label, _ = REASONS[reason]
    constant = f'<span style="font-size:9px">  {code}</span>' if code in UPSTREAM_CODES else ""
    return f"   {text(label, 34)}{constant}"


def _explained(reason: int, note: str) -> str:
    code, label, meaning = REASONS[reason]
    lines = "<br>".join(text(line) for line in textwrap.wrap(meaning, 50))
    return f"<b>{text(label)}</b> {code}<br>{lines}<br>{note}{' on average' if 'waited' in note else ''}"
