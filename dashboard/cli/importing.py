"""`queuescope import`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.shared import Files, is_among, read, tell, write_bytes
from dashboard.scenario.base import InputError

if TYPE_CHECKING:
    from dashboard.formats.load import Imported

Output = Annotated[
    Path,
    typer.Option("--output", "-o", metavar="SCENARIO", help="Where to write: .json for JSON, else YAML; - prints."),
]


def import_files(
    files: Files,
    output: Output,
    assume: Annotated[
        bool, typer.Option("--assume", help="Write in an assumed cluster and workload if none is given.")
    ] = False,
) -> None:
    """Write a scenario, and say what was read, assumed and left out."""
    imported = read(files)
    if is_among(output, files):
        from dashboard.formats.read.scenario_file import recognises
        from dashboard.formats.source import Source

        source = Source(str(output), output.read_bytes())
        if output.suffix.lower() not in (".yaml", ".yml", ".json") or not recognises(source):
            raise InputError(f"{output} is one of the files to read, and is not a scenario. Give -o another name.")
    save(imported._replace(authored=False).completed() if assume else imported, output)


def save(imported: Imported, output: Path) -> None:
    from dashboard.formats.exports import EXPORTS

    write_bytes(EXPORTS["json" if output.suffix.lower() == ".json" else "yaml"].content(imported.scenario), output)
    tell(*(f"Read: {text}" for text in imported.read))
    tell(*(f"Assumed: {text}" for text in imported.assumed))
    tell(*(f"Left out: {text}" for text in imported.left_out))
    tell(*(f"Warning: {problem.message}" for problem in imported.warnings))
    if str(output) != "-":
        tell(f"Wrote {output}.")
