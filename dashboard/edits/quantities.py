"""Numbers as people type them (64 GiB, 5 min, 1,000), and written back so that they read the same."""

import math
import re
from decimal import Decimal

from dashboard.scenario.base import InputError

MEGABYTE_RESOURCES = frozenset({"memory", "memory-mb", "mem", "disk"})
_NUMBER = r"[-+]?(?:\d{1,3}(?:,\d{3})+(?:\.\d*)?|\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_MEBIBYTES = {"P": 2**30, "T": 2**20, "G": 2**10, "M": 1, "K": 2**-10}
_SECONDS = {
    86_400: ("d", "day", "days"),
    3_600: ("h", "hr", "hrs", "hour", "hours"),
    60: ("min", "m", "mins", "minute", "minutes"),
    1: ("s", "sec", "secs", "second", "seconds"),
    0.001: ("ms",),
}
_SECONDS_IN = {spelling: seconds for seconds, spellings in _SECONDS.items() for spelling in spellings}


def read_number(text: str, *, whole: bool = False) -> float:
    text = text.strip()
    if not re.fullmatch(_NUMBER, text, re.IGNORECASE) or text.startswith("0,"):
        raise InputError(f"“{text}” is not a number. Type one such as {'12' if whole else '2.5'}.")
    return _checked(float(text.replace(",", "")), text, whole)


def read_amount(text: str, resource: str, *, whole: bool = False) -> float:
    """An amount of a resource. Sizes come back in MiB, and GB means GiB, as it does to both schedulers."""
    if resource not in MEGABYTE_RESOURCES:
        amount = read_number(text, whole=whole)
    elif found := re.fullmatch(rf"\s*({_NUMBER})\s*(?:([KMGTP])i?B?)?\s*", text, re.IGNORECASE):
        amount = read_number(found[1]) * _MEBIBYTES[(found[2] or "M").upper()]
        amount = _checked(round(amount, 0) if whole and found[2] else amount, text, whole)
    else:
        raise InputError(f"“{text.strip()}” is not a size. Type one such as 64 GiB or 512 MiB.")
    if amount < 0:
        raise InputError(f"“{text.strip()}” is below zero. Type 0 or more.")
    return amount


def read_seconds(text: str) -> float:
    """A length of time: 90, 5 min, 1 h 30 min, or 1:30:00."""
    text = text.strip().lower()
    if re.fullmatch(r"\d{1,9}:[0-5]\d:[0-5]\d", text):
        return sum(int(part) * seconds for part, seconds in zip(text.split(":"), (3_600, 60, 1), strict=True))
    if re.fullmatch(_NUMBER, text):
        return read_number(text)
    term = rf"({_NUMBER})\s*([a-z]+)\s*"
    terms = re.findall(term, text)
    if not terms or re.sub(term, "", text) or any(unit not in _SECONDS_IN for _, unit in terms):
        raise InputError(f"“{text}” is not a length of time. Type one such as 90 s, 5 min or 1 h 30 min.")
    return _checked(round(sum(read_number(number) * _SECONDS_IN[unit] for number, unit in terms), 9), text, False)


def plain(number: float) -> str:
    """Every digit, with no exponent and no needless .0."""
    return f"{Decimal(repr(number)).normalize():f}"


def write_amount(amount: float, resource: str) -> str:
    """The largest unit that loses nothing."""
    if resource not in MEGABYTE_RESOURCES or not amount:
        return plain(amount)
    unit = next((unit for unit in "TG" if amount >= _MEBIBYTES[unit] and amount * 4 % _MEBIBYTES[unit] == 0), "M")
    return f"{plain(amount / _MEBIBYTES[unit])} {unit}iB"


def write_seconds(seconds: float) -> str:
    if seconds < 60 or seconds % 1:
        return f"{plain(seconds)} s"
    parts, left = [], int(seconds)
    for size in (86_400, 3_600, 60, 1):
        whole, left = divmod(left, size)
        if whole:
            parts.append(f"{whole} {_SECONDS[size][0]}")
    return " ".join(parts)


def _checked(number: float, text: str, whole: bool) -> float:
    if not math.isfinite(number) or abs(number) > 2**53:
        raise InputError(f"“{text}” is too large. Type a smaller number.")
    if whole and number % 1:
        raise InputError(f"“{text}” is not a whole number. Round it up or down.")
    return number if number % 1 else int(number)
