"""A small ledger written out row by row, so that each reduction's right answer can be worked out on paper."""

from dashboard.analysis.timeline import timeline
from dashboard.analysis.view import View
from dashboard.core import ledger as rows
from dashboard.core import reasons
from dashboard.core.ledger import MASTER, OPEN, Allowance, AppRow, AskRow, Ledger, NodeRow, Refusal

SECOND = 1000


def small_ledger():
    """Two nodes of 10 GiB, one in the gpu partition, for 100 seconds.

    `job` (root.p.a) has a 1 GiB master and asks for five containers of 2 GiB at 0 s: one runs 0-50, one borrows gpu
    10-100 and is preempted, one waits on its user limit and runs from 50, one is refused at 20, one waits to the end.
    `light` (root.b) runs one opportunistic container from 0, and holds a 4 GiB reservation 30-60 for one more.
    `lost` is rejected at 40, and `late` is never submitted.
    """
    ledger = Ledger(["memory-mb", "vcores"])
    ledger.time = 100 * SECOND
    ledger.queues = {"root": "", "root.p": "root", "root.p.a": "root.p", "root.b": "root"}
    ledger.nodes = [NodeRow("w-1", "w", "rack-1", "", (10240, 10)), NodeRow("g-1", "g", "rack-1", "gpu", (10240, 10))]
    for queue, guaranteed in (("root", 10240), ("root.p", 4096), ("root.p.a", 4096), ("root.b", 6144)):
        ledger.allowances.append(Allowance(0, queue, "", (guaranteed, guaranteed // 1024), (10240, 10)))
    job, light = AppRow("job", "root.p.a", "etl", 0), AppRow("light", "root.b", "analyst", 0)
    for app in (job, light):
        app.start, app.state = 0, "RUNNING"
    lost = AppRow("lost", "nowhere", "analyst", 40 * SECOND)
    lost.end, lost.state, lost.reason = 40 * SECOND, "REJECTED", reasons.UNKNOWN_QUEUE
    ledger.apps = [job, light, lost, AppRow("late", "root.b", "analyst", 200 * SECOND)]
    ledger.asks = [
        AskRow(0, MASTER, "root.p.a", "", 1, (1024, 1), 0),
        AskRow(0, 0, "root.p.a", "", 5, (2048, 1), 0),
        AskRow(1, 0, "root.b", "", 1, (1024, 1), 0),
        AskRow(1, 1, "root.b", "", 1, (4096, 1), 30 * SECOND),
        AskRow(2, 0, "nowhere", "", 3, (1024, 1), 40 * SECOND),
        AskRow(3, 0, "root.b", "", 2, (1024, 1), OPEN),
    ]
    for ask, node, start, end, mode, ending in (
        (0, 0, 0, None, rows.RESPECT_PARTITION_EXCLUSIVITY, None),
        (1, 0, 0, 50, rows.RESPECT_PARTITION_EXCLUSIVITY, rows.FINISHED),
        (2, 0, 0, None, rows.OPPORTUNISTIC, None),
        (1, 1, 10, 100, rows.IGNORE_PARTITION_EXCLUSIVITY, rows.PREEMPTED),
        (1, 0, 50, None, rows.RESPECT_PARTITION_EXCLUSIVITY, None),
        (3, 0, 60, None, rows.RESPECT_PARTITION_EXCLUSIVITY, None),
    ):
        row = ledger.containers.open(ask, node, start * SECOND, mode)
        if end:
            ledger.containers.close(row, end * SECOND, ending)
    for ask, reason, count, start, end in (
        (1, reasons.USER_LIMIT, 4, 0, 10),
        (1, reasons.USER_LIMIT, 3, 10, 20),
        (1, reasons.USER_LIMIT, 2, 20, 50),
        (3, reasons.FRAGMENTED, 1, 30, 60),
        (1, reasons.USER_LIMIT, 1, 50, None),
    ):
        row = ledger.waits.open(ask, reason, count, start * SECOND)
        if end:
            ledger.waits.close(row, end * SECOND)
    ledger.reservations.close(ledger.reservations.open(3, 0, 30 * SECOND), 60 * SECOND)
    ledger.refusals = [
        Refusal(20 * SECOND, 1, 1, reasons.COULD_NOT_PLACE_ON_NODE),
        Refusal(40 * SECOND, 4, 3, reasons.UNKNOWN_QUEUE),
    ]
    return ledger


class WrittenRun:
    """What the analysis reads of a run, around a ledger that no scheduler wrote."""

    def __init__(self, ledger, done=False):
        self.ledgers, self.time, self.done, self.mesos = {"yarn": ledger}, ledger.time, done, None


def small_view(ledger=None, **choices):
    return View(timeline(WrittenRun(ledger or small_ledger()), "yarn"), **choices)
