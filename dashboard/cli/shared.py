"""What the commands share: FILE..., exit statuses, and printing. Results go to stdout and all else to stderr."""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from dashboard.scenario.base import InputError

if TYPE_CHECKING:
    from dashboard.formats.load import Imported

REFUSED = 1
UNUSABLE = 2
MOST_RULED_ROWS = 200  # Rich takes about a millisecond a row, so longer tables are only aligned.

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...",
        help="A scenario, or any mix of the formats that are imported; - reads standard input. Later files override "
        "earlier ones.",
        show_default=False,
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Until = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="Stop at this time. Default: when nothing more can happen."),
]
Earlier = Annotated[
    list[Path] | None,
    typer.Option("--from", metavar="FILE", help="What the cluster runs now, to measure the change from. Repeatable."),
]
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def read(files: Sequence[Path]) -> Imported:
    from dashboard.formats.load import load_paths

    return load_paths(files, lambda size: sys.stdin.buffer.read(size))


def load(files: Sequence[Path], workload: bool = True) -> Imported:
    """The files as a scenario that can run. Says on stderr what was assumed or left out."""
    return ready(read(files), workload)


def ready(imported: Imported, workload: bool) -> Imported:
    imported = imported.completed(workload)
    tell(*(f"Assumed: {each.text}" for each in imported.scenario.assumptions))
    tell(*(f"Left out: {text}" for text in imported.left_out))
    return imported


def checked_seconds(value: float | None, option: str) -> float | None:
    from dashboard.scenario.base import MAX_SECONDS

    if value is not None and not 0 <= value <= MAX_SECONDS:
        raise InputError(f"{option} is {value:g}, but must be from 0 to {MAX_SECONDS:,} seconds.")
    return value


def plain(text: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return _CONTROL.sub(" ", text)


def tell(*lines: str) -> None:
    for line in lines:
        print(plain(line), file=sys.stderr)


def say(*lines: str) -> None:
    for line in lines:
        print(plain(line))


def print_json(document: object) -> None:
    write_bytes(msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n", None)


def is_among(output: Path | None, files: Iterable[Path]) -> bool:
    return bool(output and output.exists() and any(file.exists() and output.samefile(file) for file in files))


def write_bytes(content: bytes, path: Path | None) -> None:
    if path is None or str(path) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error


def print_table(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """The first `left` columns are names, and the rest are figures."""
    cells = [[plain(str(cell)).replace("\n", " ") for cell in row] for row in rows]
    if not cells:
        return
    widths = [max(map(len, column)) for column in zip(headers, *cells, strict=True)]
    # Rich would fold the names and figures of a table that is wider than the terminal.
    fits = sum(widths) + 3 * len(widths) <= shutil.get_terminal_size().columns
    if len(cells) > MOST_RULED_ROWS or not (fits and sys.stdout.isatty()):
        say("", title)
        for row in (headers, *cells):
            padded = (cell.ljust(widths[at]) if at < left else cell.rjust(widths[at]) for at, cell in enumerate(row))
            print("  ".join(padded).rstrip())
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD, pad_edge=False)
    for position, header in enumerate(headers):
        table.add_column(header, justify="left" if position < left else "right")
    for row in cells:
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False).print("", table)
