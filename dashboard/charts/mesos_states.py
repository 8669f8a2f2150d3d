"""The task-state timeline: what each framework was told of its tasks."""

from dashboard.analysis.mesos_states import NAMES, Lane, lanes_of
from dashboard.analysis.timeline import Timeline
from dashboard.analysis.units import clock, counted
from dashboard.charts.bars import bar_figure
from dashboard.charts.mesos import with_remainder
from dashboard.charts.theme import PAPER, Figure, Trace, empty, text, time_axis
from dashboard.core.mesos.records import MesosLedger

MOST_LANES = 8
# Each state's plain name and colour. What runs is quiet, so that trouble stands out.
LOOKS = {
    "TASK_RUNNING": ("Running", "#8fb4e3"),
    "TASK_FINISHED": ("Finished", "#8fb4e3"),
    "TASK_KILLING": ("Killing", "#cc79a7"),
    "TASK_KILLED": ("Killed", "#aa4499"),
    "TASK_ERROR": ("Error", "#a8322d"),
    "TASK_LOST": ("Lost", "#d55e00"),
    "TASK_UNREACHABLE": ("Unreachable", "#e8b838"),
    "TASK_DROPPED": ("Dropped", "#9a9440"),
    "TASK_GONE": ("Gone", "#d1344b"),
    "TASK_GONE_BY_OPERATOR": ("Gone by operator", "#3f8fa8"),
    "TASK_UNKNOWN": ("Unknown", "#7c8aa0"),
    "DUPLICATE": ("Running twice", "#6f5bd0"),
}


def states_figure(ledger: MesosLedger, line: Timeline, apps: list[int]) -> Figure:
    """Bars for the states that last, and crosses for those that end a task before it has finished."""
    lanes, left_out = lanes_of(ledger, line, apps, MOST_LANES)
    if not lanes:
        return empty("No task was launched.")
    horizon = line.horizon / 1000

    def hover(lane: Lane, state: str, when: str) -> str:
        story = " › ".join(LOOKS[each][0] for each in lane.story)
        constant = "TASK_RUNNING, and so is its replacement" if state == "DUPLICATE" else state
        return (
            f"<b>{constant}</b> {when}<br>{counted(lane.tasks, 'task')} of {text(ledger.apps[lane.app].name)}: {story}"
        )

    def trace(state: str, hovers: list[str], **shape: object) -> Trace:
        return {"name": LOOKS[state][0], "meta": state, "hovertext": hovers, "hoverinfo": "text", **shape}

    traces = []
    for state in NAMES:
        spans = [(row, *span) for row, lane in enumerate(lanes) for span in lane.spans.get(state, [])]
        marks = [(row, time) for row, lane in enumerate(lanes) for time in lane.marks.get(state, [])]
        if spans:
            hovers = [hover(lanes[row], state, f"{clock(a, horizon)} to {clock(b, horizon)}") for row, a, b in spans]
            rows, starts, ends = zip(*spans, strict=True)
            lengths = [max(end - start, horizon / 400) for start, end in zip(starts, ends, strict=True)]
            shape = {"type": "bar", "orientation": "h", "y": rows, "base": starts, "x": lengths, "width": 0.56}
            traces.append(trace(state, hovers, marker={"color": LOOKS[state][1]}, **shape))
        if marks:
            hovers = [hover(lanes[row], state, f"at {clock(time, horizon)}") for row, time in marks]
            cross = {"symbol": "x", "size": 11, "color": LOOKS[state][1], "line": {"color": PAPER, "width": 1}}
            shape = {
                "type": "scatter",
                "mode": "markers",
                "x": [time for _, time in marks],
                "y": [row for row, _ in marks],
            }
            traces.append(trace(state, hovers, marker=cross, cliponaxis=False, showlegend=not spans, **shape))
    labels = [f"{text(ledger.apps[lane.app].name, 16)} ×{lane.tasks:,}" for lane in lanes]
    chart = bar_figure(traces, labels, time_axis(horizon, showgrid=True), barmode="overlay")
    chart["layout"]["margin"] |= {"r": 28}
    return with_remainder(chart, left_out, "more lane")
