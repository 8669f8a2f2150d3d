"""msgspec's validation errors, said in the document's own terms: the place, the value and the fix."""

import re
from typing import Any

import msgspec
from msgspec import inspect

from dashboard.scenario.wording import listed, quoted, suggestion

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of fields",
    "null": "nothing",
}
_BOUNDS = {">=": "of at least", "<=": "of at most", ">": "above", "<": "below"}


def explain(error: msgspec.ValidationError, data: object, shape: type) -> str:
    complaint, _, path = str(error).partition(" - at ")
    place, value, kind = _follow(path, data, inspect.type_info(shape))
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", complaint, re.DOTALL):
        fields = [field.encode_name for field in kind.fields] if isinstance(kind, inspect.StructType) else []
        fix = suggestion(unknown[1], fields) or f" The fields here are {listed(fields, len(fields))}."
        return f"{place} has an unknown field {quoted(unknown[1])}.{fix}"
    if missing := re.fullmatch(r"Object missing required field `(.*)`", complaint):
        return f"{place} needs the field {quoted(missing[1])}."
    if isinstance(kind, inspect.LiteralType):
        choices = [str(choice) for choice in kind.values]
        return f"{place} is {_shown(value)}, but must be one of {', '.join(choices)}.{suggestion(str(value), choices)}"
    if "`key`" in path:
        return f"{place} has a key that is not text. Put it in quotes."
    if expected := re.match(r"Expected `([a-z |]+)`(?: (of length )?([<>]=?) (\S+))?", complaint):
        wanted = " or ".join(_KINDS.get(name, name) for name in expected[1].split(" | ") if name != "null")
        if expected[3]:
            wanted += f" {_BOUNDS[expected[3]]} {float(expected[4]):,.0f}{' characters' if expected[2] else ''}"
        return f"{place} is {_shown(value)}, but must be {wanted.replace('1 characters', 'one character')}."
    return f"{place} is {_shown(value)}: {complaint}."


def _follow(path: str, value: Any, kind: inspect.Type) -> tuple[str, Any, inspect.Type]:
    """Walk msgspec's path through the data and its type. A row is called by its name where it has one."""
    place = ""
    for field, position in re.findall(r"\.([^.\[`]+)|\[(\d+|\.\.\.)\]", path):
        kind = _required(kind)
        if field and isinstance(kind, inspect.StructType):
            kind = next(each.type for each in kind.fields if each.encode_name == field)
            place, value = f"{place}.{field}", value[field]
        elif isinstance(kind, inspect.DictType):
            key = next((key for key, item in value.items() if not _fits(item, kind.value_type)), next(iter(value)))
            place, value, kind = f"{place}.{key}", value[key], kind.value_type
        elif isinstance(kind, inspect.CollectionType):
            value, kind = value[int(position)], kind.item_type
            name = value.get("name") if isinstance(value, dict) else None
            place += f"[{quoted(name) if name and isinstance(name, str) else position}]"
    return place.removeprefix(".") or "The document", value, _required(kind)


def _required(kind: inspect.Type) -> inspect.Type:
    return kind.types[0] if isinstance(kind, inspect.UnionType) and kind.includes_none else kind


def _fits(value: object, kind: inspect.Type) -> bool:
    """msgspec does not say which entry of a mapping failed, so each is tried again."""
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        try:
            number: float = msgspec.convert(value, int if isinstance(kind, inspect.IntType) else float, strict=False)
        except msgspec.ValidationError:
            return False
        return (kind.ge is None or number >= kind.ge) and (kind.le is None or number <= kind.le)
    if isinstance(kind, inspect.StrType):
        return isinstance(value, str)
    if isinstance(kind, inspect.CollectionType):
        return isinstance(value, list | tuple) and all(_fits(item, kind.item_type) for item in value)
    return isinstance(value, dict) == isinstance(kind, inspect.DictType | inspect.StructType) and value is not None


def _shown(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return _KINDS["object" if isinstance(value, dict) else "array"]
    return "empty" if value in (None, "") else quoted(value)
