"""Java's arithmetic, parsing and hashing, where Hadoop's results depend on them."""

import math
import re
from functools import lru_cache
from typing import Final

INT_MAX: Final = 2**31 - 1
LONG_MAX: Final = 2**63 - 1

_SPLITTER: Final = 536_870_913.0  # 2**29 + 1
_FLOAT_MAX: Final = 3.4028235677973366e38
_BLANKS: Final = "".join([chr(code) for code in range(33)])
_WHOLE: Final = re.compile(r"[+-]?\d{1,100}")
_DECIMAL: Final = re.compile(
    r"([+-]?(?:NaN|Infinity))|([+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)[fFdD]?"
)


def f32(value: float) -> float:
    """Round to a 32-bit float by Veltkamp's split, which is exact in the normal range and compiles to C."""
    scaled = value * _SPLITTER
    rounded = scaled - (scaled - value)
    return rounded if rounded == rounded else value


def divide(above: float, below: float) -> float:
    """Floating-point division, which gives an infinity or NaN in place of an error."""
    if below != 0.0:
        return above / below
    return math.nan if above == 0.0 or above != above else math.copysign(math.inf, above)


def to_long(value: float) -> int:
    """A cast to `long`: it truncates, saturates, and makes 0 of NaN."""
    if -9.2e18 < value < 9.2e18:
        return int(value)
    return 0 if value != value else LONG_MAX if value > 0 else -LONG_MAX - 1


def to_int(value: float) -> int:
    return max(-INT_MAX - 1, min(INT_MAX, to_long(value)))


def trim(text: str) -> str:
    """`String.trim`, which leaves no-break and other wide spaces in place."""
    return text.strip(_BLANKS)


def split(text: str, separator: str) -> list[str]:
    """`String.split`, which drops empty parts at the end."""
    parts = text.split(separator)
    while text and parts and not parts[-1]:
        parts.pop()
    return parts


def parse_whole(text: str, largest: int = INT_MAX) -> int:
    """`Integer.parseInt`, or `Long.parseLong` given `LONG_MAX`. Raises `ValueError`."""
    if _WHOLE.fullmatch(text) is None or not -largest - 1 <= int(text) <= largest:
        raise ValueError(text)
    return int(text)


def parse_double(text: str) -> float:
    """`Double.parseDouble`, which takes a trailing f or d. Raises `ValueError`."""
    found = _DECIMAL.fullmatch(trim(text))
    if found is None:
        raise ValueError(text)
    return float(found.group(1) or found.group(2))


def parse_float(text: str) -> float:
    value = parse_double(text)
    return math.copysign(math.inf, value) if abs(value) >= _FLOAT_MAX else f32(value)


@lru_cache(maxsize=2**16)
def string_hash(text: str) -> int:
    """`String.hashCode`, as an unsigned number."""
    units = text.encode("utf-16-be", "surrogatepass")
    code = 0
    for position in range(0, len(units), 2):
        code = (code * 31 + (units[position] << 8) + units[position + 1]) & 0xFFFFFFFF
    return code


def hash_order(keys: list[str]) -> list[str]:
    """The order in which a new `HashMap` yields keys that were put in this order."""
    buckets = 16
    while len(keys) * 4 > buckets * 3:
        buckets *= 2
    return sorted(keys, key=lambda key: bucket_of(string_hash(key), buckets))


def bucket_of(code: int, buckets: int) -> int:
    return (code ^ (code >> 16)) & (buckets - 1)
