"""Each study's brief with its charts, as the pages and the report show them."""

from typing import NamedTuple

from dashboard.charts.colours import queue_colours
from dashboard.charts.paired import paired_figure
from dashboard.charts.sizing import cost_figure, sizing_figure
from dashboard.charts.sweep import sweep_figure
from dashboard.charts.theme import Figure
from dashboard.planning.briefs import Brief, compare, size, sweep, tune
from dashboard.planning.compare import Comparison
from dashboard.planning.metrics import WAIT, Metric
from dashboard.planning.size import Sizing
from dashboard.planning.sweep import Sweep
from dashboard.planning.trial import WHOLE
from dashboard.planning.tune import Tuning
from dashboard.scenario.model import Scenario

Result = Comparison | Sizing | Sweep | Tuning


class Chart(NamedTuple):
    name: str
    title: str
    figure: Figure

    @property
    def height(self) -> int | None:
        """In pixels, for bars, whose rows decide it."""
        traces = self.figure["data"]
        if not traces or traces[0].get("orientation") != "h":
            return None
        rows = len(traces[0]["x"])
        return 40 + rows * (34 if len(traces) == 1 else 72 if rows <= 4 else 48)


class Exhibit(NamedTuple):
    brief: Brief
    charts: list[Chart]  # The main one first.


def exhibit(result: Result, scenario: Scenario, metric: Metric = WAIT, queue: str = WHOLE) -> Exhibit:
    """`metric` is for comparisons and sweeps, and `queue` for sweeps."""
    basis = result.basis
    if isinstance(result, Comparison):
        picture = paired_figure(basis, result.queues, metric)
        return Exhibit(compare.brief(result), [Chart("effects", f"{metric.label}, before and after", picture)])
    if isinstance(result, Tuning):
        return Exhibit(tune.brief(result), _tuning_charts(result))
    colours = queue_colours(scenario, basis.system)
    if isinstance(result, Sweep):
        queue = queue if queue in result.queues else WHOLE
        title = metric.label + (f" in {basis.name(queue)}" if queue else "")
        picture = sweep_figure(result, metric, queue, colours)
        return Exhibit(sweep.brief(result, metric, queue), [Chart("sweep", title, picture)])
    cases = [(size.case_name(case), case) for case in result.cases]
    currency, case = result.question.currency, result.cases[-1]
    priced = result.group not in basis.unpriced
    title = f"Waiting time{' and cost' * priced} against {basis.of_group(result.group)}s"
    charts = [Chart("sizing", title, sizing_figure(basis, cases, result.today, currency))]
    if (found := case.at(case.nodes)) and found.hourly_cost:
        picture = cost_figure(basis, case, found.hourly_cost, colours, currency)
        charts.append(Chart("costs", f"Who uses the money, each month, with {found.nodes:,} {basis.node}s", picture))
    return Exhibit(size.brief(result), charts)


def _tuning_charts(tuning: Tuning) -> list[Chart]:
    basis, charts = tuning.basis, []
    if tuning.changes or not tuning.buy:
        picture = paired_figure(basis, tuning.queues, WAIT, ("Today", "Retuned"), tuning.limits)
        charts.append(Chart("tuning", "p95 wait, today and retuned" if tuning.changes else "p95 wait today", picture))
    if cases := [(name, case) for name, case in (("Today’s settings", tuning.buy), ("Retuned", tuning.both)) if case]:
        picture = sizing_figure(basis, cases, tuning.today, tuning.question.currency)
        charts.insert(0 if tuning.verdict in ("buy", "both") else 1, Chart("buying", "What buying would take", picture))
    return charts
