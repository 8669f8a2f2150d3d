"""A sweep in words."""

from dashboard.planning.briefs import Brief, Cell, Stat, Table, possessive, sentences
from dashboard.planning.metrics import METRICS, WAIT, Metric
from dashboard.planning.sweep import Axis, Sweep, SweepPoint
from dashboard.planning.trial import WHOLE
from dashboard.scenario.wording import counted


def brief(sweep: Sweep, metric: Metric = WAIT, queue: str = WHOLE) -> Brief:
    basis = sweep.basis
    figure = metric.label[0].lower() + metric.label[1:] + (f" in {basis.name(queue)}" if queue else "")
    question = f"How does {figure} respond to {' and '.join(map(_named, sweep.axes))}?"
    ran = [point for point in sweep.points if not point.refused]
    refused = [point for point in sweep.points if point.refused]
    note = f"{counted(len(refused), 'point')} would be refused: {refused[0].refused}" if refused else ""
    tables = [_table(sweep, metric, queue)]
    if not ran:
        return Brief(
            basis,
            question,
            "No point could be run." if refused else "Running the first point…",
            note,
            "warn",
            tables=tables,
        )

    def value(point: SweepPoint) -> float:
        return point.figures[queue][metric.name]

    sign = -1 if metric.more_is_better else 1
    best, worst = (pick(ran, key=lambda point: sign * value(point)) for pick in (min, max))
    today = sweep.today[queue][metric.name]
    stats = [
        Stat(name, metric.write(each))
        for name, each in (("Today", today), ("Best", value(best)), ("Worst", value(worst)))
    ]
    if value(best) == value(worst):
        answer = f"It makes no difference: {figure} is {metric.write(value(best))} at every point."
        return Brief(basis, question, answer, note, "neutral", stats, tables)
    least = "highest" if metric.more_is_better else "lowest"
    answer = f"With {where(sweep, best)}, {figure} is at its {least}: {metric.write(value(best))}."
    noise = basis.generated and len(basis.seeds) == 1 and "This is one random workload, so small differences are noise."
    return Brief(basis, question, answer, sentences(note, noise), "info", stats, tables)


def _named(axis: Axis) -> str:
    """As it stands in a sentence."""
    owner, colon, setting = axis.label.rpartition(": ")
    if axis.key == "growth" or axis.key.startswith("nodes:"):
        return "growth" if axis.key == "growth" else axis.label
    return (f"{possessive(owner)} " if colon else "") + (
        setting if setting[1:2].isupper() else setting[0].lower() + setting[1:]
    )


def where(sweep: Sweep, point: SweepPoint) -> str:
    def setting(axis: Axis, value: str) -> str:
        if axis.key == "growth":
            return f"{value.removesuffix('%')}% growth"
        return f"{value} {axis.label}" if axis.key.startswith("nodes:") else f"{_named(axis)} at {value}"

    return " and ".join(map(setting, sweep.axes, point.values, strict=True))


def cell(point: SweepPoint, metric: Metric, queue: str) -> Cell:
    if point.refused:
        return Cell("refused", tone="bad")
    margin = point.margins.get(queue, {}).get(metric.name)
    return Cell(metric.write(point.figures[queue][metric.name]), f"± {metric.write(margin)}" if margin else "")


def _table(sweep: Sweep, metric: Metric, queue: str) -> Table:
    shown = list(dict.fromkeys((metric, *(METRICS[name] for name in ("wait_p95", "utilisation", "never_started")))))
    rows: list[list[str | Cell]] = [
        [*point.values, *(cell(point, each, queue) for each in shown)] for point in sweep.points
    ]
    headers = (*(axis.label for axis in sweep.axes), *(each.label for each in shown))
    caption = "± is the mean’s 95% interval." if len(sweep.basis.seeds) > 1 else ""
    return Table(f"Each point: {sweep.basis.name(queue)}", headers, rows, len(sweep.axes), caption)
