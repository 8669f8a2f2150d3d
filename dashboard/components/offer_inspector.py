"""One of a framework's offers, resource by resource: in the old format and the new, and as JSON."""

import json

from dashboard.analysis.mesos import resource_words
from dashboard.analysis.mesos_offers import Message, new_format, offer_message, old_format, uses_new_format
from dashboard.analysis.units import clock, counted
from dashboard.components import controls, ui
from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.mesos.cycle import Offer
from dashboard.core.mesos.resources import Kind
from dashboard.core.reasons import NO_REASON, REASONS
from dashboard.web import h
from dashboard.web.actions import view


def offer_inspector(cluster: MesosCluster, framework: str, chosen: str = "") -> h.Element:
    """`chosen` is the view key `offer`. Without it, the offer with the most kinds of resource is shown."""
    scheduler = next((each for each in cluster.schedulers if each.framework.name == framework), None)
    if scheduler is None:
        return ui.empty("No framework", "Add one on the Workload page to see its offers.")
    log = cluster.ledger.offers[scheduler.app]
    offers = {str(number): offer for number, offer in enumerate(log.kept())}
    if not offers:
        refused = scheduler.refused != NO_REASON and f"The master refuses it. {REASONS[scheduler.refused].meaning}"
        return ui.empty(f"{framework} has had no offer", refused or "Nothing that it can see has been free.")
    if chosen not in offers:
        chosen = max(offers, key=lambda number: len(offers[number].resources))
    offer = offers[chosen]
    horizon = max(each.time for each in offers.values()) / 1000
    options = {number: f"{clock(o.time / 1000, horizon)} {o.agent.name}, {_outcome(o)}" for number, o in offers.items()}
    message = offer_message(cluster, offer)
    allocation = h.code(f"allocation_info.role: {offer.seat.viewer.role}")
    some = f"the first and latest {len(offers)} of " if len(offers) < log.made else ""
    return h.div(
        h.div(
            controls.select(chosen, options, view("offer"), cls="small", aria_label="Offer"),
            allocation
            if "allocation_info" in message
            else h.span("No allocation_info without MULTI_ROLE", cls="muted"),
            cls="cluster",
        ),
        _resources(cluster, offer),
        h.details(h.summary("As JSON"), h.pre(json.dumps(message, indent=2, ensure_ascii=False), tabindex=0)),
        h.p(f"The list holds {some}{counted(log.made, 'offer')} to {framework}.", cls="muted"),
        cls="offer-inspector",
    )


def _outcome(offer: Offer) -> str:
    return f"{counted(offer.launched, 'task')} launched" if offer.launched else offer.outcome or "held"


def _resources(cluster: MesosCluster, offer: Offer) -> h.Element:
    is_new = uses_new_format(offer)

    def row(kind: Kind, amount: int) -> list[h.Node]:
        words = resource_words(amount / 1000, cluster.kinds.names[kind.resource])
        traits = {
            "revocable": kind.revocable,
            f"{'shared ' * kind.shared}volume {kind.volume}": kind.volume,
            "MOUNT": kind.unit and not kind.volume,
        }
        return [
            h.span(words, [ui.badge(trait, "info") for trait, applies in traits.items() if applies], cls="offered"),
            h.span(_old(old_format(kind)), cls=h.classes("format", is_new and "muted")),
            h.span(_new(new_format(kind)), cls=h.classes("format", not is_new and "muted")),
        ]

    sent = ui.badge("sent", "good")
    columns: list[h.Node] = [
        "Resource",
        h.span("Old format ", not is_new and sent),
        h.span("New format ", is_new and sent),
    ]
    return ui.table("Offered resources", columns, [row(part.kind, part.amount) for part in offer.resources])


def _old(fields: Message | None) -> str:
    if fields is None:
        return "cannot be written"
    return f"role: {fields['role']}" + (", reservation: {}" if "reservation" in fields else "")


def _new(fields: Message) -> str:
    stack = ", ".join(f"{each['type']} {each['role']}" for each in fields.get("reservations", []))
    return f"reservations: [{stack}]"
