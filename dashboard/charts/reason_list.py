"""Why work waits or is rejected, as a list of reasons. Each bar underlines its words, to suit a narrow panel."""

import textwrap
from typing import NamedTuple

import numpy as np

from dashboard.analysis.reasons import ROUTINE
from dashboard.analysis.takings import takings
from dashboard.analysis.units import counted, duration
from dashboard.analysis.view import View
from dashboard.charts.bars import bars
from dashboard.charts.colours import reason_colour
from dashboard.charts.theme import INK, MUTED, Figure, Trace, axis, empty, figure, text
from dashboard.core.reasons import REASONS, Reason

MOST_ROWS = 8
MOST_EXPLAINED = 3  # So few leave room for each one's meaning.
BAR_DROP = 0.4  # Of a row's height, below its words.
UPSTREAM_CODES = ("COULD_NOT_PLACE_ON_NODE", "COULD_NOT_SCHEDULE_ON_NODE")  # Hadoop's RejectionReason.
WAITED, REJECTED, TAKEN = "circle", "x", "triangle-down"  # Plotly's symbols.
NOTHING = "Nothing waited, and nothing was rejected."


class Row(NamedTuple):
    reason: Reason
    containers: int
    note: str
    sign: str
    dimmed: bool


def reasons_figure(view: View) -> Figure:
    """Containers by reason: rejections, those taken back, then waits, the costliest first. A chosen one stands out."""
    rows, left_out = _rows(view)
    if not rows:
        return empty(NOTHING)
    explained = len(rows) <= MOST_EXPLAINED
    places = [position * (2.3 if explained else 1) for position in range(len(rows))]
    width = max(row.containers for row in rows)
    codes = [None if row.sign == TAKEN else row.reason.code for row in rows]  # What a click filters to.
    colours = [reason_colour(row.reason.code) for row in rows]

    def words(at: float, position: str, texts: list[str], **style: object) -> Trace:
        where = {"x": [at * width] * len(rows), "y": places, "textposition": position, "cliponaxis": False}
        return {"type": "scatter", "mode": "text", "text": texts, "hoverinfo": "skip", **where, **style}

    inks = {"color": [MUTED if row.dimmed else INK for row in rows]}
    signs = {"symbol": [row.sign for row in rows], "size": 10, "color": colours}
    traces = [
        bars(
            [row.containers for row in rows],
            y=[place + BAR_DROP for place in places],
            width=0.16,
            marker={"color": colours, "opacity": [0.25 if row.dimmed else 1 for row in rows], "cornerradius": 2},
            customdata=codes,
            hoverinfo="skip",
        ),
        words(0, "middle right", [_label(row) for row in rows], textfont=inks),
        words(1, "middle left", [row.note for row in rows], textfont=inks),
        words(-0.034, "middle left", [], mode="markers", marker=signs),
        # Unseen, so that a row's words answer the pointer as well as its thin bar.
        bars(
            [width] * len(rows),
            y=[place + 0.1 for place in places],
            width=1,
            marker={"color": colours, "opacity": 0},
            customdata=codes,
            hovertext=[f"<b>{text(row.reason.label)}</b> {row.reason.code}<br>{_meaning(row)}" for row in rows],
            hoverinfo="text",
        ),
    ]
    small = {"color": MUTED, "size": 11}
    if explained:
        below = [place + 0.72 for place in places]
        traces.append(words(0, "bottom right", [_meaning(row) for row in rows], y=below, textfont=small))
    if left_out:
        more = f"and {counted(left_out, 'lesser reason')}"
        traces.append(words(0, "middle right", [more], y=[len(rows)], textfont=small))
    return figure(
        traces,
        xaxis=axis(visible=False, automargin=False, range=[-0.056 * width, width]),
        yaxis=axis(visible=False, automargin=False, range=[max(len(rows) + bool(left_out), MOST_ROWS - 1) - 0.4, -0.4]),
        hovermode="y",
        barmode="overlay",
        margin={"l": 4, "r": 4, "t": 4, "b": 2},
    )


def _rows(view: View) -> tuple[list[Row], int]:
    """The rows that fit, and how many do not."""
    waited, seconds, refused, stuck = (totals[view.subtree].sum(axis=0) for totals in view.totals)
    rejections = [reason for reason in np.argsort(-refused, kind="stable").tolist() if refused[reason]]
    # Every container waits a moment for the scheduler's turn. Its bar would dwarf the others and tell nothing.
    waits = [
        reason
        for reason in np.lexsort((-seconds, -stuck)).tolist()
        if waited[reason]
        if REASONS[reason].code not in ROUTINE or seconds[reason] >= 0.2 * seconds.sum() or reason == view.reason
    ]

    def row(reason: int, containers: int, note: str, sign: str = WAITED) -> Row:
        return Row(REASONS[reason], int(containers), note, sign, view.reason not in (None, reason))

    def wait_note(reason: int) -> str:
        if not stuck[reason]:
            return f"{waited[reason]:,} waited, avg {duration(seconds[reason] / waited[reason])}"
        some = f" of {waited[reason]:,}" if stuck[reason] < waited[reason] else ""
        return f"{stuck[reason]:,}{some} never started"

    rows = [row(reason, refused[reason], f"{refused[reason]:,} rejected", REJECTED) for reason in rejections]
    taken = [
        Row(each.cause, len(each.time), f"{len(each.time):,} killed", TAKEN, view.reason is not None)
        for each in takings(view)
    ]
    rows = rows[: max(MOST_ROWS // 2, MOST_ROWS - len(waits)) - len(taken)] + taken
    rows += [row(reason, waited[reason], wait_note(reason)) for reason in waits[: MOST_ROWS - len(rows)]]
    return rows, len(rejections) + len(taken) + len(waits) - len(rows)


def _label(row: Row) -> str:
    """assets/charts.css finds the constant by its size, to leave it out of a narrow panel."""
    code = row.reason.code
    constant = f'<span style="font-size:9px">  {code}</span>' if code in UPSTREAM_CODES else ""
    return f"{text(row.reason.label, 34)}{constant}"


def _meaning(row: Row) -> str:
    return "<br>".join(text(line) for line in textwrap.wrap(row.reason.meaning, 54))
