"""The allocator alone, on a paused clock, where offers stay held until a test returns them."""

from dashboard.core.mesos.agents import Agent, profile_of
from dashboard.core.mesos.allocator import Allocator
from dashboard.core.mesos.capabilities import mask_of
from dashboard.core.mesos.cycle import run_cycle
from dashboard.core.mesos.flags import Settings
from dashboard.core.mesos.resources import Kinds
from dashboard.core.mesos.rules import refusal_ms
from dashboard.scenario.mesos import AgentGroup, Reservation

NAMES = ["cpus", "mem", "disk", "gpus"]


def scalars(*amounts):
    return dict(zip(NAMES, amounts, strict=False))


def reserved(roles, *amounts):
    return Reservation(roles=tuple(roles.split()), resources=scalars(*amounts))


class Paused:
    """Each step returns what was offered, as {framework number: amounts}, summed over agents."""

    def __init__(self, seed=0, region=None, **flags):
        self.kinds = Kinds(NAMES)
        self.allocator = Allocator(self.kinds, Settings(flags), seed)
        self.region = region
        self.now = 0
        self.agents = []
        self.seats = {}
        self.held = []

    def agent(self, *amounts, cycle=True, **fields):
        group = AgentGroup(name="a", resources=scalars(*amounts), **fields)
        profile = profile_of(group, self.kinds, self.region, self.allocator.settings.filter_gpus)
        self.agents.append(Agent(len(self.agents), f"A{len(self.agents) + 1}", profile))
        self.allocator.add_agent(self.agents[-1])
        return self.cycle(self.agents[-1:]) if cycle else None

    def framework(self, roles, *capabilities, cycle=True, minimums=None):
        number = len(self.seats) + 1
        mask = mask_of(["MULTI_ROLE", *capabilities])
        self.seats[number] = self.allocator.subscribe(number, tuple(roles.split()), mask, minimums)
        return self.cycle() if cycle else None

    def quota(self, role, *amounts):
        self.allocator.set_quota(role, scalars(*amounts), scalars(*amounts))

    def tick(self):
        interval = self.allocator.settings.interval
        self.now = (self.now // interval + 1) * interval
        return self.cycle()

    def cycle(self, agents=None):
        self.latest = run_cycle(self.allocator, self.now, agents)
        self.held += self.latest
        totals = {}
        for offer in self.latest:
            total = totals.setdefault(offer.seat.app, [0] * len(NAMES))
            for part in offer.resources:
                total[part.kind.resource] += part.amount
        return {number: _trimmed(total) for number, total in totals.items()}

    def give_back(self, offers=None, refuse_seconds=0):
        for offer in list(self.held if offers is None else offers):
            self.held.remove(offer)
            self.allocator.recover(offer.seat, offer.agent, offer.resources)
            self.allocator.refuse(offer.seat, offer.agent, offer.resources, self.now, refusal_ms(refuse_seconds))


def _trimmed(total):
    while len(total) > 2 and not total[-1]:
        total = total[:-1]
    return tuple(amount / 1000 for amount in total)
