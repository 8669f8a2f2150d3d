"""What an answer rests on, which every result carries."""

from msgspec import Struct
from msgspec.structs import replace

from dashboard.core.problems import NOT_SIMULATED
from dashboard.core.yarn.config.check import check
from dashboard.edits.systems import System
from dashboard.planning.knobs import groups_of
from dashboard.planning.lab import is_generated
from dashboard.scenario.model import Scenario
from dashboard.scenario.wording import counted, listed


class Basis(Struct, frozen=True):
    scenario: str
    system: System
    seeds: list[int]
    generated: bool
    unpriced: list[str]  # The node groups that costs leave out.
    assumptions: list[str]

    @property
    def noun(self) -> str:
        return "container" if self.system == "yarn" else "task"

    @property
    def node(self) -> str:
        return "node" if self.system == "yarn" else "agent"

    @property
    def queue(self) -> str:
        return "queue" if self.system == "yarn" else "role"

    def name(self, queue: str) -> str:
        return (queue.removeprefix("root.") if self.system == "yarn" else queue) or "Whole cluster"

    def of_group(self, group: str) -> str:
        """As in "worker node", and never "agent agent"."""
        return group if group.lower().endswith(self.node) else f"{group} {self.node}"

    def noting(self, *notes: str) -> Basis:
        return replace(self, assumptions=[*self.assumptions, *filter(None, notes)])


def basis_of(scenario: Scenario, system: System, seeds: list[int], *more: str) -> Basis:
    groups, generated = groups_of(scenario, system), is_generated(scenario, system)
    cluster = listed(f"{group.count:,} × {group.name}" for group in groups) or "none"
    lines = [each.text for each in scenario.assumptions if each.system == system]
    if system == "yarn" and scenario.yarn:
        lines.append(
            f"The scheduler is Hadoop {scenario.yarn.hadoop}’s CapacityScheduler, simulated. Nodes: {cluster}."
        )
        if keys := listed(each.key for each in check(scenario.yarn).problems if each.severity == NOT_SIMULATED):
            lines.append(f"These settings are not simulated: {keys}.")
    else:
        lines.append(f"The scheduler is Mesos’s hierarchical DRF allocator, simulated. Agents: {cluster}.")
    if not generated:
        lines.append("The workload is the one listed in the scenario, so the answer holds for that work alone.")
    elif len(seeds) == 1:
        lines.append(f"The workload is one random draw (seed {seeds[0]}), not a recording. Other draws will differ.")
    else:
        draws = f"{counted(len(seeds), 'random draw')} of the workload (seeds {seeds[0]} to {seeds[-1]})"
        lines.append(f"Figures are means over {draws}, not a recording.")
    lines.append("Work that never starts counts as waiting for ever. Running times do not depend on the load.")
    unpriced = [group.name for group in groups if group.price is None]
    return Basis(scenario.name, system, seeds, generated, unpriced, [*more, *lines])
