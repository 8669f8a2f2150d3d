"""The rules that decide what a framework may be offered of an agent. The allocator and the explanations share them."""

from typing import Final

from dashboard.core.mesos import agents, capabilities
from dashboard.core.mesos.agents import Agent, Profile
from dashboard.core.mesos.quota import Quota
from dashboard.core.mesos.resources import Quantities, Resources, contains, covers, thousandths
from dashboard.core.mesos.roles import lineage
from dashboard.core.mesos.sorter import Node

DEFAULT_REFUSE_MS: Final = 5_000
MAX_REFUSE_SECONDS: Final = 365 * 86_400

Minimums = list[Quantities]  # An offer must hold one of them. With none, anything will do.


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
        self.filters: dict[Agent, list[tuple[Resources, int]]] = {}  # What it declined, and until when.
        self._sweep_at = 64

    def refuse(self, agent: Agent, resources: Resources, now: int, until: int) -> None:
        live = [old for old in self.filters[agent] if old[1] > now] if agent in self.filters else []
        live.append((resources, until))
        self.filters[agent] = live
        if len(self.filters) > self._sweep_at:
            self.filters = {key: found for key, found in self.filters.items() if found[-1][1] > now}
            self._sweep_at = 64 + 2 * len(self.filters)

    def filtered_until(self, agent: Agent, offer: Resources, now: int) -> int:
        """When it could be made this offer, or 0 for now. Anything extra defeats a `RefusedOfferFilter`."""
        until = 0
        if agent in self.filters:
            for refused, expiry in self.filters[agent]:
                if expiry > now and expiry > until and (refused is offer or contains(refused, offer)):
                    until = expiry
        return until


def hides_agent(profile: Profile, mask: int, features: int) -> bool:
    """Matches `isCapableOfReceivingAgent`, and the implicit filters of `isFiltered`."""
    return profile.needs & ~mask != 0 or profile.lacks & features != 0


def visible(resources: Resources, mask: int, owners: set[str], foreign: bool = False) -> Resources:
    """Matches `Resources::allocatableTo` and `stripIncapableResources`.

    With `foreign`, what other roles have reserved counts as if it were not reserved.
    """
    for kind in resources:
        if not kind.plain:
            return {
                kind: amount
                for kind, amount in resources.items()
                if (not kind.needs & ~mask if kind.owner in owners else foreign)
            }
    return resources


def meets_minimum(offer: Resources, minimums: Minimums) -> bool:
    """Matches `allocatable`."""
    if not offer or not minimums:
        return bool(offer)
    have = [0] * len(minimums[0])
    for kind, amount in offer.items():
        have[kind.resource] += amount
    for minimum in minimums:  # noqa: SIM110 (as in `covers`)
        if covers(have, minimum):
            return True
    return False


def refusal_ms(refuse_seconds: float) -> int:
    """How long a framework's filters last. Matches `recoverResources`."""
    if not refuse_seconds >= 0:
        return DEFAULT_REFUSE_MS
    return max(1, thousandths(min(refuse_seconds, MAX_REFUSE_SECONDS))) if refuse_seconds else 0


def filter_expiry(now: int, refusal: int, interval: int) -> int:
    """However short, a filter lasts one interval, and blocks the next periodic cycle."""
    return max(now + max(refusal, interval), (now // interval + 1) * interval + 1)
