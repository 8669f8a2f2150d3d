"""The scenario document."""

from typing import Literal

from dashboard.scenario.base import Name, Record, Seconds
from dashboard.scenario.mesos import Mesos
from dashboard.scenario.yarn import Yarn

FORMAT_VERSION = 1


class Event(Record, kw_only=True):
    """`kill` names an app or a framework; the other kinds name a node, an agent or a YARN rack."""

    at: Seconds
    kind: Literal["unreachable", "return", "gone", "kill"]
    target: Name


class Assumption(Record, kw_only=True):
    """Something that was invented or inferred, not given. Shown wherever results are."""

    about: Literal["configuration", "cluster", "workload"]
    text: str


class Scenario(Record, kw_only=True):
    version: int = FORMAT_VERSION
    name: str = "Untitled"
    description: str = ""
    seed: int = 0
    yarn: Yarn | None = None
    mesos: Mesos | None = None
    events: tuple[Event, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
