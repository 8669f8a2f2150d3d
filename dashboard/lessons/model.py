"""The lesson file. docs/teaching.md describes each field."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from dashboard.scenario.base import Name, Positive, Record
from dashboard.scenario.model import Scenario

LESSON_VERSION = 1

Line = Annotated[str, Meta(min_length=1, max_length=200)]
Text = Annotated[str, Meta(min_length=1, max_length=2_000)]
ChartName = Literal[
    "allocation",
    "standing",
    "icicle",
    "nodes",
    "reasons",
    "reasons-by-queue",
    "reasons-over-time",
    "dominant",
    "sight",
    "states",
]
MESOS_CHARTS = ("dominant", "sight", "states")


class Question(Record, frozen=True, kw_only=True):
    text: Text
    choices: tuple[Line, ...]
    answer: Positive  # Counted from 1.
    because: Text


class Control(Record, frozen=True, kw_only=True):
    """One thing that the learner may change: a `property`, a `field`, or a `framework`'s `capability`."""

    name: Name
    label: Line
    help: str = ""
    property: str = ""
    field: tuple[Name, ...] = ()  # The way to it. A row of a list is given by its name, or its position from 0.
    framework: str = ""
    capability: str = ""
    choices: dict[str, Line] = msgspec.field(default_factory=dict)  # Each value with its label.
    range: tuple[float, ...] = ()  # The least, the most and the step.
    unit: str = ""


class Check(Record, frozen=True, kw_only=True):
    """Bounds on one measure of an `app` or a `queue`, at one second of the run."""

    text: Line
    at: Annotated[float, Meta(ge=0, le=86_400)]
    app: str = ""
    queue: str = ""
    measure: Name
    at_least: float | None = None
    at_most: float | None = None


class Goal(Record, frozen=True, kw_only=True):
    text: Text
    checks: tuple[Check, ...]


class Solution(Record, frozen=True, kw_only=True):
    set: dict[str, str]  # By the controls' names.
    text: Text


class Lesson(Record, frozen=True, kw_only=True):
    version: int = LESSON_VERSION
    title: Line
    summary: str = ""
    story: Text
    question: Question
    controls: tuple[Control, ...]
    goal: Goal
    hints: tuple[Text, ...]
    solution: Solution
    charts: tuple[ChartName, ...] = ("allocation", "reasons")
    resource: str = ""  # The one that the charts open on.
    start: Scenario

    @property
    def system(self) -> Literal["yarn", "mesos"]:
        return "yarn" if self.start.yarn else "mesos"
