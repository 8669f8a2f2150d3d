"""CSV as spreadsheets save it: any common separator, a title above the header, blank rows, decimal commas."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from dashboard.edits.quantities import read_amount, read_number, read_seconds
from dashboard.formats.source import Source
from dashboard.scenario.base import InputError
from dashboard.scenario.limits import within
from dashboard.scenario.wording import quoted

SEPARATORS = ",;\t|"
HEADER_WITHIN = 30  # Lines.
_YAML = re.compile(
    r"^ *(yarn|mesos):|^ *[\w-]+:\n+ *(#|- |[\w.-]+:)", re.MULTILINE
)  # Whose prose may look like a header.
_UNITS = re.compile(r"(.+?)_(?:in_)?([mgt]i?b|ms|s|secs?|seconds|mins?|minutes|h|hrs?|hours)")
_NUMBER = re.compile(r"\d[\d.,'’ \xa0\u202f]*\d")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{2,3}(?:\1\d{2,3})*\1\d{3}|[1-9]\d{0,2}[.,]\d{3}")
_SHOWS_DECIMALS = re.compile(r"(?:0|\d{4,})([.,])\d+|[\d.,]*\d([.,])(?:\d\d?|\d{4,})")
_PLAIN = re.compile(r"[0-9]{1,15}(\.[0-9]+)?")
_TOTALS = ("total", "total:", "grand total", "sum")
_NOTHING = frozenset(("", "-", "–", "n/a", "N/A", "NA", "#N/A", "null", "NULL"))


class Column(NamedTuple):
    position: int
    header: str
    unit: str


class Header(NamedTuple):
    separator: str
    line: int
    cells: list[str]
    columns: dict[str, Column]


def find_header(source: Source, spellings: Mapping[str, str]) -> Header | None:
    """The line near the top that names most known columns. `spellings` gives each one's other names."""
    if _YAML.search(source.head):
        return None
    names = {each: name for name, others in spellings.items() for each in (name.replace("_", ""), *others.split())}
    lines = source.head.split("\n")[:HEADER_WITHIN]
    best = max(
        (_header(line, number, names) for number, line in enumerate(lines, 1)), key=lambda each: len(each.columns)
    )
    return best if len(best.columns) >= 2 else None


def _header(line: str, number: int, names: dict[str, str]) -> Header:
    separator = max(SEPARATORS, key=line.count)
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    columns: dict[str, Column] = {}
    for position, cell in enumerate(cells[:500]):
        words = "_".join(re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[MGT]i?B$)", "_", cell[:100]).lower()))
        with_unit = _UNITS.fullmatch(words)
        for stem, unit in [(words, ""), *([(with_unit[1], with_unit[2])] if with_unit else [])]:
            if name := names.get(stem.replace("_", "")):
                columns.setdefault(name, Column(position, cell, unit))
                break
    return Header(separator, number, cells, columns)


def least_total(source: Source, header: Header, name: str) -> int:
    """The sum of a column's plain whole numbers, at a tenth of the cost of a `Sheet`."""
    at, total = header.columns[name].position, 0
    with suppress(csv.Error):  # The sheet names the line.
        for row in _reader(source, header):
            if len(row) > at and len(row[at]) < 16 and row[at].isdecimal() and row[0].strip().lower() not in _TOTALS:
                total += int(row[at])
    return total


def _reader(source: Source, header: Header) -> Any:
    lines = islice(io.StringIO(source.text), header.line, None)
    return csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=False)


class Sheet:
    """Each method gives one column, with None for an empty cell or a missing column."""

    def __init__(self, source: Source, header: Header, most_rows: int) -> None:
        if source.text.count("\n") > most_rows:
            filled = re.subn(r"\n[\s,;|]*+(?=.)", "", source.text)[1] - HEADER_WITHIN
            within(filled, most_rows, "rows or more", "Keep fewer.")
        self.header = header
        self.columns = header.columns
        self.rows: list[list[str]] = []
        self.lines: list[int] = []
        self.notes: list[str] = []
        width = len(header.cells)
        for line, row in self._rows(source):
            if any(row[width:]):
                raise InputError(
                    f"line {line} has {len(row)} cells and the header has {width}. "
                    f"Put quotes around a cell that holds {quoted(header.separator)}, such as a decimal comma."
                )
            if row[0].lower() in _TOTALS and "" in row:
                self.notes.append(f"line {line}, a row of totals.")
            elif len(row) < width and sum(map(bool, row)) == 1:
                self.notes.append(f"line {line}, which has one cell and is taken for a remark.")
            elif row != header.cells:
                self.rows.append(row + [""] * (width - len(row)))
                self.lines.append(line)
        if not self.rows:
            raise InputError(f"there are no rows under the header on line {header.line}.")
        used = {column.position for column in self.columns.values()}
        if unused := [quoted(cell) for position, cell in enumerate(header.cells) if cell and position not in used]:
            self.notes.append(f"the column{'s' * (len(unused) > 1)} {', '.join(unused[:20])}.")

    def _rows(self, source: Source) -> Iterator[tuple[int, list[str]]]:
        reader = _reader(source, self.header)
        start = self.header.line + 1
        try:
            for row in reader:
                end = self.header.line + reader.line_num
                if end > start and any(cell.partition("\n")[2].count(self.header.separator) > 1 for cell in row):
                    raise csv.Error
                if any(cells := list(map(str.strip, row))):
                    yield start, cells
                start = end + 1
        except csv.Error as error:
            raise InputError(f"line {start}: a cell runs on over other rows. Close its quote.") from error

    def convert[T](self, name: str, read: Callable[[str], T], nothing: frozenset[str] = _NOTHING) -> list[T | None]:
        if name not in self.columns:
            return [None] * len(self.rows)
        position, header, _ = self.columns[name]
        values: dict[str, T | None] = dict.fromkeys(nothing)  # Most cells repeat.
        for line, row in zip(self.lines, self.rows, strict=True):
            if (cell := row[position]) not in values:
                try:
                    values[cell] = read(cell)
                except InputError as error:
                    raise InputError(f"line {line}, column {quoted(header)}: {error}") from error
        return [values[row[position]] for row in self.rows]

    def cells(self, name: str) -> list[str]:
        return [cell for cell in self.convert(name, str) if cell]

    def texts(self, name: str) -> list[str | None]:
        """Without the apostrophe that keeps a spreadsheet from reading a name as a formula."""
        return self.convert(
            name, lambda cell: cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell, frozenset([""])
        )

    def wholes(self, name: str) -> list[int | None]:
        return self.convert(name, lambda cell: int(_not_negative(read_number(self.plain(cell, True), whole=True))))

    def numbers(self, name: str) -> list[float | None]:
        return self.convert(name, lambda cell: _not_negative(read_number(self.plain(cell.strip("$€£¥ \xa0")))))

    def mebibytes(self, name: str) -> list[int | None]:
        unit = self.columns[name].unit if name in self.columns else ""

        def read(cell: str) -> int:
            if cell[-1].isdigit() and not unit:
                raise InputError(f"{cell} may be MB or GB. Name the column {name}_mb or {name}_gb.")
            text = self.plain(cell, cell[-1].isdigit() and unit.startswith("m"))
            return int(read_amount(text + unit * cell[-1].isdigit(), "memory-mb", whole=True))

        return self.convert(name, read)

    def seconds(self, name: str) -> list[float | None]:
        return self.convert(name, lambda cell: self.length(cell, self.columns[name].unit))

    def length(self, cell: str, unit: str) -> float:
        if unit in ("", "s") and _PLAIN.fullmatch(cell) and (self.header.separator == "," or "." not in cell[-4:-3]):
            return float(cell)  # The usual case, and much the quickest.
        if re.fullmatch(r"\d+:\d\d", cell):
            raise InputError(f"{cell} may be hours and minutes, or minutes and seconds. Write it as h:mm:ss.")
        text = self.plain(cell, unit == "ms")
        return _not_negative(read_seconds(text + unit * (text[-1].isdigit() and ":" not in text)))

    def plain(self, cell: str, whole: bool = False) -> str:
        """The cell with its numbers written as Python would."""
        if cell.isdecimal():
            return cell
        return _NUMBER.sub(lambda found: self._plain_number(found[0], whole), cell)

    def _plain_number(self, written: str, whole: bool) -> str:
        text = re.sub(r"['’ \xa0\u202f](?=\d{3}(?!\d))", "", written)
        marks = re.findall(r"[.,]", text)
        if len(set(marks)) == 2:
            return text.replace(marks[0], "").replace(",", ".")
        if not _GROUPED.fullmatch(text):
            return text.replace(",", ".")
        mark = marks[0]
        decimal = self._decimal_mark or ("." if mark == "." and self.header.separator == "," else "")
        if len(marks) == 1 and not decimal and not whole:
            raise InputError(
                f"{written} may be {text.replace(mark, '')} or {float(text.replace(mark, '.')):g}. "
                "Write it without a thousands separator, or with other than three decimals."
            )
        return text.replace(mark, "." if len(marks) == 1 and mark == decimal else "")

    @cached_property
    def _decimal_mark(self) -> str:
        """What the file's other numbers show it to be, if they agree."""
        positions = [column.position for name, column in self.columns.items() if name not in _NAMING]
        cells = {row[position].rstrip("GMTiBs €$") for row in self.rows for position in positions}
        found = [
            each for cell in cells if not re.match(r"\d+\.\d+\.", cell) and (each := _SHOWS_DECIMALS.fullmatch(cell))
        ]
        marks = {each[1] or each[2] for each in found}
        return marks.pop() if len(marks) == 1 else ""


_NAMING = ("name", "host", "group", "queue", "user", "rack", "partition")


def _not_negative(number: float) -> float:
    if number < 0:
        raise InputError(f"{number:g} is below zero.")
    return number
