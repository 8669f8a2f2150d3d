"""What an answer is made of. `queuescope why --json` prints these as they are."""

from typing import Literal, NamedTuple

from msgspec import Struct

from dashboard.core.reasons import REASONS
from dashboard.edits.changes import Change

Verdict = Literal["passes", "binds", "also binds"]
REASON_NAMED = {reason.code: reason for reason in REASONS}


class Setting(Struct, frozen=True):
    key: str  # A property, a flag or a field of the scenario.
    value: str
    is_default: bool = False


class Stage(Struct, frozen=True):
    """One rule of the funnel. Amounts are of the explanation's resource."""

    rule: str
    code: str  # Of the reason that it gives; empty if it only narrows the choice.
    verdict: Verdict
    nodes: int  # That survive this rule and all before it.
    left: float  # The same, as an amount.
    alone: float  # What this rule would leave, were it the only one; `left`, if it limits no amount.
    arithmetic: str
    settings: tuple[Setting, ...] = ()


class Funnel(Struct, frozen=True):
    resource: str
    needs: float
    stages: list[Stage]


class Phrase(Struct, frozen=True):
    text: str  # Word for word.
    where: str


class Explanation(Struct, frozen=True):
    system: str
    app: str
    queue: str
    user: str
    seconds: float
    request: (
        int | None
    )  # Its position in the app's requests, -1 for the master or the whole app; None if nothing waits.
    containers: int
    reason: str  # Empty if nothing holds the app up at that time.
    refused: bool
    sentence: str
    funnel: Funnel | None = None
    phrase: Phrase | None = None


class Difference(Struct, frozen=True):
    key: str
    old: str | None
    new: str | None


class Fix(Struct, frozen=True):
    """Changes that were run to the end, and what came of them."""

    title: str
    lifts: list[str]  # The codes of the rules that stood in the way, in the order that they came to light.
    differences: list[Difference]
    gains: list[str]
    costs: list[str]  # Empty if it costs nobody anything.
    deploy: list[str]
    changes: list[Change]


class Lever(NamedTuple):
    """One way to move a rule, by just as much as the rule's arithmetic calls for."""

    name: str  # The same each time that it is pulled further.
    title: str
    changes: list[Change]
