"""What a framework wants out of an offer, and how it picks that out."""

from sys import intern
from typing import Final, final

from dashboard.core.mesos.agents import RESERVATION_REFINEMENT, Profile
from dashboard.core.mesos.resources import (
    PLENTY,
    Kind,
    Kinds,
    Part,
    Quantities,
    Resources,
    amount_of,
    holds,
    thousandths,
)
from dashboard.scenario.mesos import Framework, TaskRequest

ANY_STACK: Final = 0
EXACT_STACK: Final = 1  # To reserve: what is reserved for just these roles.
TOP_OF_STACK: Final = 2  # To make a volume: what is reserved for this role, refined or not.


@final
class Need:
    """The resources of one task, or of one operation. With no amounts, any offer meets it."""

    def __init__(
        self,
        amounts: Quantities,
        revocable: tuple[int, ...] = (),
        volume: str = "",
        match: int = ANY_STACK,
        stack: tuple[str, ...] = (),
        makes: str = "",
    ) -> None:
        self.amounts = amounts
        self.revocable = revocable  # A task cannot mix revocable and regular amounts of one resource.
        self.volume = volume
        self.match = match
        self.stack = stack
        self.makes = makes  # The name of the volume to make.
        self.key = intern(repr((list(amounts), revocable, volume, match, stack, makes)))
        self._is_plain = not revocable and not volume and match == ANY_STACK

    def allows(self, profile: Profile) -> bool:
        """A volume's name must be new to the agent, and only a capable agent takes a refinement."""
        if self.makes:
            return all(part.kind.volume != self.makes for part in profile.total)
        return not (self.stack and profile.lacks & RESERVATION_REFINEMENT)

    def suits(self, kind: Kind) -> bool:
        if kind.volume or kind.revocable != (kind.resource in self.revocable):
            return False
        if self.match == ANY_STACK:
            return True
        return not kind.unit and (
            kind.stack == self.stack if self.match == EXACT_STACK else kind.owner == self.stack[-1]
        )

    def pick(self, offered: Resources) -> Resources | None:
        """Its resources, out of these: reserved ones first, and a MOUNT disk only as a last resort."""
        amounts = self.amounts
        if not holds(offered, amounts):
            return None
        if self._is_plain and all(part.kind.plain and not part.kind.unit for part in offered):
            # The usual case: one kind of each resource, so there is nothing to choose.
            return [Part(part.kind, amounts[part.kind.resource]) for part in offered if amounts[part.kind.resource]]
        short = amounts[:]
        picked: Resources = []
        found = not self.volume
        for part in sorted(offered, key=_preference):
            kind = part.kind
            resource = kind.resource
            if not found and kind.volume == self.volume:
                picked.append(Part(kind, kind.unit))
                found = True
            elif short[resource] > 0 and self.suits(kind):
                if not kind.unit:
                    picked.append(Part(kind, min(int(short[resource]), part.amount)))
                    short[resource] -= picked[-1].amount
                elif kind.unit >= amounts[resource]:  # A MOUNT disk goes whole, and holds all of it.
                    picked = [other for other in picked if other.kind.volume or other.kind.resource != resource]
                    picked.append(Part(kind, kind.unit))
                    short[resource] = 0
        return picked if found and not any(short) else None


def _preference(part: Part) -> int:
    return part.kind.unit or -len(part.kind.stack)


def copies(each: Resources, offered: Resources) -> int:
    """How many tasks of this size an offer holds. Any number of them can use a shared volume."""
    most = PLENTY
    for part in each:
        if not part.kind.shared:
            most = min(most, amount_of(offered, part.kind) // part.amount)
    return most


def need_of(request: TaskRequest, kinds: Kinds) -> Need:
    revocable = tuple(sorted({kinds.positions[name] for name in request.revocable if request.resources.get(name)}))
    return Need(kinds.quantities(request.resources), revocable, request.volume or "")


def smallest_need(framework: Framework, kinds: Kinds) -> Quantities:
    return kinds.quantities(
        {name: min([each.resources.get(name, 0.0) for each in framework.requests] or [0.0]) for name in kinds.names}
    )


def task_fault(request: TaskRequest, roles: tuple[str, ...]) -> str:
    """Why the master answers TASK_ERROR, or nothing. Matches `validation::task::validateResources`."""
    if not roles:
        return "the framework has no role, so it is offered nothing"
    if request.role is not None and request.role not in roles:
        return f"its role {request.role!r} is not one of the framework's"
    if not request.volume and not any(thousandths(value) for value in request.resources.values()):
        return "it uses no resources"
    if thousandths(request.resources.get("gpus", 0.0)) % 1000:
        return "a task's GPUs must be a whole number"
    if request.volume and "disk" in request.revocable and request.resources.get("disk"):
        return "it mixes a volume with revocable disk"
    return ""
