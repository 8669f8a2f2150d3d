"""An offer as its framework receives it. Matches `Master::offer` and `convertResourceFormat`."""

from typing import Any

from dashboard.core.mesos import capabilities
from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.mesos.cycle import Offer
from dashboard.core.mesos.resources import Kind

Message = dict[str, Any]


def uses_new_format(offer: Offer) -> bool:
    return bool(offer.seat.viewer.capabilities & capabilities.RESERVATION_REFINEMENT)


def new_format(kind: Kind) -> Message:
    """The whole stack, in `reservations`, which is left out for what is unreserved."""
    stack = [
        {"type": "DYNAMIC" if depth or kind.dynamic else "STATIC", "role": role}
        for depth, role in enumerate(kind.stack)
    ]
    return {"reservations": stack} if stack else {}


def old_format(kind: Kind) -> Message | None:
    """One `role`, and a `reservation` if it is dynamic. A refinement has no such form."""
    if len(kind.stack) > 1:
        return None
    return {"role": kind.owner or "*"} | ({"reservation": {}} if kind.dynamic else {})


def offer_message(cluster: MesosCluster, offer: Offer) -> Message:
    """The fields of `Offer` that the simulation has, as JSON."""
    viewer, node = offer.seat.viewer, cluster.ledger.nodes[offer.agent.index]
    allocation = {"allocation_info": {"role": viewer.role}} if viewer.capabilities & capabilities.MULTI_ROLE else {}
    region = next(group.region for group in cluster.mesos.agents if group.name == node.group)
    resources = [
        {"name": cluster.kinds.names[part.kind.resource], "type": "SCALAR", "scalar": {"value": part.amount / 1000}}
        | (new_format(part.kind) if uses_new_format(offer) else old_format(part.kind) or {})
        | _traits(part.kind)
        | allocation
        for part in offer.resources
    ]
    domain = {"domain": {"fault_domain": {"region": {"name": region}}}} if region else {}
    return {"hostname": node.name, **allocation, **domain, "resources": resources}


def _traits(kind: Kind) -> Message:
    traits: Message = {}
    if kind.unit:
        traits["disk"] = {"persistence": {"id": kind.volume}} if kind.volume else {"source": {"type": "MOUNT"}}
    return traits | {name: {} for name, on in (("revocable", kind.revocable), ("shared", kind.shared)) if on}
