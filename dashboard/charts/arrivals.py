"""When apps arrive, by queue. It needs no run, so it follows the generator at once."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from dashboard.analysis.units import duration
from dashboard.charts.colours import OTHERS, QueueColours
from dashboard.charts.theme import Figure, axis, figure, text, time_axis

MOST_BARS = 72
MOST_QUEUES = 8
_MARGIN = {"l": 56, "r": 28, "t": 14, "b": 29}  # Enough, or Plotly would make room and draw it all again.
_BAR_SECONDS = (1, 5, 10, 30, 60, 120, 300, 600, 1_800, 3_600, 7_200, 21_600, 86_400, 604_800, 5_184_000)


def arrivals_figure(times: Sequence[float], queues: Sequence[str], colours: QueueColours) -> Figure:
    """Each arrival has a time in seconds and a queue's path. There must be at least one."""
    last = max(60.0, max(times))
    width = next((seconds for seconds in _BAR_SECONDS if last < MOST_BARS * seconds), _BAR_SECONDS[-1])
    bars, bar_of = int(last // width) + 1, (np.array(times) // width).astype(np.int64)
    busiest = sorted(queue for queue, _ in Counter(queues).most_common(MOST_QUEUES))
    layer = {queue: position for position, queue in enumerate(busiest)}
    layer_of = np.array([layer.get(queue, len(busiest)) for queue in queues])
    traces = [
        {
            "type": "bar",
            "name": "Other queues" if queue is None else text(queue.removeprefix("root."), 40),
            "x0": width / 2,
            "dx": width,
            "y": np.bincount(bar_of[layer_of == position], minlength=bars).tolist(),
            "marker": {"color": OTHERS if queue is None else colours[queue]},
            "hovertemplate": f"%{{y:,}} in {duration(width)}",
        }
        for position, queue in enumerate([*busiest, None][: layer_of.max() + 1])
    ]
    tallest = np.bincount(bar_of).max()
    counts = axis(
        title={"text": f"Apps in {duration(width)}", "font": {"size": 11}}, nticks=5, dtick=1 if tallest < 5 else None
    )
    return figure(traces, barmode="stack", bargap=0.15, xaxis=time_axis(bars * width), yaxis=counts, margin=_MARGIN)
