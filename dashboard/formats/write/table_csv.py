"""A result table as CSV in which every name stays text."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def as_csv(table: DataFrame) -> bytes:
    """With a byte-order mark only where Excel needs one to read a name."""
    safe = table.rename(columns=_as_text)
    for name in safe.select_dtypes(exclude=["number", "bool"]):
        distinct = {value: _as_text(value) for value in safe[name].dropna().unique()}
        if any(value != text for value, text in distinct.items()):
            safe[name] = safe[name].astype(object).map(distinct)
    text = safe.to_csv(index=False, lineterminator="\r\n")
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _as_text(value: object) -> object:
    starts_formula = isinstance(value, str) and (
        value.startswith(_FORMULA_STARTS) or value.lstrip().startswith(_FORMULA_STARTS)
    )
    return f"'{value}" if starts_formula else value
