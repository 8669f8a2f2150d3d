"""Hadoop's properties as the given files add up to them. Only those that bear on scheduling leave this module."""

from collections.abc import Iterable
from typing import NamedTuple

from dashboard.core.problems import WARNING, Problem
from dashboard.core.yarn.config.catalogue import locate
from dashboard.formats.keys import is_scheduling, is_secret
from dashboard.formats.variables import VARIABLE, expand
from dashboard.scenario.base import InputError
from dashboard.scenario.limits import MAX_BYTES
from dashboard.scenario.wording import quoted


class Setting(NamedTuple):
    key: str
    value: str | None  # None sets nothing, but may still be final.
    line: int = 0
    final: bool = False


class Settings:
    def __init__(self) -> None:
        self.raw: dict[str, str] = {}  # Every key, unexpanded, since any may serve as a variable.
        self.final: dict[str, str] = {}  # With the file that says so.
        self.warnings: list[Problem] = []

    def add(self, file: str, settings: Iterable[Setting]) -> tuple[list[str], list[str]]:
        """Matches Configuration.loadProperty. Returns the keys that are kept, and those that are not."""
        seen: dict[str, Setting] = {}
        kept: dict[str, bool] = {}
        for setting in settings:
            key, value = setting.key, setting.value
            if value is not None:
                kept[key] = is_scheduling(key) and not is_secret(key, value)
                if key not in self.final:
                    if key in seen and kept[key]:
                        self._warn_of_duplicate(file, seen[key], setting)
                    self.raw[key] = value
                    seen[key] = setting
                elif kept[key] and value != self.raw.get(key):
                    message = f"{key} is final in {self.final[key]}, so Hadoop ignores {quoted(value)} in {file}."
                    self._warn(key, message, "FINAL_KEY")
            if setting.final:
                self.final.setdefault(key, file)
        return [key for key in kept if kept[key]], [key for key in kept if not kept[key]]

    def resolved(self, earlier: dict[str, str]) -> dict[str, str]:
        """The scheduling properties, with variables filled from all the files and then from `earlier`."""
        known = earlier | self.raw
        properties, size = {}, 0
        for key, value in self.raw.items():
            if not is_scheduling(key) or is_secret(key, value):
                continue
            if "${" in value:
                value = expand(key, value, known)
                size += len(value)
                if size > MAX_BYTES // 10:
                    raise InputError(f"Variables expand to more than {MAX_BYTES // 10 >> 20} MB at {key}, the limit.")
                if unset := VARIABLE.search(value):
                    why = "looks secret and is not read" if unset[1] in known else "none of the files defines"
                    message = f"{key} uses {unset[0]}, which {why}. Add the file that has it, or write the value in."
                    self._warn(key, message, "UNSET_VARIABLE")
            properties[key] = value
        return properties

    def _warn_of_duplicate(self, file: str, first: Setting, last: Setting) -> None:
        lines = f", on lines {first.line} and {last.line}" if first.line != last.line else ""
        message = f"{last.key} is set twice in {file}{lines} (a duplicate). Hadoop takes the last, {quoted(last.value)}"
        self._warn(
            last.key, message + ("." if first.value == last.value else f", not {quoted(first.value)}."), "DUPLICATE_KEY"
        )

    def _warn(self, key: str, message: str, code: str) -> None:
        place = locate(key)
        self.warnings.append(Problem(WARNING, place.queue if place else "", message, key, code))
