"""Hadoop's syntax for a placement constraint: `PlacementConstraintParser.parseExpression`."""

import re
from typing import Final

from dashboard.core.yarn.constraints.rules import Attribute, Cardinality, Conjunction, Constraint
from dashboard.core.yarn.constraints.tags import ALL, NOT_SELF, SELF
from dashboard.core.yarn.java import INT_MAX, hash_order, parse_whole
from dashboard.scenario.base import InputError

_DEEPEST: Final = 50
_CONJUNCTION: Final = re.compile(r"(and|AND|or|OR)\s*\((.*)\)")
_ATTRIBUTE: Final = re.compile(r"([^!=,]+)(!?=)([^!=]+)")
_FORMS: Final = "in,node,TAG or notin,rack,TAG or cardinality,node,TAG,MIN,MAX or NAME=VALUE or and(A:B) or or(A:B)"


def parse(text: str) -> Constraint:
    """Raises `InputError`."""
    return _parse(text.strip(), 0)


def _parse(text: str, depth: int) -> Constraint:
    if depth > _DEEPEST:
        raise InputError(f"A constraint may be nested {_DEEPEST} deep at most.")
    words = [word.strip() for word in text.split(",") if word]
    keyword = words[0].lower() if words else ""
    if keyword in ("in", "notin") and len(words) > 2:
        lowest, highest = (1, INT_MAX) if keyword == "in" else (0, 0)
        return Cardinality(_is_rack(words[1]), _targets(words[2:]), lowest, highest)
    if keyword == "cardinality" and len(words) > 4:
        return Cardinality(_is_rack(words[1]), _targets(words[2:-2]), _bound(words[-2]), _bound(words[-1]))
    if found := _CONJUNCTION.fullmatch(text):
        parts = [_parse(part, depth + 1) for part in _split(found.group(2))]
        return Conjunction(parts, found.group(1).lower() == "and")
    if found := _ATTRIBUTE.fullmatch(text):
        # Of several values, Hadoop looks only at the one that its set yields first.
        values = hash_order(sorted({value.strip() for value in found.group(3).split(",") if value}))
        if values:
            return Attribute(found.group(1), values[0], found.group(2) == "=")
    raise InputError(f"“{text[:80]}” is not a placement constraint. Write {_FORMS}.")


def _split(text: str) -> list[str]:
    """At the colons outside brackets."""
    parts, depth, start = [], 0, 0
    for position, character in enumerate(text):
        depth += int(character == "(") - int(character == ")")
        if character == ":" and depth == 0:
            parts.append(text[start:position].strip())
            start = position + 1
    return [*parts, text[start:].strip()]


def _is_rack(scope: str) -> bool:
    if scope.lower() not in ("node", "rack"):
        raise InputError(f"A constraint's scope is node or rack, not “{scope[:80]}”.")
    return scope.lower() == "rack"


def _targets(words: list[str]) -> list[tuple[str, str]]:
    targets = []
    for word in words:
        namespace, slash, tag = word.rpartition("/")
        if slash and namespace not in (SELF, NOT_SELF, ALL):
            raise InputError(f"A tag's namespace is {SELF}, {NOT_SELF} or {ALL}, not “{namespace[:80]}”.")
        targets.append((namespace or SELF, tag))
    return targets


def _bound(word: str) -> int:
    try:
        return parse_whole(word)
    except ValueError:
        raise InputError(f"A cardinality ends with two whole numbers, and “{word[:80]}” is not one.") from None
