"""`queuescope size`, `sweep`, `tune` and `report`."""

from pathlib import Path
from typing import Annotated

import typer

from dashboard.cli.shared import AsJson, Files, load, say, tell, write_bytes
from dashboard.cli.studying import (
    Bounds,
    Cluster,
    Currency,
    Dask,
    ForQueues,
    Group,
    Growth,
    LoseRack,
    Overall,
    Price,
    Processes,
    Report,
    Seeds,
    finish,
    laboratory,
    read_bounds,
    read_targets,
    write_report,
)


def size(
    files: Files,
    group: Group = "",
    p95_wait: Overall = None,
    queue_wait: ForQueues = None,
    growth: Growth = 0,
    lose_rack: LoseRack = False,
    price: Price = None,
    currency: Currency = "$",
    seeds: Seeds = 1,
    system: Cluster = None,
    as_json: AsJson = False,
    report: Report = None,
    dask: Dask = None,
    workers: Processes = None,
) -> None:
    """Find the fewest nodes in a group that meet waiting-time targets."""
    targets = read_targets(p95_wait, queue_wait)
    with laboratory(dask, workers) as lab:  # First, so that the workers start while the files are read.
        from dashboard.charts.studies import exhibit
        from dashboard.planning import size as study
        from dashboard.planning.knobs import system_of

        scenario = load(files).scenario
        cluster = system_of(scenario, system, group)
        question = study.SizeQuestion(targets, cluster, group, growth, lose_rack, price, currency, seeds)
        result = study.size(scenario, question, lab)
    last = result.cases[-1]
    document = {"nodes": last.nodes, "group": result.group, "today": result.today, "cause": last.cause}
    finish(exhibit(result, scenario), {**document, "cases": result.cases} if as_json else None, report)


def sweep(
    files: Files,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="SETTING[=VALUES]",
            help="Once or twice, as in root.etl.capacity=20..80:10, nodes:worker=10,20,40 or growth=0..100.",
        ),
    ],
    figure: Annotated[str, typer.Option(metavar="NAME", help="What to sum up and chart.")] = "wait_p95",
    queue: Annotated[str, typer.Option(metavar="NAME", help="Whose figure. Default: the whole cluster's.")] = "",
    seeds: Seeds = 1,
    system: Cluster = None,
    as_json: AsJson = False,
    report: Report = None,
    dask: Dask = None,
    workers: Processes = None,
) -> None:
    """Run one or two settings through their values."""
    from dashboard.charts.studies import exhibit
    from dashboard.planning import sweep as study
    from dashboard.planning.knobs import system_of
    from dashboard.planning.metrics import metric_named
    from dashboard.planning.targets import find_queue

    metric, scenario = metric_named(figure), load(files).scenario
    cluster = system_of(scenario, system)
    axes = [study.axis_of(scenario, cluster, *text.split("=", 1)) for text in vary]
    with laboratory(dask, workers) as lab:
        result = study.sweep(scenario, study.SweepQuestion(axes, cluster, seeds, (queue,) * bool(queue)), lab)
    document = {"seeds": result.basis.seeds, "axes": result.axes, "today": result.today, "points": result.points}
    finish(exhibit(result, scenario, metric, find_queue(queue, result.queues)), document if as_json else None, report)


def tune(
    files: Files,
    p95_wait: Overall = None,
    queue_wait: ForQueues = None,
    bound: Bounds = None,
    tries: Annotated[int, typer.Option(metavar="N", help="The most configurations to search through.")] = 32,
    seeds: Annotated[int, typer.Option(metavar="N", help="Draws of a generated workload to search on.")] = 3,
    fresh_seeds: Annotated[int, typer.Option(metavar="N", help="Other draws, to check the winner on.")] = 10,
    buy: Annotated[bool, typer.Option(help="Also count the nodes that buying would take.")] = True,
    group: Group = "",
    price: Price = None,
    currency: Currency = "$",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="SCENARIO", help="Write the tuned scenario.")
    ] = None,
    system: Cluster = None,
    as_json: AsJson = False,
    report: Report = None,
    dask: Dask = None,
    workers: Processes = None,
) -> None:
    """Search capacities and limits for settings that meet the targets on today's nodes: retune, or buy?"""
    from dashboard.charts.studies import exhibit
    from dashboard.formats.exports import EXPORTS
    from dashboard.planning import tune as study
    from dashboard.planning.knobs import system_of, turned

    targets, bounds, scenario = read_targets(p95_wait, queue_wait), read_bounds(bound), load(files).scenario
    cluster = system_of(scenario, system, group)
    question = study.TuneQuestion(targets, cluster, bounds, tries, seeds, fresh_seeds, group, price, currency, buy)
    with laboratory(dask, workers) as lab:
        result = study.tune(scenario, question, lab)
    names = (
        "verdict",
        "today_meets",
        "tuned_meets",
        "seeds_met",
        "search_seeds",
        "differences",
        "queues",
        "buy",
        "both",
    )
    document = {name: getattr(result, name) for name in names} | {"fresh_seeds": result.basis.seeds}
    finish(exhibit(result, scenario), document if as_json else None, report)
    if output:
        kind = "json" if output.suffix.lower() == ".json" else "yaml"
        write_bytes(EXPORTS[kind].content(turned(scenario, cluster, result.changes)), output)
        tell(f"Wrote {output}.")


def report(
    files: Files,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file to write.")],
    p95_wait: Overall = None,
    queue_wait: ForQueues = None,
    group: Group = "",
    growth: Growth = 0,
    lose_rack: LoseRack = False,
    bound: Bounds = None,
    price: Price = None,
    currency: Currency = "$",
    system: Cluster = None,
    dask: Dask = None,
    workers: Processes = None,
) -> None:
    """Write one HTML file that answers "retune or buy?", and then sizes for growth or a lost rack if asked."""
    from dashboard.charts.studies import exhibit
    from dashboard.planning import size as sizing
    from dashboard.planning import tune as tuning
    from dashboard.planning.knobs import system_of, turned

    targets, bounds, scenario = read_targets(p95_wait, queue_wait), read_bounds(bound), load(files).scenario
    cluster = system_of(scenario, system, group)
    with laboratory(dask, workers) as lab:
        question = tuning.TuneQuestion(targets, cluster, bounds, group=group, price=price, currency=currency)
        tuned = tuning.tune(scenario, question, lab)
        exhibits = [exhibit(tuned, scenario)]
        if growth or lose_rack:
            later = sizing.SizeQuestion(
                targets, cluster, group, growth, lose_rack, price, currency, question.fresh_seeds
            )
            brief, charts = exhibit(sizing.size(turned(scenario, cluster, tuned.changes), later, lab), scenario)
            if tuned.changes:
                brief = brief._replace(question=f"After retuning, {brief.question[0].lower()}{brief.question[1:]}")
            exhibits.append(exhibits[0]._replace(brief=brief, charts=charts))
    write_report(exhibits, output)
    (tell if str(output) == "-" else say)(*(each.brief.answer for each in exhibits))
