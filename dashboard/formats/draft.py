"""What the readers have gathered so far. `assemble` makes a scenario of it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from dashboard.formats.hosts import Host, UniqueNames
from dashboard.formats.jobs import Job
from dashboard.formats.keys import PREFIX, ROOT_QUEUES
from dashboard.formats.settings import Setting, Settings
from dashboard.scenario.mesos import AgentGroup, FlagValue, Framework
from dashboard.scenario.model import Assumption
from dashboard.scenario.wording import counted, listed
from dashboard.scenario.yarn import App, HadoopVersion, Reported, Resources

About = Literal["configuration", "cluster", "workload"]


@dataclass
class Notes:
    """What an import tells its user."""

    read: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


@dataclass
class MesosDraft:
    region: str | None = None
    flags: dict[str, FlagValue] = field(default_factory=dict)
    roles: dict[str, dict[str, object]] = field(default_factory=dict)  # The fields that files gave.
    agents: dict[str, AgentGroup] = field(default_factory=dict)  # One agent each, by id.
    frameworks: dict[str, Framework] = field(default_factory=dict)  # By id.
    seen: bool = False


@dataclass
class Draft:
    notes: Notes
    file: str = ""  # The one being read.
    name: str | None = None
    assumptions: list[Assumption] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)
    xml: str | None = None
    fallback: dict[str, str] = field(default_factory=dict)  # A tree for when no file gives one.
    fallback_reason: str = ""
    hadoop: HadoopVersion | None = None
    reported: list[Reported] = field(default_factory=list)
    totals: dict[str, Resources] = field(default_factory=dict)  # Of each partition, for when no file lists nodes.
    hosts: dict[str, Host] = field(default_factory=dict)
    counted_nodes: list[Host] = field(default_factory=list)  # For when no file lists nodes.
    exclusive: dict[str, bool] = field(default_factory=dict)
    jobs: dict[str, Job] = field(default_factory=dict)  # History, whose containers must be inferred. By id.
    apps: list[App] = field(default_factory=list)
    app_names: UniqueNames = field(default_factory=UniqueNames)
    mesos: MesosDraft = field(default_factory=MesosDraft)

    def say(self, text: str) -> None:
        self.notes.read.append(f"{self.file}: {text}")

    def leave_out(self, text: str) -> None:
        self.notes.left_out.append(f"{self.file}: {text}" if self.file else text)

    def assume(self, about: About, text: str, system: Literal["yarn", "mesos"] = "yarn") -> None:
        if (assumption := Assumption(about=about, text=text, system=system)) not in self.assumptions:
            self.assumptions.append(assumption)

    def configure(self, kind: str, settings: Iterable[Setting], text_is_kept: bool = False) -> list[str]:
        """Take in one file's properties, and return the keys of those that bear on scheduling."""
        kept, others = self.settings.add(self.file, settings)
        queues = sum(self.settings.raw.get(key, "").count(",") + 1 for key in kept if is_queue_list(key))
        tree = f" and {counted(queues, 'queue')}" if queues else ""
        self.say(f"{kind}, with {counted(len(kept), 'scheduling property', 'scheduling properties')}{tree}.")
        if others:
            # The start of names only, and only tidy ones: a stray line may be a secret's second half.
            stems = dict.fromkeys(found[0] + "*" for key in others if (found := re.match(r"([a-z-]{2,30}\.){2}", key)))
            which = f" ({listed(stems, 4)})" if stems else ""
            still = " The exported file keeps all but secrets." if text_is_kept else ""
            self.leave_out(
                f"{counted(len(others), 'property', 'properties')} with no bearing on scheduling{which}.{still}"
            )
        return kept

    def lay_over_stock(self, service: str) -> None:
        """A managed service applies its properties to a capacity-scheduler.xml of its own, which we do not have."""
        default = PREFIX + "root.default.capacity"
        self.fallback = {ROOT_QUEUES: "default", default: "100"}
        self.fallback_reason = (
            f"{service} starts from its own capacity-scheduler.xml, taken to be Hadoop's: one queue, default."
        )
        if (
            "default" in map(str.strip, self.settings.raw.get(ROOT_QUEUES, "").split(","))
            and default not in self.settings.raw
        ):
            self.settings.raw[default] = "100"
            self.assume("configuration", f"root.default keeps the capacity of 100 from {service}'s own file.")

    def record(self, kind: str, jobs: list[Job]) -> None:
        """Take in one file's history. An app that two files list counts once."""
        ran = [job for job in jobs if job.submitted > 0 and (job.running or job.memory_seconds > 0 or job.launched)]
        self.jobs.update({job.id: job for job in ran})
        self.say(f"{kind}, with {counted(len(ran), 'app')}.")
        if len(ran) < len(jobs):
            self.leave_out(f"{counted(len(jobs) - len(ran), 'app')} that ended without ever running.")

    def add_app(self, app: App) -> None:
        name = self.app_names.take(app.name)
        self.apps.append(app if name == app.name else replace(app, name=name))


def is_queue_list(key: str) -> bool:
    return key.startswith(PREFIX + "root.") and key.endswith(".queues")
