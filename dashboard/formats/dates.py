"""Columns of times in a sheet: seconds from a start, epoch time, or dates however they are spelt."""

import re
from datetime import UTC, datetime

from dashboard.formats.sheet import Sheet
from dashboard.scenario.base import InputError
from dashboard.scenario.wording import quoted

EPOCH_MILLISECONDS_FROM = 10**11
_DAY_AND_MONTH = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_YEAR_FIRST = re.compile(r"(\d{4})[/.年-](\d\d?)[/.月-](\d\d?)日?")
_CLOCK = re.compile(r"(?:[ T,]+(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([AaPp][Mm])?)?")
_LENGTH = re.compile(r"[\d.,'’ \xa0\u202f]+|\d+:\d\d(:\d\d)?|([\d.,]+\s*[a-z]{1,7}\s*){1,4}")


def moments(sheet: Sheet, names: tuple[str, ...]) -> list[list[float | None]]:
    """Each column in seconds. A date with no zone is taken as UTC: only the gaps between times matter."""
    cells = {cell for name in names for cell in sheet.cells(name)}
    day_first = _day_comes_first(cells)
    if _are_day_numbers(cells) and not any(sheet.columns[name].unit for name in names if name in sheet.columns):
        raise InputError(
            f"times such as {min(cells)} may be a spreadsheet's day numbers, or seconds. "
            "Format the column as a date before you save, or end its name with _s."
        )

    def column(name: str) -> list[float | None]:
        return sheet.convert(name, lambda cell: _moment(cell, sheet, sheet.columns[name].unit, day_first))

    return [column(name) for name in names]


def _moment(cell: str, sheet: Sheet, unit: str, day_first: bool | None) -> float:
    if cell[4:5] == cell[7:8] == "-":
        return _date(cell, day_first)
    if re.fullmatch(r"[\d.,]+E\+1\d", cell):
        raise InputError(f"a spreadsheet has rounded {cell}. Format the column as a whole number, and save again.")
    if _LENGTH.fullmatch(cell) and not (_DAY_AND_MONTH.match(cell) or _YEAR_FIRST.match(cell)):
        if re.fullmatch(r"(19|20)\d\d[01]\d[0-3]\d(\d{4}|\d{6})?", cell) and not unit:
            return _date(f"{cell[:8]}T{cell[8:] or '00'}", None)
        seconds = sheet.length(cell + ":00" * (cell.count(":") == 1), unit)
        return seconds / 1000 if seconds >= EPOCH_MILLISECONDS_FROM else seconds
    return _date(cell, day_first)


def _date(cell: str, day_first: bool | None) -> float:
    try:
        moment = _parsed(cell, day_first)
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except (ValueError, ArithmeticError) as error:
        raise InputError(f"{quoted(cell)} is not a time. Write seconds, or a date like 2026-03-31 14:05:00.") from error


def _parsed(cell: str, day_first: bool | None) -> datetime:
    try:
        return datetime.fromisoformat(cell)
    except ValueError:
        pass
    if found := _DAY_AND_MONTH.match(cell):
        first, mark, second, year = found.groups()
        if day_first is None and mark != "." and int(first) != int(second):
            raise InputError(
                f"{found[0]} may have the day or the month first, and no other date in the file tells which. "
                "Write dates like 2026-03-31."
            )
        day, month = (first, second) if day_first is not False else (second, first)
        cell = f"{year if len(year) == 4 else '20' + year}-{month}-{day}{cell[found.end() :]}"
    date = _YEAR_FIRST.match(cell)
    if date and (clock := _CLOCK.fullmatch(cell, date.end())) and not clock[4]:
        seconds = float((clock[3] or "0").replace(",", "."))
        hour, minute = int(clock[1] or 0), int(clock[2] or 0)
        return datetime(int(date[1]), int(date[2]), int(date[3]), hour, minute, int(seconds), int(seconds % 1 * 1e6))
    if date:
        cell = f"{date[1]}-{date[2]:0>2}-{date[3]:0>2}{cell[date.end() :]}"
    elif not re.search(r"[A-Za-z]{3}", cell):
        raise ValueError(cell)
    from dateutil import parser  # General, and a hundred times slower than the forms above.

    return parser.parse(cell[:100], default=datetime(2000, 1, 1), tzinfos=_offset)


def _offset(name: str | None, offset: int | None) -> int:
    """A zone's name, such as CST, is not unique, so only numeric offsets count."""
    return offset or 0


def _day_comes_first(cells: set[str]) -> bool | None:
    dates = [(int(found[1]), int(found[3])) for cell in cells if (found := _DAY_AND_MONTH.match(cell))]
    if any(first > 12 for first, _ in dates):
        return True
    return False if any(second > 12 for _, second in dates) else None


def _are_day_numbers(cells: set[str]) -> bool:
    """Spreadsheets count days from 1900, so recent dates are about 45,000, with the time as a fraction."""
    return any(not cell.isdecimal() for cell in cells) and all(
        re.fullmatch(r"[45]\d{4}([.,]\d+)?", cell) for cell in cells
    )
