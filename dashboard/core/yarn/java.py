"""Java's arithmetic and hashing, where Hadoop's results depend on them."""

from typing import Final

_SPLITTER: Final = 536_870_913.0  # 2**29 + 1


def f32(value: float) -> float:
    """Round to a 32-bit float by Veltkamp's split, which is exact in the normal range and compiles to C."""
    scaled = value * _SPLITTER
    rounded = scaled - (scaled - value)
    return rounded if rounded == rounded else value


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
