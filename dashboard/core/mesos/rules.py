"""The rules that decide what a framework may be offered of an agent. The allocator and the explanations share them."""

from sys import intern
from typing import Final, final

from mypy_extensions import mypyc_attr

from dashboard.core.mesos import agents, capabilities
from dashboard.core.mesos.agents import Agent, Profile
from dashboard.core.mesos.quota import Quota
from dashboard.core.mesos.resources import Quantities, Resources, contains, holds, thousandths
from dashboard.core.mesos.roles import lineage
from dashboard.core.mesos.sorter import Node

DEFAULT_REFUSE_MS: Final = 5_000
MAX_REFUSE_SECONDS: Final = 365 * 86_400

Minimums = list[Quantities]  # An offer must hold one of them. With none, anything will do.


@final
class Viewer:
    """What decides which resources a framework can see in one role."""

    def __init__(self, role: str, mask: int) -> None:
        self.role = role
        self.capabilities = mask
        self.owners = {"", *lineage(role)}  # Reservations flow to descendants. Matches `isAllocatableTo`.
        self.features = (  # What it needs of an agent. Matches the first half of `isFiltered`.
            (agents.MULTI_ROLE if mask & capabilities.MULTI_ROLE else 0)
            | (agents.HIERARCHICAL_ROLE if "/" in role else 0)
        )
        self.key = intern(f"{mask} {self.features} {role}")
        self.key_without_role = intern(f"{mask} {self.features}")


@final
@mypyc_attr(acyclic=True)
class Filter:
    """What a framework declined of an agent, and until when."""

    def __init__(self, refused: Resources, until: int, earlier: Filter | None) -> None:
        self.refused = refused
        self.until = until
        self.earlier = earlier  # The one before it on that agent, which expires no later.


@final
class Seat:
    """One framework in one role."""

    def __init__(self, app: int, viewer: Viewer, node: Node, account: Quota, minimums: Minimums) -> None:
        self.app = app
        self.viewer = viewer
        self.node = node
        self.account = account  # The top-level role that is charged for what it holds.
        self.quota = account if account.role == viewer.role else None  # The quota that it is held to.
        self.minimums = minimums
        self.suppressed = False
        self.filters: dict[Agent, Filter] = {}  # The latest on each agent.
        self._sweep_at = 64

    def refuse(self, agent: Agent, resources: Resources, now: int, until: int) -> None:
        live = self.filters[agent] = Filter(resources, until, self.filters.get(agent))
        while live.earlier is not None and live.earlier.until > now:
            live = live.earlier
        live.earlier = None
        if len(self.filters) > self._sweep_at:
            self.filters = {key: found for key, found in self.filters.items() if found.until > now}
            self._sweep_at = 64 + 2 * len(self.filters)

    def filtered_until(self, agent: Agent, offer: Resources, now: int) -> int:
        """When it could be made this offer, or 0 for now. Anything extra defeats a `RefusedOfferFilter`."""
        found = self.filters.get(agent)
        while found is not None and found.until > now:
            if contains(found.refused, offer):
                return found.until
            found = found.earlier
        return 0


def hides_agent(profile: Profile, mask: int, features: int) -> bool:
    """Matches `isCapableOfReceivingAgent`, and the implicit filters of `isFiltered`."""
    return profile.needs & ~mask != 0 or profile.lacks & features != 0


def visible(resources: Resources, mask: int, owners: set[str], foreign: bool = False) -> Resources:
    """Matches `Resources::allocatableTo` and `stripIncapableResources`.

    With `foreign`, what other roles have reserved counts as if it were not reserved.
    """
    for each in resources:
        if not each.kind.plain:
            return [
                part for part in resources if (not part.kind.needs & ~mask if part.kind.owner in owners else foreign)
            ]
    return resources


def meets_minimum(offer: Resources, minimums: Minimums) -> bool:
    """Matches `allocatable`."""
    return bool(offer) and (not minimums or any(holds(offer, minimum) for minimum in minimums))


def refusal_ms(refuse_seconds: float) -> int:
    """How long a framework's filters last. Matches `recoverResources`."""
    if not refuse_seconds >= 0:
        return DEFAULT_REFUSE_MS
    return max(1, thousandths(min(refuse_seconds, MAX_REFUSE_SECONDS))) if refuse_seconds else 0


def filter_expiry(now: int, refusal: int, interval: int) -> int:
    """However short, a filter lasts one interval, and blocks the next periodic cycle."""
    return max(now + max(refusal, interval), (now // interval + 1) * interval + 1)
