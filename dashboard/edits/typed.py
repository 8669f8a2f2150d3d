"""Any field of any record, to and from the text that a person types. The field's type decides how it is read."""

import re
from functools import cache
from typing import Any, Literal, NamedTuple

from msgspec import NODEFAULT, inspect

from dashboard.core.mesos.flags import read_minimums
from dashboard.edits.quantities import plain, read_amount, read_number, read_seconds, write_amount, write_seconds
from dashboard.edits.records import Place, change_record, value_at
from dashboard.scenario.base import MAX_SECONDS, InputError
from dashboard.scenario.model import Scenario

Form = Literal[
    "switch", "choice", "text", "whole", "number", "time", "size", "resources", "pairs", "minimums", "records"
]
EMPTY = '""'  # The empty text, in a field where blank means unset.
# Where the type does not say enough.
_FORMS: dict[str, Form] = {
    "duration": "time",
    "lifetime": "time",
    "refuse_seconds": "time",
    "disk": "size",
    "mounts": "size",
    "min_allocatable_resources": "minimums",
}


class Shape(NamedTuple):
    form: Form
    many: bool  # A list, typed with commas.
    default: Any  # NODEFAULT if the field is required.
    choices: tuple[str, ...]


@cache
def shapes_of(kind: type) -> dict[str, Shape]:
    struct = inspect.type_info(kind)
    assert isinstance(struct, inspect.StructType)
    return {field.name: _shape(field) for field in struct.fields}


def set_field(scenario: Scenario, place: Place, field: str, text: str) -> Scenario:
    """Set a field from typed text. Blank returns it to its default."""
    shapes = shapes_of(value_at(scenario, place).__class__)
    return change_record(scenario, place, {field: _read(shapes[field], text.strip()) if field in shapes else text})


def set_switch(scenario: Scenario, place: Place, field: str, on: bool) -> Scenario:
    return change_record(scenario, place, {field: on})


def set_resource(scenario: Scenario, place: Place, field: str, resource: str, text: str) -> Scenario:
    """Set one resource of a field such as `resources` or `master`. Blank removes it."""
    amounts = dict(value_at(scenario, (*place, field)) or {})
    if text.strip():
        amounts[resource] = read_amount(text, resource, whole=place[0] == "yarn")
    else:
        amounts.pop(resource, None)
    unset = shapes_of(value_at(scenario, place).__class__)[field].default is None
    return change_record(scenario, place, {field: None if unset and not amounts else amounts})


def add_resources(scenario: Scenario, place: Place, field: str, text: str) -> Scenario:
    """Set resources that are typed with their names: fpga=2, disk=1 TiB."""
    for resource, amount in _read_pairs(text).items():
        scenario = set_resource(scenario, place, field, resource, amount)
    return scenario


def field_text(record: Any, field: str) -> str:
    """A field as `set_field` would read it back."""
    value, shape = getattr(record, field), shapes_of(record.__class__)[field]
    if value is None:
        return ""
    if value == "" and shape.default is None:
        return EMPTY
    if shape.form == "minimums":
        return "|".join(";".join(f"{name}:{plain(amount)}" for name, amount in each.items()) for each in value) or "|"
    if shape.form == "pairs":
        return ", ".join(f"{name}={each}" for name, each in value.items())
    return ", ".join(_write(shape.form, each) for each in (value if shape.many else [value]))


def read_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _shape(field: inspect.Field) -> Shape:
    kind = field.type.types[0] if isinstance(field.type, inspect.UnionType) else field.type
    item = kind.item_type if isinstance(kind, inspect.VarTupleType) else kind
    default = field.default if field.default_factory is NODEFAULT else field.default_factory()
    choices = tuple(map(str, item.values)) if isinstance(item, inspect.LiteralType) else ()
    return Shape(_FORMS.get(field.name) or _form(item), item is not kind, default, choices)


def _form(kind: inspect.Type) -> Form:
    if isinstance(kind, inspect.DictType):
        return "pairs" if isinstance(kind.value_type, inspect.StrType) else "resources"
    if isinstance(kind, inspect.FloatType):
        return "time" if kind.le == MAX_SECONDS else "number"
    forms: dict[type, Form] = {
        inspect.BoolType: "switch",
        inspect.LiteralType: "choice",
        inspect.IntType: "whole",
        inspect.StructType: "records",
    }
    return forms.get(type(kind), "text")


def _read(shape: Shape, text: str) -> object:
    if not text and shape.default is NODEFAULT:
        raise InputError("This cannot be blank. Type a value.")
    if not text:
        return shape.default
    if text == EMPTY:
        return ""
    if shape.form == "minimums":
        return read_minimums("min_allocatable_resources", text)
    if shape.form == "pairs":
        return _read_pairs(text)
    return [_read_one(shape.form, item) for item in read_list(text)] if shape.many else _read_one(shape.form, text)


def _read_one(form: Form, text: str) -> object:
    if form in ("whole", "number"):
        return read_number(text, whole=form == "whole")
    return read_seconds(text) if form == "time" else read_amount(text, "disk") if form == "size" else text


def _write(form: Form, value: Any) -> str:
    if form in ("whole", "number"):
        return plain(value)
    return write_seconds(value) if form == "time" else write_amount(value, "disk") if form == "size" else str(value)


def _read_pairs(text: str) -> dict[str, str]:
    pairs = [re.fullmatch(r"([^=\s]+)\s*=\s*(.*)", item) for item in read_list(text)]
    if not all(pairs):
        raise InputError(f"“{text}” is not a list of pairs. Type name=value, with commas between them.")
    return {pair[1]: pair[2] for pair in pairs if pair}
