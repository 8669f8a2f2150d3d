"""RESERVE and CREATE: a framework turns part of an offer into a dynamic reservation or a persistent volume."""

from itertools import pairwise

from dashboard.core.mesos import capabilities, roles
from dashboard.core.mesos.needs import EXACT_STACK, TOP_OF_STACK, Need
from dashboard.core.mesos.resources import Kinds, Part, Resources, plus, thousandths
from dashboard.scenario.mesos import Framework, Reservation, Volume


class Operation:
    def __init__(self, name: str, role: str, need: Need, volume: str = "", shared: bool = False) -> None:
        self.name = name  # RESERVE or CREATE.
        self.role = role
        self.need = need
        self.volume = volume
        self.shared = shared

    def result(self, picked: Resources, kinds: Kinds) -> Resources:
        made: Resources = []
        for part in picked:
            kind = part.kind
            name = kinds.names[kind.resource]
            if self.volume:
                size = sum([each.amount for each in picked])
                return [Part(kinds.get(name, kind.stack, kind.dynamic, False, self.volume, self.shared, size), size)]
            reserved = kinds.get(name, (*kind.stack, self.role), kind.dynamic or not kind.stack)
            made = plus(made, [Part(reserved, part.amount)])
        return made


def valid_operations(framework: Framework, kinds: Kinds) -> list[Operation]:
    """Reservations come first, so that a volume can be made of one in the same ACCEPT."""
    own = roles.roles_of(framework)
    mask = capabilities.mask_of(framework.capabilities)
    return [reserve(wanted, kinds) for wanted in framework.reservations if not reserve_fault(wanted, own, mask)] + [
        create(volume, kinds) for volume in framework.volumes if not create_fault(volume, own, mask)
    ]


def reserve(reservation: Reservation, kinds: Kinds) -> Operation:
    """One RESERVE adds one role to the stack, so the rest of it must already be there."""
    need = Need(kinds.quantities(reservation.resources), match=EXACT_STACK, stack=reservation.roles[:-1])
    return Operation("RESERVE", reservation.roles[-1], need)


def create(volume: Volume, kinds: Kinds) -> Operation:
    need = Need(kinds.quantities({"disk": volume.disk}), match=TOP_OF_STACK, stack=(volume.role,), makes=volume.name)
    return Operation("CREATE", volume.role, need, volume.name, volume.shared)


def stack_fault(stack: tuple[str, ...]) -> str:
    """Why nothing can be reserved for these roles, or nothing. Matches `Resources::validate`."""
    if not stack:
        return "it names no role"
    for role in stack:
        if role == roles.DEFAULT_ROLE:
            return "nothing can be reserved for the role *"
        if fault := roles.name_fault(role):
            return f"{role!r} is no role name: {fault}"
    for parent, child in pairwise(stack):
        if not child.startswith(parent + "/"):
            return f"{child!r} is not beneath {parent!r}, so it cannot refine that reservation"
    return ""


def reserve_fault(reservation: Reservation, own_roles: tuple[str, ...], mask: int) -> str:
    """Matches the validation of RESERVE. That does not ask for the capability, but the old format has no stack."""
    if len(reservation.roles) > 1 and not mask & capabilities.RESERVATION_REFINEMENT:
        return "refining a reservation needs RESERVATION_REFINEMENT"
    if not any(thousandths(value) for value in reservation.resources.values()):
        return "it reserves nothing"
    return stack_fault(reservation.roles) or _foreign(reservation.roles[-1], own_roles)


def create_fault(volume: Volume, own_roles: tuple[str, ...], mask: int) -> str:
    """Matches the validation of CREATE."""
    if volume.shared and not mask & capabilities.SHARED_RESOURCES:
        return "a shared volume needs SHARED_RESOURCES"
    if not thousandths(volume.disk):
        return "it has no size"
    return stack_fault((volume.role,)) or _foreign(volume.role, own_roles)


def _foreign(role: str, own_roles: tuple[str, ...]) -> str:
    return "" if role in own_roles else f"{role!r} is not one of the framework's roles"
