"""The answer in one sentence, upstream's own words for it, and the app's waits over time, to pick a moment from."""

import math

import numpy as np

from dashboard.analysis.columns import Ints
from dashboard.analysis.reasons import ROUTINE
from dashboard.analysis.units import clock, counted
from dashboard.analysis.why.episodes import Episodes, Subject
from dashboard.analysis.why.inquiry import Notebook
from dashboard.analysis.why.model import Explanation
from dashboard.charts.colours import reason_colour
from dashboard.components import controls, ui
from dashboard.components.scene import Scene
from dashboard.core.ledger import MASTER
from dashboard.core.reasons import REASONS
from dashboard.edits.systems import TITLES
from dashboard.web import h
from dashboard.web.actions import browser, view

MOST_LANES = 5
SLOTS = 400  # Spans of one reason that are closer than one of these are drawn as one.


def verdict_card(scene: Scene, episodes: Episodes, subject: Subject, found: Notebook) -> h.Element:
    explanation = found.explanation
    row, now = episodes.ledger.apps[subject.app], clock(subject.time / 1000, scene.view.line.horizon / 1000)
    about = " · ".join(filter(None, [row.queue, row.user and f"user {row.user}", f"at {now}"]))
    sentence = (
        explanation.sentence if explanation else f"Replaying the run up to {now}, to see what holds up {row.name}…"
    )
    head = h.div(
        h.div(
            h.span(about, cls="muted"), subject.episode and h.span(subject.episode.code, cls="constant"), cls="cluster"
        ),
        h.h2(sentence, cls="why-sentence", aria_live="polite"),
        _phrase(explanation) if explanation else ui.progress_bar("Replay", found.progress),
        cls="stack tight",
    )
    return ui.card(None, head, _lanes(scene, episodes, subject), cls="why-verdict", aria_label="Answer")


def _phrase(explanation: Explanation) -> h.Node:
    if (phrase := explanation.phrase) is None:
        return None
    who = "Hadoop" if explanation.system == "yarn" else TITLES["mesos"]
    return h.div(
        h.span(f"{who} says, in {phrase.where}:", cls="muted"),
        h.span(
            h.code(phrase.text, id="why-phrase"),
            controls.icon_button("copy", "Copy the phrase", browser("copy", "why-phrase"), cls="small"),
            cls="why-about",
        ),
        cls="cluster why-phrase",
    )


def _lanes(scene: Scene, episodes: Episodes, subject: Subject) -> h.Element:
    line, app = scene.view.line, episodes.ledger.apps[subject.app]
    own = episodes.app == subject.app
    chosen = [subject.episode.request] if subject.episode else []
    requests = sorted([*dict.fromkeys(chosen + episodes.request[episodes.ranked(own)].tolist())][:MOST_LANES])
    horizon = max(line.horizon, subject.time)
    reasons: dict[int, None] = {}

    def place(start: int, end: int) -> dict[str, str]:
        return {"left": f"{100 * start / horizon:.2f}%", "width": f"{100 * (min(end, horizon) - start) / horizon:.2f}%"}

    def lane(request: int) -> h.Element:
        marks = []
        for start, end, reason, longest in _spans(
            episodes, np.flatnonzero(own & (episodes.request == request)), horizon
        ):
            reasons[reason] = None
            code, label, _ = REASONS[reason]
            words = f"{label}, {'rejected at' if start == end else 'from'} {clock(start / 1000, horizon / 1000)}"
            action = view(app=app.name, request=str(request), t=longest / 1000)
            style = place(start, end) | {"--mark": reason_colour(code)}
            marks.append(
                h.span(act=action, title=words, style=style, cls=h.classes("why-mark", start == end and "refused"))
            )
        name = (
            ("Master" if scene.system == "yarn" and app.state != "REJECTED" else "Submission")
            if request == MASTER
            else f"Request {request + 1}"
        )
        button = h.button(
            name,
            type="button",
            act=view(app=app.name, request=str(request), t=None),
            cls="why-lane-name",
            aria_current=request in chosen and "true",
        )
        life = h.span(cls="why-life", style=place(min(app.submit, horizon), app.end))
        return h.fragment(button, h.div(life, marks, cls="why-track"))

    lanes, now = [lane(request) for request in requests], clock(subject.time / 1000, horizon / 1000)
    step = 10 ** max(0, math.floor(math.log10(horizon / 1000 / SLOTS)))
    slider = controls.slider(
        subject.time / 1000,
        view("t", app=app.name),
        label="Time",
        low=0,
        high=horizon / 1000,
        step=step,
        aria_valuetext=now,
    )
    legend = [h.span(ui.swatch(reason_colour(REASONS[reason].code)), REASONS[reason].label) for reason in reasons]
    more = len(np.unique(episodes.request[own])) - len(requests)
    return h.div(
        lanes,
        h.span(now, cls="why-now"),
        h.div(slider, cls="why-slider"),
        h.div(cls="why-cursor", style={"--at": f"{100 * subject.time / horizon:.2f}%", "--lanes": len(lanes)})
        if lanes
        else None,
        h.div(
            h.div(legend, more > 0 and h.span(f"and {counted(more, 'more request')}"), cls="why-legend"),
            h.span(clock(horizon / 1000, horizon / 1000)),
            cls="why-foot",
        ),
        cls="why-lanes",
    )


def _spans(episodes: Episodes, rows: Ints, horizon: int) -> list[tuple[int, int, int, int]]:
    """Start, end, reason, and the start of its longest part. Neighbours are joined, and short spans lie on top."""
    rows = rows[np.argsort(episodes.start[rows], kind="stable")]
    columns = (episodes.start[rows].tolist(), episodes.end[rows].tolist(), episodes.reason[rows].tolist())
    joined: list[tuple[int, int, int, int]] = []
    latest: dict[int, tuple[int, int]] = {}  # By reason: its last span, and the length of that one's longest part.
    for start, end, reason in zip(*columns, strict=True):
        at, length = latest.get(reason, (None, 0))
        if at is None or start - joined[at][1] > horizon / SLOTS:
            latest[reason] = len(joined), end - start
            joined.append((start, end, reason, start))
        else:
            first, last, _, longest = joined[at]
            joined[at] = (first, max(last, end), reason, start if end - start > length else longest)
            latest[reason] = at, max(length, end - start)
    return sorted(joined, key=lambda span: (REASONS[span[2]].code not in ROUTINE, span[0] - span[1]))
