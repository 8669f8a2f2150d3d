"""A queue's capacity: a value and a type for each resource. Matches `QueueCapacityVector` and its parser."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum
from typing import Final, NamedTuple

from dashboard.core.yarn.config.units import BUILT_IN, MEMORY, UNITS, convert
from dashboard.core.yarn.java import f32, parse_float, split, to_long

_BRACKETED: Final = re.compile(r"\[[\w.,\-%/=]+\]", re.ASCII)
_UNIFORM: Final = re.compile(r"([0-9.]+)(w?)(?:[\r\n].*)?", re.DOTALL)
_DIGITS: Final = re.compile(r"[0-9.]")


class CapacityType(Enum):
    """`ResourceUnitCapacityType`. Each value is the postfix that marks the type."""

    PERCENTAGE = "%"
    ABSOLUTE = ""
    WEIGHT = "w"


class Entry(NamedTuple):
    """`QueueCapacityVectorEntry`."""

    name: str
    value: float
    type: CapacityType

    @property
    def with_postfix(self) -> str:
        return number_text(self.value) + self.type.value


class QueueCapacityVector:
    """Iterate for its entries, index it by resource, and assign `vector["vcores"] = 2, CapacityType.WEIGHT`."""

    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}

    @staticmethod
    def of(value: float, capacity_type: CapacityType, resources: Sequence[str] = BUILT_IN) -> QueueCapacityVector:
        """The same value and type for every resource."""
        vector = QueueCapacityVector()
        for name in resources:
            vector[name] = value, capacity_type
        return vector

    @staticmethod
    def zero(resources: Sequence[str] = BUILT_IN) -> QueueCapacityVector:
        """`newInstance`: an absolute 0 of every resource."""
        return QueueCapacityVector.of(0.0, CapacityType.ABSOLUTE, resources)

    @staticmethod
    def parse(text: str, resources: Sequence[str] = BUILT_IN) -> QueueCapacityVector:
        """Read `50`, `3w` or `[memory=4Gi,vcores=50%]`, as `QueueCapacityConfigParser` does.

        Text in neither form gives an empty vector. A malformed number raises `ValueError`.
        """
        text = text.replace(" ", "")
        if is_vector_text(text):
            vector = QueueCapacityVector.zero(resources)
            for pair in text.removesuffix("\n")[1:-1].split(","):
                sides = split(pair, "=")
                if len(sides) > 1:
                    vector._read_amount(sides[0], sides[1])
            return vector
        uniform = _UNIFORM.fullmatch(text)
        if uniform is None:
            return QueueCapacityVector()
        capacity_type = CapacityType.WEIGHT if uniform.group(2) else CapacityType.PERCENTAGE
        return QueueCapacityVector.of(parse_float(uniform.group(1)), capacity_type, resources)

    def _read_amount(self, name: str, text: str) -> None:
        suffix = _DIGITS.sub("", text)
        if not text.endswith(suffix):
            return
        value = parse_float(text[: len(text) - len(suffix)])
        if suffix and suffix in UNITS:
            value = f32(float(convert(to_long(value), suffix, "Mi")))
        self[name] = value, CapacityType(suffix if suffix in ("%", "w") else "")

    def __setitem__(self, name: str, amount: tuple[float, CapacityType]) -> None:
        name = _canonical(name)
        self._entries[name] = Entry(name, float(amount[0]), amount[1])

    def __getitem__(self, name: str) -> Entry:
        return self._entries[_canonical(name)]

    def __contains__(self, name: str) -> bool:
        return _canonical(name) in self._entries

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, QueueCapacityVector) and self._entries == other._entries

    def __str__(self) -> str:
        """Hadoop's `toString`, for logs. Write a property with `to_property`."""
        return "[" + ",".join([f"{entry.name}={entry.value}{entry.type.value}" for entry in self]) + "]"

    def __repr__(self) -> str:
        return f"QueueCapacityVector({self})"

    @property
    def memory(self) -> float:
        return self._entries[MEMORY].value

    @property
    def resource_names(self) -> set[str]:
        return set(self._entries)

    @property
    def defined_types(self) -> set[CapacityType]:
        return {entry.type for entry in self._entries.values()}

    @property
    def is_mixed(self) -> bool:
        return len(self.defined_types) > 1

    def names_of_type(self, capacity_type: CapacityType) -> set[str]:
        return {entry.name for entry in self if entry.type is capacity_type}

    def is_of_type(self, name: str, capacity_type: CapacityType) -> bool:
        return name in self and self[name].type is capacity_type

    def to_property(self) -> str:
        """The shortest text that both of Hadoop's parsers read as this vector."""
        entries = list(self)
        if entries and len({entry.with_postfix for entry in entries}) == 1:
            if entries[0].type is CapacityType.PERCENTAGE:
                return number_text(entries[0].value)
            if entries[0].type is CapacityType.WEIGHT:
                return entries[0].with_postfix
        pairs = [f"{'memory' if entry.name == MEMORY else entry.name}={entry.with_postfix}" for entry in entries]
        return "[" + ",".join(pairs) + "]" if pairs else ""


def is_vector_text(text: str) -> bool:
    """`isCapacityVectorFormat`, without the backtracking of its pattern."""
    text = text.replace(" ", "").removesuffix("\n")
    if _BRACKETED.fullmatch(text) is None:
        return False
    parts = text[1:-1].split("=")
    return len(parts) > 1 and all(parts) and all(len(part) > 1 for part in parts[1:-1])


def number_text(value: float) -> str:
    """The fewest digits that read back as the same 32-bit float, with no exponent: Hadoop takes none."""
    if abs(value) < 1e18 and value == int(value):
        return str(int(value))
    for digits in range(1, 10):
        text = f"{value:.{digits}g}"
        if f32(float(text)) == f32(value):
            return format(Decimal(text), "f")
    return str(value)


def _canonical(name: str) -> str:
    return MEMORY if name == "memory" else name
