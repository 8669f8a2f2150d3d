"""The allocator's rules as bits, so that an explanation can leave any of them out."""

from typing import Final

from dashboard.core import reasons
from dashboard.core.mesos import capabilities
from dashboard.core.mesos.agents import Profile
from dashboard.core.mesos.resources import NOTHING, Resources
from dashboard.core.mesos.rules import Viewer, hides_agent, visible
from dashboard.core.mesos.stocks import Stock

# A rule that a capability lifts has that capability's bit.
BY_CAPABILITY: Final = (1 << 9) - 1
AGENT_AGE: Final = 1 << 9
RESERVED: Final = 1 << 10
LIMIT: Final = 1 << 11
IN_USE: Final = 1 << 12
IN_OFFERS: Final = 1 << 13
HEADROOM: Final = 1 << 14
MINIMUM: Final = 1 << 15
EVERY_RULE: Final = (1 << 16) - 1

# In order, with the reason that each gives. These first hold however busy the cluster is.
SIGHT_RULES: Final = {
    capabilities.GPU_RESOURCES: reasons.NEEDS_GPU_RESOURCES,
    capabilities.REGION_AWARE: reasons.NEEDS_REGION_AWARE,
    AGENT_AGE: reasons.OLD_AGENT,
    RESERVED: reasons.RESERVED_FOR_OTHERS,
    capabilities.SHARED_RESOURCES: reasons.NEEDS_SHARED_RESOURCES,
    capabilities.REVOCABLE_RESOURCES: reasons.NEEDS_REVOCABLE_RESOURCES,
    capabilities.RESERVATION_REFINEMENT: reasons.NEEDS_RESERVATION_REFINEMENT,
}
RULES: Final = {
    **SIGHT_RULES,
    LIMIT: reasons.QUOTA_LIMIT,
    IN_USE: reasons.CLUSTER_FULL,
    IN_OFFERS: reasons.OFFERS_HELD,
    HEADROOM: reasons.QUOTA_HEADROOM,
    MINIMUM: reasons.MINIMUM_OFFER,
}


def seen(viewer: Viewer, profile: Profile, resources: Resources, rules: int) -> Resources:
    """The part of an agent's resources that these rules let a framework see."""
    mask = viewer.capabilities | (BY_CAPABILITY & ~rules)
    if hides_agent(profile, mask, viewer.features if rules & AGENT_AGE else 0):
        return NOTHING
    return visible(resources, mask, viewer.owners, not rules & RESERVED)


def pool(stock: Stock, rules: int) -> Resources:
    if not rules & IN_USE:
        return stock.profile.total
    return stock.free if rules & IN_OFFERS else stock.idle
