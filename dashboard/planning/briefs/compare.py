"""A comparison in words."""

import math
from collections.abc import Sequence

from dashboard.analysis.units import number
from dashboard.planning.basis import Basis
from dashboard.planning.briefs import Brief, Cell, Stat, Table, Tone, sentences
from dashboard.planning.compare import Comparison, QueueEffects
from dashboard.planning.intervals import Effect
from dashboard.planning.metrics import METRICS, WAIT, Metric
from dashboard.scenario.wording import counted, listed

TONES: dict[str, Tone] = {"better": "good", "worse": "bad", "same": "neutral", "unclear": "neutral"}
# What makes a queue a winner or a loser, weightiest first.
DECISIVE = ("never_started", "rejected", "wait_p95", "preempted_work", "wait_p50")


def brief(comparison: Comparison) -> Brief:
    basis, whole = comparison.basis, comparison.queues[0]
    answer, tone = _answer(comparison)
    stats = [stat(METRICS[name], whole.effects[name]) for name in ("wait_p95", "utilisation", "never_started")]
    before, after = comparison.hourly_cost
    if before and before != after:
        stats.append(Stat("Cost of the nodes", f"{after / before - 1:+.0%}".replace("-", "−")))
    seeds = len(basis.seeds)
    detail = sentences(
        f"{counted(len(comparison.differences), 'setting')} changed.",
        f"Both sides ran the same {seeds} random workloads, and a change counts only if it is beyond noise."
        if seeds > 1
        else "Both sides ran the same arrivals.",
    )
    question = f"Who gains and who loses, compared with {comparison.baseline}?"
    if comparison.baseline == basis.scenario:
        question = "Who gains and who loses from this change?"
    table = effects_table(basis, comparison.queues)
    return Brief(basis, question, answer, detail, tone, stats, [table], comparison.differences, comparison.patch)


def _answer(comparison: Comparison) -> tuple[str, Tone]:
    basis = comparison.basis
    rows = [row for row in comparison.queues if row.leaf]
    # Work that reaches no queue shows only in the whole cluster's figures.
    losers = _ranked(rows, "worse") or _ranked(comparison.queues[:1], "worse", ("never_started", "rejected"))
    winners = _ranked(rows, "better")
    if losers and winners:
        return f"{_told(basis, winners, 'gain')}, but {_told(basis, losers, 'lose')}.", "warn"
    if losers:
        return f"{_told(basis, losers, 'lose')}, and no {basis.queue} gains.", "bad"
    if winners:
        return f"{_told(basis, winners, 'gain')}, and no {basis.queue} loses.", "good"
    if any(row.effects[name].direction == "unclear" for row in rows for name in DECISIVE):
        return f"No {basis.queue} gains or loses by more than noise.", "neutral"
    return f"No {basis.queue} waits longer or shorter, and none loses work.", "neutral"


def _ranked(
    rows: Sequence[QueueEffects], verdict: str, names: Sequence[str] = DECISIVE
) -> list[tuple[QueueEffects, Metric]]:
    """Each queue goes by the weightiest figure that moved."""
    found = []
    for row in rows:
        name = next((name for name in names if row.effects[name].direction in ("up", "down")), None)
        if name and METRICS[name].verdict(row.effects[name]) == verdict:
            found.append((row, METRICS[name]))
    return sorted(found, key=lambda pair: (names.index(pair[1].name), -abs(pair[0].effects[pair[1].name].change)))


def _told(basis: Basis, ranked: list[tuple[QueueEffects, Metric]], verb: str) -> str:
    (row, metric), names = ranked[0], [basis.name(row.queue) for row, _ in ranked]
    effect = row.effects[metric.name]
    figure = metric.label[0].lower() + metric.label[1:]
    figures = f"{metric.write(effect.before)} → {metric.write(effect.after)}"
    if len(names) == 1:
        return f"{names[0]} {verb}s ({figure} {figures})"
    others = names[1] if len(names) == 2 else f"{len(names) - 1} more"
    return f"{names[0]} and {others} {verb} ({figure} in {names[0]}: {figures})"


def change_in_words(metric: Metric, effect: Effect) -> str:
    if effect.direction == "same":
        return ""
    if effect.direction == "unclear" and effect.high is None:
        return "within noise"
    if math.isinf(effect.change):
        return f"was {metric.write(effect.before)}"
    half = 0 if effect.high is None else effect.high - effect.change
    size, unit = metric.unit(max(abs(effect.change), half))
    figures = [number(abs(effect.change) / size), number(half / size)]
    if figures == ["0", "0"]:
        return ""
    spread = f" ± {figures[1]}" if figures[1] != "0" else ""
    return f"{'+' if effect.change > 0 else '−'}{figures[0]}{spread} {unit.replace('%', 'points')}".rstrip()


def _tone(metric: Metric, effect: Effect) -> Tone:
    """The same work done with less memory is no loss."""
    return "neutral" if metric.name == "utilisation" else TONES[metric.verdict(effect)]


def stat(metric: Metric, effect: Effect) -> Stat:
    note = "within noise" if effect.direction == "unclear" else f"was {metric.write(effect.before)}"
    note = "no change" if effect.direction == "same" else note
    return Stat(metric.label, metric.write(effect.after), note, _tone(metric, effect))


def effects_table(basis: Basis, queues: Sequence[QueueEffects], title: str = "") -> Table:
    def cells(row: QueueEffects) -> list[str | Cell]:
        name = Cell(basis.name(row.queue), {"baseline": "removed", "candidate": "new"}.get(row.only_in, ""))
        pairs = ((metric, row.effects[metric.name]) for metric in METRICS.values())
        return [name, *(Cell(m.write(e.after), change_in_words(m, e), _tone(m, e)) for m, e in pairs)]

    caption = sentences(
        "Each figure is the new one, with its change.",
        len(basis.seeds) > 1 and "± is the change’s 95% interval; where that takes in zero, the change may be noise.",
        "Guarantee, utilisation and preempted work are of memory.",
    )
    headers = (basis.queue.title(), *(metric.label for metric in METRICS.values()))
    # Where there are too many to show, those that changed must not be the ones left out.
    ordered = sorted(queues, key=_is_untouched) if len(queues) > 30 else queues
    return Table(title or f"Effect on each {basis.queue}", headers, list(map(cells, ordered)), caption=caption)


def _is_untouched(row: QueueEffects) -> bool:
    return bool(row.queue) and all(
        row.effects[name].direction in ("same", "unclear") for name in (*DECISIVE, "guarantee")
    )


def losers_in_words(basis: Basis, queues: Sequence[QueueEffects]) -> str:
    losing = [row for row in queues if row.leaf and WAIT.verdict(row.effects[WAIT.name]) == "worse"]
    told = (f"{basis.name(row.queue)} ({change_in_words(WAIT, row.effects[WAIT.name])})" for row in losing)
    return f"The p95 wait rises for {listed(told, 3)}." if losing else ""
