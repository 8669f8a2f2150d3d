"""What a tab is looking at: one system's run, narrowed by the view's keys, at the scrubber's time."""

import math
from functools import cached_property

from dashboard.analysis.headline import busiest_second
from dashboard.analysis.mesos import frameworks_in
from dashboard.analysis.timeline import timeline
from dashboard.analysis.view import View
from dashboard.charts.colours import QueueColours, queue_colours
from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.simulation import Run
from dashboard.web.frame import Frame

DEFAULT_PARTITION = "(default)"  # Its real name is empty, which a URL cannot tell from no choice.


class Scene:
    """The keys are `resource`, `partition`, `queue`, `reason` and `t`."""

    def __init__(self, frame: Frame, run: Run) -> None:
        self.frame = frame
        self.run = run
        self.system = frame.system
        self.view = self.view_of(run)
        self.depends = (frame.outcome.key, self.system, self.view.choices)  # For `h.lazy`.

    def view_of(self, run: Run) -> View:
        """Another run under the same choices."""
        keys = self.frame.view
        partition = "" if keys.get("partition") == DEFAULT_PARTITION else keys.get("partition") or None
        line = timeline(run, self.system, latest=not self.frame.outcome.as_painted)
        return View(line, keys.get("resource", ""), partition, keys.get("queue", ""), keys.get("reason", ""))

    @cached_property
    def colours(self) -> QueueColours:
        return queue_colours(self.run.scenario, self.system)

    @cached_property
    def seconds(self) -> float:
        """Until someone moves the scrubber, it rests at a busy moment."""
        try:
            chosen = float(self.frame.view.get("t", "nan"))
        except ValueError:
            chosen = math.nan
        return min(max(chosen, 0), self.view.line.end / 1000) if math.isfinite(chosen) else busiest_second(self.view)

    @property
    def mesos(self) -> MesosCluster:
        assert self.run.mesos
        return self.run.mesos

    @cached_property
    def frameworks(self) -> list[int]:
        return frameworks_in(self.mesos, self.view.queue, chosen_framework(self.frame))


def chosen_framework(frame: Frame) -> str:
    """The one that the view key `framework` names, or else the first; empty if there is none."""
    names = [framework.name for framework in frame.scenario.mesos.frameworks] if frame.scenario.mesos else []
    return frame.view["framework"] if frame.view.get("framework") in names else next(iter(names), "")


def scene_of(frame: Frame) -> Scene | None:
    """None while there is no run to show."""
    run = frame.outcome.run
    return Scene(frame, run) if run and frame.system in run.ledgers else None
