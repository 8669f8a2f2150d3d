"""Choosing the containers that stand in a reservation's way: ReservedContainerCandidatesSelector."""

from dashboard.core.yarn.asks import Container
from dashboard.core.yarn.nodes import in_hash_order
from dashboard.core.yarn.preemption.claims import Claim
from dashboard.core.yarn.preemption.ideal import IdealShares
from dashboard.core.yarn.preemption.round import Round, newest_first
from dashboard.core.yarn.resources import NOTHING, Resource, add, subtract


def select(round_: Round) -> None:
    """The nodes that are cheapest to clear go first, and only queues over their ideal share pay."""
    if not round_.exposed and not round_.options.within_queues:
        return
    IdealShares(round_, True, False).compute()
    debts = {claim: claim.to_take for claim in round_.exposed if round_.is_positive(claim.to_take)}
    costs: list[tuple[float, int, Container]] = []
    for node in in_hash_order(round_.state.nodes) if debts else []:
        reservation = node.reservation
        victims = None if reservation is None else _clear(round_, reservation, debts, False)
        if reservation is not None and victims is not None:
            cost = NOTHING
            for victim in victims:
                cost = add(cost, victim.ask.size)
            costs.append((round_.calculator.ratio(cost, reservation.ask.size), len(costs), reservation))
    for _, _, reservation in sorted(costs):
        for victim in _clear(round_, reservation, debts, True) or []:
            round_.choose(victim)


def _clear(round_: Round, reservation: Container, debts: dict[Claim, Resource], charge: bool) -> list[Container] | None:
    """The further containers that must go for the reservation to fit, or None if that cannot be, or it fits now."""
    calculator, node = round_.calculator, reservation.node
    free = node.free
    if calculator.fits(reservation.ask.size, free):
        return None
    victims: list[Container] = []
    for container in newest_first(round_.containers_on(node)):
        size, claim = container.ask.size, round_.claim_of(container)
        if container.ask.is_master or claim not in debts or round_.is_nameless(container):
            continue
        if calculator.fits(size, debts[claim]) and calculator.fits(size, round_.allowance):
            if charge:
                debts[claim] = subtract(debts[claim], size)
                round_.allowance = subtract(round_.allowance, size)
            if not round_.is_chosen(container):
                victims.append(container)
            free = add(free, size)
            if calculator.fits(reservation.ask.size, free):
                return victims
    for victim in victims if charge else []:  # The queues get their part back, but the round's allowance does not.
        debts[round_.claim_of(victim)] = add(debts[round_.claim_of(victim)], victim.ask.size)
    return None
