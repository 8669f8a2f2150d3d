"""Typed reading of properties. Matches the getters of Hadoop's `Configuration`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from dashboard.core.problems import ERROR, Problem
from dashboard.core.yarn.java import INT_MAX, LONG_MAX, parse_double, parse_float, parse_whole, trim

_HEXADECIMAL: Final = re.compile(r"-?0[xX][0-9a-fA-F]{1,16}")
_VARIABLE: Final = re.compile(r"\$\{([^}$ ]+)\}")
_SUBSTITUTIONS: Final = 20
_LONGEST_EXPANSION: Final = 100_000


class Properties:
    """A value that cannot be read adds an error to `problems` and gives the default, so that checking goes on."""

    def __init__(self, written: dict[str, str], problems: list[Problem]) -> None:
        # Hadoop's XML reader takes an empty value for no value.
        self.values = {
            key: _expanded(value, written) if "${" in value else value for key, value in written.items() if value
        }
        self.problems = problems
        self._refused: set[tuple[str, str]] = set()

    def refuse(self, code: str, path: str, key: str, message: str) -> None:
        if (key, message) not in self._refused:
            self._refused.add((key, message))
            self.problems.append(Problem(ERROR, path, message, key, code))

    @contextmanager
    def trial(self) -> Iterator[list[Problem]]:
        """Collect the problems of what is read meanwhile, apart from the others."""
        problems, refused = self.problems, self._refused
        self.problems, self._refused = [], set()
        try:
            yield self.problems
        finally:
            self.problems, self._refused = problems, refused

    def unreadable(self, key: str, path: str, wanted: str) -> None:
        self.refuse("UNREADABLE", path, key, f'{key} is "{self.values.get(key, "")[:80]}". Write {wanted}.')

    def flag(self, key: str, default: bool) -> bool:
        word = trim(self.values.get(key, "")).lower()
        return word == "true" or (default and word != "false")

    def integer(self, key: str, default: int, path: str = "", largest: int = INT_MAX) -> int:
        text = self.values.get(key)
        if text is None:
            return default
        text = trim(text)
        try:
            return parse_whole(str(int(text, 16)) if _HEXADECIMAL.fullmatch(text) else text, largest)
        except ValueError:
            self.unreadable(key, path, "a whole number" + (f" up to {INT_MAX:,}" if text.isdigit() else ""))
            return default

    def long(self, key: str, default: int, path: str = "") -> int:
        return self.integer(key, default, path, LONG_MAX)

    def number(self, key: str, default: float, path: str = "", double: bool = False) -> float:
        text = self.values.get(key)
        if text is None:
            return default
        try:
            return parse_double(text) if double else parse_float(text)
        except ValueError:
            self.unreadable(key, path, "a plain number, such as 0.5")
            return default

    def words(self, key: str) -> list[str]:
        """`getTrimmedStrings`, less the empty ones."""
        return [trim(word) for word in re.split("[,\n]", self.values.get(key, "")) if trim(word)]


def _expanded(value: str, written: dict[str, str]) -> str:
    for _ in range(_SUBSTITUTIONS):
        found = _VARIABLE.search(value)
        if found is None or not written.get(found.group(1)) or len(value) > _LONGEST_EXPANSION:
            break
        value = value[: found.start()] + written[found.group(1)] + value[found.end() :]
    return value
