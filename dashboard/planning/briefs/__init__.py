"""Results in words and tables. The pages, the commands and the report all show the same brief."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dashboard.core.yarn.config.catalogue import locate
from dashboard.planning.basis import Basis
from dashboard.planning.differences import Difference

Tone = Literal["neutral", "info", "good", "warn", "bad"]


class Cell(NamedTuple):
    text: str
    note: str = ""
    tone: Tone = "neutral"

    def __str__(self) -> str:
        return f"{self.text} ({self.note})" if self.note else self.text


class Table(NamedTuple):
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    left: int = 1  # So many columns hold names. The rest hold figures.
    caption: str = ""


class Stat(NamedTuple):
    label: str
    value: str
    note: str = ""
    tone: Tone = "neutral"


class Brief(NamedTuple):
    basis: Basis
    question: str
    answer: str  # One sentence.
    detail: str = ""
    tone: Tone = "info"
    stats: Sequence[Stat] = ()
    tables: Sequence[Table] = ()
    differences: Sequence[Difference] = ()
    patch: str = ""


def sentences(*parts: str | bool | None) -> str:
    return " ".join(part for part in parts if isinstance(part, str) and part)


def possessive(name: str) -> str:
    return name + ("’" if name.endswith("s") else "’s")


def from_and_to(difference: Difference) -> tuple[str, str]:
    missing = "default" if locate(difference.key) else "none"
    return difference.old or missing, difference.new or missing


def changes_table(brief: Brief) -> Table:
    rows = [(brief.basis.name(each.subject), each.label, *from_and_to(each)) for each in brief.differences]
    return Table("Settings that change", ("Where", "Setting", "From", "To"), rows, left=4)
