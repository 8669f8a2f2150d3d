"""The scenario document."""

from typing import Literal

from dashboard.scenario.base import Name, Record, Seconds
from dashboard.scenario.mesos import Mesos
from dashboard.scenario.yarn import Yarn

FORMAT_VERSION = 1


class Event(Record, frozen=True, kw_only=True):
    """Something that happens to a cluster.

    `unreachable`, `return` and `gone` name a node, an agent or a YARN rack; `kill` names an app or a framework.
    The rest are Mesos's alone: `revoke` and `restore` name an agent, and withdraw or bring back its revocable
    resources; `suppress`, `revive` and `reconcile` name the framework that makes that call.
    """

    at: Seconds
    kind: Literal["unreachable", "return", "gone", "kill", "revoke", "restore", "suppress", "revive", "reconcile"]
    target: Name


class Assumption(Record, frozen=True, kw_only=True):
    """Something that was invented or inferred, not given. Shown wherever results are."""

    about: Literal["configuration", "cluster", "workload"]
    text: str
    system: Literal["yarn", "mesos"] = "yarn"


class Scenario(Record, frozen=True, kw_only=True):
    version: int = FORMAT_VERSION
    name: str = "Untitled"
    description: str = ""
    seed: int = 0
    yarn: Yarn | None = None
    mesos: Mesos | None = None
    events: tuple[Event, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
