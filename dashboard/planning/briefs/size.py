"""A sizing in words."""

import math

from dashboard.analysis.units import duration, percent
from dashboard.core.reasons import REASONS
from dashboard.edits.keys import queue_key
from dashboard.planning.basis import Basis
from dashboard.planning.blame import SETTINGS
from dashboard.planning.briefs import Brief, Cell, Stat, Table, sentences
from dashboard.planning.costs import HOURS_IN_MONTH, monthly
from dashboard.planning.differences import Difference
from dashboard.planning.size import Case, Point, Sizing
from dashboard.scenario.wording import counted, listed


def brief(sizing: Sizing) -> Brief:
    basis, case, currency = sizing.basis, sizing.cases[-1], sizing.question.currency
    noun, condition = basis.of_group(sizing.group), condition_in_words(case)
    question = f"How many {noun}s does it take for {sizing.question.targets.in_words(basis.noun)}?"
    found, today = case.at(case.nodes), case.at(sizing.today)
    tables = [*_cases_table(sizing), *_costs_table(sizing, found), _curve_table(sizing, case)]
    basis = basis.noting(*_notes(sizing, found))
    if found is None:
        if not sizing.settled:
            return Brief(basis, question, f"No count that was tried meets the target{condition}.", tables=tables)
        answer = f"No number of {noun}s would meet the target{condition}: {cause_in_words(basis, case)}."
        return Brief(basis, question, answer, remedy(basis, case), "bad", _today(today), tables)

    more = found.nodes - sizing.today
    against = f"{abs(more):,} {'more' if more > 0 else 'fewer'} than today" if more else "as many as today"
    verb = "meets" if found.nodes == 1 else "meet"
    answer = f"{counted(found.nodes, noun)} {verb} the target{condition}: {against}."
    fewer = case.at(found.nodes - 1)
    detail = sentences(
        f"With {found.nodes:,}, {_wait(basis, found)}"
        + (f"; with {fewer.nodes:,}, {_wait(basis, fewer, found)}." if fewer else "."),
        len(basis.seeds) > 1 and f"These are means over {len(basis.seeds)} random workloads.",
        *(
            f"{'Today’s workload' if not earlier.growth else 'The growth alone'} needs {earlier.nodes:,}."
            for earlier in sizing.cases[:-1]
            if earlier.nodes is not None
        ),
    )
    notes = ["", ""]
    if today and more:
        was = f"with {today.nodes:,}:" if condition else "today"
        notes = [f"{was} {duration(today.wait_p95)}", f"{was} {percent(today.utilisation)}"]
    stats = [
        Stat(f"{basis.node.title()}s needed", f"{found.nodes:,}", f"today {sizing.today:,}"),
        Stat("p95 wait", duration(found.wait_p95), notes[0]),
        Stat("Memory in use", percent(found.utilisation), notes[1]),
    ]
    if sizing.group not in basis.unpriced:
        extra = found.hourly_cost - today.hourly_cost if today else 0
        note = f"{'+' if extra > 0 else ''}{monthly(extra, currency)}" if extra else ""
        stats.append(Stat("Cost a month", monthly(found.hourly_cost, currency), note, "warn" if extra > 0 else "good"))
    place = f"{basis.system}.{basis.node}s.{sizing.group}.count"
    change = [Difference(place, sizing.group, "Count", str(sizing.today), str(found.nodes))] * bool(more)
    return Brief(basis, question, answer, detail, "info" if more > 0 else "good", stats, tables, change)


def cost_note(basis: Basis) -> str:
    left_out = f" They leave out {listed(basis.unpriced)}, for lack of a price." if basis.unpriced else ""
    return f"Costs are at the prices given, for {HOURS_IN_MONTH} hours a month, busy or idle.{left_out}"


def condition_in_words(case: Case) -> str:
    growth = f"{abs(case.growth):g}% {'more' if case.growth > 0 else 'less'} work"
    parts = [growth] * bool(case.growth) + ["a rack lost"] * case.rack_lost
    return f" with {' and '.join(parts)}" if parts else ""


def case_name(case: Case) -> str:
    return condition_in_words(case).removeprefix(" with ").capitalize() or "Today’s workload"


def cause_in_words(basis: Basis, case: Case) -> str:
    if (cause := case.cause) is None:
        return "its work is killed before it can start"
    label = next(reason.label for reason in REASONS if reason.code == cause.reason)
    where = f" in the {cause.partition} partition" if cause.partition else ""
    return f"{basis.name(cause.queue) if cause.queue else 'work'} is held up by “{label}”{where}"


def remedy(basis: Basis, case: Case) -> str:
    if (cause := case.cause) is None:
        return ""
    meaning = next(reason.meaning for reason in REASONS if reason.code == cause.reason)
    setting = SETTINGS.get(cause.reason)
    key = queue_key(cause.queue, setting) if setting and basis.system == "yarn" else f"the {setting} of {cause.queue}"
    largest = case.curve[-1]
    return sentences(
        f"{meaning[:-1]} ({cause.reason}).",
        f"Even with {counted(largest.nodes, basis.node)}, {_wait(basis, largest)}.",
        bool(setting and cause.queue) and f"Change {key}.",
    )


def against_target(wait: float, target: float) -> str:
    """A wait that just misses must not read the same as its target."""
    return f"{wait:,g} s" if wait > target and duration(wait) == duration(target) else duration(wait)


def _wait(basis: Basis, point: Point, beside: Point | None = None) -> str:
    where = f" in {basis.name(point.queue)}" if point.queue else ""
    if math.isinf(point.wait_p95):
        return f"over 5% of the work{where} never starts"
    wait = against_target(point.wait_p95, point.target)
    return f"it is {wait}" if beside and beside.queue == point.queue else f"the p95 wait{where} is {wait}"


def _today(today: Point | None) -> list[Stat]:
    return (
        [Stat(f"p95 wait with {today.nodes:,}", duration(today.wait_p95), f"target {duration(today.target)}", "bad")]
        if today
        else []
    )


def _notes(sizing: Sizing, found: Point | None) -> list[str]:
    case, node = sizing.cases[-1], sizing.basis.node
    searched = f"Every count below {case.nodes} was run, and none meets the target."
    if case.checked_from:
        searched = (
            f"Every count from {case.checked_from} to {case.nodes} was run. Waits need not fall with "
            f"each {node}, so a smaller count that was not run could meet the target by chance."
        )
    return [
        searched if found and found.nodes and sizing.settled else "",
        "Growth means more apps from a generator, and more containers for each listed app." if case.growth else "",
        "The lost rack is the largest, and is gone for the whole run. It is still paid for." if case.rack_lost else "",
        cost_note(sizing.basis) if found and found.hourly_cost else "",
    ]


def _cases_table(sizing: Sizing) -> list[Table]:
    rows = []
    for case in sizing.cases:
        point = case.at(case.nodes)
        cost = monthly(point.hourly_cost, sizing.question.currency) if point and point.hourly_cost else "–"
        figures = (f"{point.nodes:,}", duration(point.wait_p95)) if point else ("none would do", "–")
        rows.append((case_name(case), *figures, cost))
    headers = ("Case", f"{sizing.basis.node.title()}s needed", "p95 wait", "Cost a month")
    return [Table("Each case", headers, rows)] * (len(rows) > 1)


def _costs_table(sizing: Sizing, found: Point | None) -> list[Table]:
    if not (found and found.hourly_cost):
        return []
    costs, total = sizing.cases[-1].hourly_costs, found.hourly_cost
    shares = [(sizing.basis.name(queue), cost) for queue, cost in sorted(costs.items(), key=lambda pair: -pair[1])]
    shares += [("Idle", max(0, total - sum(costs.values()))), ("Total", total)]
    rows = [(name, monthly(cost, sizing.question.currency), percent(cost / total)) for name, cost in shares]
    caption = f"A {sizing.basis.noun} pays for its largest share of its {sizing.basis.node}, while it runs."
    return [
        Table(f"Cost by {sizing.basis.queue}", (sizing.basis.queue.title(), "Cost a month", "Share"), rows, 1, caption)
    ]


def _curve_table(sizing: Sizing, case: Case) -> Table:
    rows = [
        (
            Cell(
                f"{point.nodes:,}",
                "the answer" if point.nodes == case.nodes else "today" if point.nodes == sizing.today else "",
            ),
            Cell(against_target(point.wait_p95, point.target), sizing.basis.name(point.queue) if point.queue else ""),
            Cell("met" if point.meets else "missed", tone="good" if point.meets else "bad"),
            percent(point.utilisation),
            monthly(point.hourly_cost, sizing.question.currency) if point.hourly_cost else "–",
        )
        for point in case.curve
    ]
    headers = (f"{sizing.basis.node.title()}s", "p95 wait", "Target", "Memory in use", "Cost a month")
    return Table("Wait and cost at each count", headers, rows)
