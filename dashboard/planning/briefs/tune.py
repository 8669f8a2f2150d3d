"""A tuning in words."""

from dashboard.analysis.units import duration
from dashboard.planning.briefs import Brief, Stat, Tone, sentences
from dashboard.planning.briefs.compare import effects_table, losers_in_words
from dashboard.planning.briefs.size import against_target, cause_in_words, cost_note, remedy
from dashboard.planning.compare import QueueEffects
from dashboard.planning.costs import monthly
from dashboard.planning.size import Case
from dashboard.planning.tune import Tuning
from dashboard.scenario.wording import counted


def brief(tuning: Tuning) -> Brief:
    basis, row = tuning.basis, _worst_today(tuning)
    effect = row.effects["wait_p95"]
    question = f"Retune or buy, for {tuning.question.targets.in_words(basis.noun)}?"
    answer, tone = _answer(tuning)
    where = f" in {basis.name(row.queue)}" if row.queue else ""
    stats = [Stat(f"p95 wait{where} today", duration(effect.before), f"target {duration(tuning.limits[row.queue])}")]
    if tuning.changes:
        met = tuning.tuned_meets
        stats.append(
            Stat(
                "After retuning",
                against_target(effect.after, tuning.limits[row.queue]),
                "target met" if met else "target missed",
                "good" if met else "bad",
            )
        )
    for label, case in (("Buying alone", tuning.buy), ("Buying after retuning", tuning.both)):
        if case and case.nodes is not None:
            cost = _extra_cost(tuning, case)
            stats.append(
                Stat(label, f"+{counted(case.nodes - tuning.today, basis.node)}", cost and f"{cost} a month", "warn")
            )
    detail = sentences(
        _check_in_words(tuning),
        losers_in_words(basis, tuning.queues),
        remedy(basis, tuning.buy) if tuning.buy and tuning.verdict == "neither" else "",
    )
    basis = basis.noting(_search_in_words(tuning), cost_note(basis) if tuning.hourly_cost and tuning.buy else "")
    tables = [effects_table(basis, tuning.queues, f"Effect of retuning on each {basis.queue}")] * bool(tuning.changes)
    return Brief(basis, question, answer, detail, tone, stats, tables, tuning.differences, tuning.patch)


def _search_in_words(tuning: Tuning) -> str:
    if tuning.today_meets and not tuning.tried:
        return "No other settings were tried."
    seeds = tuning.search_seeds
    where = f", on seeds {seeds[0]} to {seeds[-1]}" if len(seeds) > 1 else ""
    return (
        f"The search tried {counted(tuning.tried, 'configuration')} within the bounds{where}. A better one may exist."
    )


def _worst_today(tuning: Tuning) -> QueueEffects:
    rows = [row for row in tuning.queues if row.queue in tuning.limits]
    return max(rows, key=lambda row: row.effects["wait_p95"].before / max(tuning.limits[row.queue], 1e-3))


def _answer(tuning: Tuning) -> tuple[str, Tone]:
    basis, settings = tuning.basis, counted(len(tuning.differences), "setting")
    today = f"today’s {counted(tuning.today, basis.node)}"
    if tuning.verdict == "keep":
        return f"Neither: today’s settings meet the target on {today}.", "good"
    if tuning.verdict == "retune":
        instead = ""
        if tuning.buy and tuning.buy.nodes is None:
            instead = f", which no number of {basis.node}s would"
        elif tuning.buy and tuning.buy.nodes != tuning.today:
            instead = f", in place of buying {_purchase(tuning, tuning.buy)}"
        if tuning.seeds_met < len(basis.seeds):
            return f"Retune: changing {settings} just meets the target, on average, on {today}{instead}.", "info"
        return f"Retune: changing {settings} meets the target on {today}{instead}.", "good"
    if tuning.verdict == "both" and tuning.both:
        return f"Both: change {settings}, and buy {_purchase(tuning, tuning.both)}.", "warn"
    if tuning.verdict == "buy" and tuning.buy:
        return f"Buy: it takes {_purchase(tuning, tuning.buy)}, and no retuning that was tried saves any.", "warn"
    if tuning.buy and tuning.settled:
        cause = cause_in_words(basis, tuning.both or tuning.buy)
        return f"Neither retuning within these bounds nor buying meets the target: {cause}.", "bad"
    return f"No settings that were tried meet the target on {today}.", "warn"


def _purchase(tuning: Tuning, case: Case) -> str:
    cost = _extra_cost(tuning, case)
    return counted((case.nodes or 0) - tuning.today, f"more {tuning.basis.node}") + (cost and f" at {cost} a month")


def _extra_cost(tuning: Tuning, case: Case) -> str:
    point = case.at(case.nodes)
    extra = point.hourly_cost - tuning.hourly_cost if point else 0
    return monthly(extra, tuning.question.currency) if extra else ""


def _check_in_words(tuning: Tuning) -> str:
    seeds = tuning.basis.seeds
    if not tuning.basis.generated:
        return "The workload is a fixed list, so there were no fresh seeds to check this on."
    if seeds == tuning.search_seeds:
        return "This is the best so far, and has not yet been checked on fresh seeds."
    subject = "the new settings" if tuning.changes else "today’s settings"
    count = "all" if tuning.seeds_met == len(seeds) else tuning.seeds_met or "none"
    return (
        f"Figures are means over {counted(len(seeds), 'random workload')} that the search never saw; "
        f"{subject} met the target on {count} of them."
    )
