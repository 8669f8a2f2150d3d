"""When apps arrive, by queue. It needs no run, so it follows the generator at once."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from dashboard.analysis.units import duration
from dashboard.charts.colours import OTHERS, QueueColours
from dashboard.charts.theme import Figure, axis, figure, text, time_axis

MOST_BARS = 72
MOST_QUEUES = 8
_BAR_SECONDS = (1, 5, 10, 30, 60, 120, 300, 600, 1_800, 3_600, 7_200, 21_600, 86_400, 604_800, 5_184_000)


def arrivals_figure(arrivals: Sequence[tuple[float, str]], colours: QueueColours) -> Figure:
    """Each arrival is a time in seconds and a queue's path. There must be at least one."""
    last = max(60.0, max(time for time, _ in arrivals))
    width = next((seconds for seconds in _BAR_SECONDS if last < MOST_BARS * seconds), _BAR_SECONDS[-1])
    bars = int(last // width) + 1
    busiest = dict(Counter(queue for _, queue in arrivals).most_common(MOST_QUEUES))
    places: dict[str | None, list[int]] = {queue: [] for queue in sorted(busiest)}
    for time, queue in arrivals:
        places.setdefault(queue if queue in busiest else None, []).append(int(time // width))
    traces = [
        {
            "type": "bar",
            "name": "Other queues" if queue is None else text(queue.removeprefix("root."), 40),
            "x0": width / 2,
            "dx": width,
            "y": np.bincount(found, minlength=bars).tolist(),
            "marker": {"color": OTHERS if queue is None else colours[queue]},
            "hovertemplate": f"%{{y:,}} in {duration(width)}",
        }
        for queue, found in places.items()
    ]
    tallest = max(Counter(place for found in places.values() for place in found).values())
    counts = axis(
        title={"text": f"Apps in {duration(width)}", "font": {"size": 11}}, nticks=5, dtick=1 if tallest < 5 else None
    )
    return figure(traces, barmode="stack", bargap=0.15, xaxis=time_axis(bars * width), yaxis=counts)
