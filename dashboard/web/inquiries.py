"""Why's answers, cached by the scenario's content and worked out in slices, as runs are.

Each request takes them a little further, so the page fills in as they come, and stops them by no longer asking.
"""

import time
from collections.abc import Callable, Iterator
from threading import Lock

from dashboard.analysis.why.episodes import Subject
from dashboard.analysis.why.inquiry import Inquiry, Notebook
from dashboard.core.simulation import Run
from dashboard.store.cache import Cache
from dashboard.web.budget import right_of_way
from dashboard.web.frame import Frame
from dashboard.web.runs import MAX_RUN_SECONDS, QUICK_SECONDS

SLICE_SECONDS = 0.15
MOST_SECONDS = 5 * MAX_RUN_SECONDS
UNFINISHED_WEIGHT = 100  # One that is under way holds whole runs. A finished one holds a few sentences.


class Task:
    def __init__(self, start: Callable[[Notebook], Iterator[None]]) -> None:
        self.notebook = Notebook()
        self.cut_short = False
        self._steps: Iterator[None] | None = start(self.notebook)
        self._spent = 0.0
        self._lock = Lock()

    @property
    def finished(self) -> bool:
        return self._steps is None

    def advance(self) -> None:
        if self._lock.acquire(timeout=SLICE_SECONDS):
            try:
                self._slice()
            except Exception:
                self._steps, self.cut_short = None, True
                raise
            finally:
                self._lock.release()

    def _slice(self) -> None:
        goal, deadline = self._spent + SLICE_SECONDS, time.monotonic() + 4 * SLICE_SECONDS
        while self._steps and self._spent < goal and time.monotonic() < deadline:
            began = time.thread_time()
            ended = next(self._steps, True)
            self._spent += time.thread_time() - began
            if ended or self._spent > MOST_SECONDS:
                self._steps, self.cut_short = None, not ended
            elif self._spent > QUICK_SECONDS:
                right_of_way.give_way()


_tasks: Cache[Task] = Cache(5 * UNFINISHED_WEIGHT, lambda task: 1 if task.finished else UNFINISHED_WEIGHT)


def inquire(frame: Frame, run: Run, subject: Subject) -> tuple[Task, Task]:
    """The explanation, and then the fixes. Those hold for a whole episode, so a change of time within it keeps them."""
    inquiry, key = Inquiry(run, frame.system, subject), f"{frame.outcome.key}/{frame.system}"
    starts = {f"{key}/{subject}": inquiry.explain, f"{key}/{subject.episode}": inquiry.fix}
    explaining, fixing = tasks = [_tasks.get(name) or Task(start) for name, start in starts.items()]
    if frame.polling or not frame.outcome.slow:
        # The explanation is painted before any fix is tried.
        (fixing if explaining.finished else explaining).advance()
    for name, task in zip(starts, tasks, strict=True):
        _tasks.put(name, task)
    if not (explaining.finished and fixing.finished):
        frame.refresh(0)
    return explaining, fixing
