"""`queuescope compare`."""

from pathlib import Path
from typing import Annotated

import typer

from dashboard.cli.shared import AsJson, read, ready, tell
from dashboard.cli.studying import Cluster, Dask, Processes, Report, Seeds, finish, laboratory

WORSE = 3


def compare(
    baseline: Annotated[Path, typer.Argument(metavar="BASELINE", help="A scenario or a configuration.")],
    candidate: Annotated[
        Path, typer.Argument(metavar="CANDIDATE", help="The same, changed. It takes what it lacks from the baseline.")
    ],
    common: Annotated[
        list[Path] | None,
        typer.Option("--with", metavar="FILE", help="Nodes, jobs or site settings for both sides. Repeatable."),
    ] = None,
    fail_if_worse: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FIGURE=LIMIT",
            help="Exit with status 3 if a figure worsens by more than this in any queue, as in wait_p95=60s, "
            "wait_p95=10% or rejected=0. Repeatable.",
        ),
    ] = None,
    seeds: Seeds = 10,
    system: Cluster = None,
    as_json: AsJson = False,
    report: Report = None,
    dask: Dask = None,
    workers: Processes = None,
) -> None:
    """Show the settings that differ, and their effect on each queue."""
    from dashboard.charts.studies import exhibit
    from dashboard.planning import compare as study
    from dashboard.planning.arrivals import filled_from, has_work
    from dashboard.planning.briefs.compare import change_in_words
    from dashboard.planning.knobs import system_of
    from dashboard.planning.metrics import METRICS

    thresholds = [study.read_threshold(text) for text in fail_if_worse or ()]
    old, new = (read([*(common or ()), side]) for side in (baseline, candidate))
    tell(*(f"Left out: {text}" for text in new.left_out if text not in old.left_out))
    cluster = system_of(new.scenario, system)
    before = ready(old, workload=not has_work(new.scenario, cluster)).scenario
    whole = new.authored and new.scenario.yarn and new.scenario.yarn.nodes
    after = new.scenario if whole else filled_from(new.scenario, before)
    with laboratory(dask, workers) as lab:
        result = study.compare(after, study.CompareQuestion(before, cluster, seeds), lab)
    breaches = study.breaches(result, thresholds)
    document = {"seeds": result.basis.seeds, "differences": result.differences, "queues": result.queues}
    finish(exhibit(result, after), {**document, "breaches": breaches} if as_json else None, report)
    for breach in breaches:
        metric, effect = METRICS[breach.metric], breach.effect
        figures = f"{metric.write(effect.before)} to {metric.write(effect.after)} ({change_in_words(metric, effect)})"
        tell(f"Past the threshold: {result.basis.name(breach.queue)}: {metric.label} goes from {figures}.")
    if breaches:
        raise typer.Exit(WORSE)
