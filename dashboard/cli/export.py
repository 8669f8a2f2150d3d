"""`queuescope export`."""

from pathlib import Path
from typing import Annotated

import typer

from dashboard.cli.shared import Earlier, Until, checked_seconds, is_among, load, read, tell, write_bytes
from dashboard.scenario.base import InputError
from dashboard.scenario.wording import quoted, suggestion

FORMATS_HELP = (
    "xml, yarn-site, resource-types, diff, mutation, properties, properties-change, emr, emr-change, mesos-weights, "
    "mesos-quota, yaml, json, csv (a result table), jobs-template or nodes-template."
)


def export(
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...", help="As for check and run.")] = None,
    name: Annotated[str, typer.Option("--format", "-f", metavar="FORMAT", help=FORMATS_HELP)] = "xml",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write here, instead of printing.")] = None,
    earlier: Earlier = None,
    table: Annotated[
        str, typer.Option(metavar="NAME", help="For csv: apps, containers, queues, waits or rejections.")
    ] = "apps",
    until: Until = None,
) -> None:
    """Print capacity-scheduler.xml, even one that Hadoop would refuse, or another format."""
    from dashboard.formats.change import advice, measured_from
    from dashboard.formats.exports import EXPORTS, TEMPLATES
    from dashboard.scenario.model import Scenario

    known = [*EXPORTS, *TEMPLATES, "csv"]
    if name not in known:
        raise InputError(f"There is no format {quoted(name)}.{suggestion(name, known)} Use {FORMATS_HELP}")
    if is_among(output, [*(files or ()), *(earlier or ())]):
        raise InputError(f"{output} is one of the files to read. Give -o another name.")
    if name in TEMPLATES:
        write_bytes(TEMPLATES[name].content(Scenario()), output)
    elif not files:
        raise InputError("Give the files to export from.")
    elif name == "csv":
        write_bytes(_table(files, table, checked_seconds(until, "--until")), output)
    else:
        imported = read(files)
        scenario = measured_from(imported.scenario, read(earlier).scenario) if earlier else imported.scenario
        write_bytes(EXPORTS[name].content(scenario), output)
        tell(*(f"Left out: {text}" for text in imported.left_out if "secret" in text))
        if scenario.yarn and EXPORTS[name].system == "yarn":
            tell(*(f"Assumed: {each.text}" for each in scenario.assumptions if each.about == "configuration"))
            tell(*advice(scenario.yarn))


def _table(files: list[Path], name: str, until: float | None) -> bytes:
    from dashboard.analysis.tables import TABLES
    from dashboard.core.simulation import simulate
    from dashboard.formats.write.table_csv import as_csv

    if name not in TABLES:
        raise InputError(f"There is no table {quoted(name)}. Use one of {', '.join(TABLES)}.")
    return as_csv(TABLES[name](simulate(load(files).scenario, until)))
