"""What compare, size, sweep, tune and report share: options, workers, progress and output."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.shared import print_json, print_table, say, tell, write_bytes
from dashboard.scenario.base import InputError

if TYPE_CHECKING:
    from dashboard.charts.studies import Exhibit
    from dashboard.planning.lab import Lab
    from dashboard.planning.targets import Targets

Cluster = Annotated[
    str | None, typer.Option("--system", metavar="yarn|mesos", help="Which cluster, if the scenario has both.")
]
Group = Annotated[str, typer.Option(metavar="NAME", help="The node group to size. Default: the largest.")]
Overall = Annotated[
    str | None,
    typer.Option("--p95-wait", metavar="SECONDS", help="The longest p95 wait over all work: 300, or 5min."),
]
ForQueues = Annotated[
    list[str] | None,
    typer.Option(
        "--queue-wait",
        metavar="[QUEUE=]SECONDS",
        help="The longest p95 wait in one queue or, with no name, in each. Repeatable.",
    ),
]
Growth = Annotated[float, typer.Option(metavar="PERCENT", help="Size for this much more work.")]
LoseRack = Annotated[bool, typer.Option("--lose-rack", help="Size for the largest rack being down.")]
Price = Annotated[float | None, typer.Option(help="Of one node for one hour, in place of the group's own.")]
Currency = Annotated[str, typer.Option(metavar="SIGN", help="What to write beside costs.")]
Seeds = Annotated[int, typer.Option(metavar="N", help="Draws of a generated workload to average over.")]
Bounds = Annotated[
    list[str] | None,
    typer.Option(
        "--bound",
        metavar="SETTING=LOW..HIGH",
        help="Keep a setting within these values, as in root.etl.capacity=40..60. One value fixes it. Repeatable.",
    ),
]
Report = Annotated[Path | None, typer.Option("--report", metavar="FILE", help="Also write an HTML report.")]
Dask = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", envvar="QUEUESCOPE_DASK", help="Run on the Dask scheduler at this address."),
]
Processes = Annotated[
    int | None,
    typer.Option(
        "--workers",
        metavar="N",
        min=1,
        max=256,
        envvar="QUEUESCOPE_WORKERS",
        help="Local processes. Default: one a core.",
    ),
]


@contextmanager
def laboratory(dask: str | None, processes: int | None) -> Iterator[Lab]:
    """On a terminal, it shows progress on one line."""
    from dashboard.planning.lab import Lab
    from dashboard.planning.workers import open_workers

    def show(line: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)

    with closing(open_workers(dask, processes)) as workers:
        try:
            yield Lab(workers, lambda lab: show(f"{lab.doing}: {lab.progress:.0%}, {lab.runs:,} runs"))
        finally:
            show("")


def read_targets(overall: str | None, for_queues: Sequence[str] | None) -> Targets:
    from dashboard.edits.quantities import read_seconds
    from dashboard.planning.targets import Targets

    if overall is None and not for_queues:
        raise InputError("Give a target: --p95-wait SECONDS for all work, or --queue-wait [QUEUE=]SECONDS.")
    queues = {name.strip(): read_seconds(wait) for name, _, wait in (each.rpartition("=") for each in for_queues or ())}
    each = queues.pop("", None)
    return Targets(None if overall is None else read_seconds(overall), each, queues)


def read_bounds(bounds: Sequence[str] | None) -> dict[str, tuple[float | None, float | None]]:
    from dashboard.planning.dials import read_bound

    found = {}
    for text in bounds or ():
        name, _, span = text.rpartition("=")
        low, dots, high = span.partition("..")
        if not (name and span):
            raise InputError(f"--bound {text} names no setting or no values. Write root.etl.capacity=40..60.")
        found[name.strip()] = read_bound(low), read_bound(high if dots else low)
    return found


def print_exhibit(exhibit: Exhibit) -> None:
    from dashboard.planning.briefs import changes_table

    brief = exhibit.brief
    say(brief.answer, *filter(None, [brief.detail]))
    for table in (changes_table(brief), *brief.tables):
        print_table(table.title, table.headers, table.rows, table.left)
        say(*filter(None, [table.caption]))
    say("", "Assumptions", *(f"- {line}" for line in brief.basis.assumptions))


def finish(exhibit: Exhibit, document: dict[str, object] | None, report: Path | None) -> None:
    """Print the JSON document if there is one, else the brief. Then write the report, if one was asked for."""
    if document is None:
        print_exhibit(exhibit)
    else:
        print_json({**document, "answer": exhibit.brief.answer, "assumptions": exhibit.brief.basis.assumptions})
    if report:
        write_report([exhibit], report)


def write_report(exhibits: Sequence[Exhibit], path: Path) -> None:
    from dashboard.report import report

    write_bytes(report(exhibits).encode(), path)
    tell(f"Wrote {path}.")
