"""The parts of Plan's forms that several share, and how what was typed in them is read."""

from collections.abc import Callable

from dashboard.components import controls
from dashboard.components.planning.studies import desk
from dashboard.edits.quantities import plain, read_number, read_seconds
from dashboard.pages.plan import wishes
from dashboard.planning.knobs import find_group, groups_of
from dashboard.planning.lab import is_generated, seeds_for
from dashboard.planning.targets import Targets
from dashboard.scenario.base import InputError
from dashboard.web import h
from dashboard.web.actions import Action, view
from dashboard.web.frame import Frame

Typed = dict[str, str]

SHARED = ("wait", "scope", "price", "currency", "group")
LONGEST = 500


def typed_before(frame: Frame, name: str) -> Typed:
    """The form as it was last sent. Sizing and tuning take the target and the price from whichever was later."""
    orders = {each: desk(frame, each).order() for each in (("sweep",) if name == "sweep" else ("size", "tune"))}
    latest = max(filter(None, orders.values()), key=lambda order: order.placed, default=None)
    shared = {key: value for key, value in latest.about.items() if key in SHARED} if latest else {}
    return (own.about if (own := orders[name]) else {}) | shared


def start(frame: Frame, name: str, question: object, typed: Typed) -> None:
    kept = {key[:20]: value[:LONGEST] for key, value in list(typed.items())[:20]}
    desk(frame, name).start(question, kept)


def question_form(action: Action, run: str, *fields: h.Node) -> h.Element:
    return controls.form(action, *fields, controls.button(run, kind="primary", icon_name="play-fill"), id="question")


def target_fields(frame: Frame, typed: Typed) -> h.Node:
    noun, queue = ("containers", "queue") if frame.system == "yarn" else ("tasks", "role")
    scopes = {"overall": "Over the whole cluster", "each": f"In every {queue}"}
    own = len(wishes.targets(frame))
    return h.div(
        controls.field(f"95% of {noun} start within", controls.text(typed.get("wait", "5 min"), name="wait")),
        controls.select(typed.get("scope", "overall"), scopes, name="scope", aria_label="Where the target holds"),
        opener(f"Targets for single {queue}s", "targets", own),
        cls="stack tight",
    )


def opener(label: str, dialog: str, count: int) -> h.Element:
    words = f"{label} ({count})" if count else f"{label}…"
    return controls.button(words, view(dialog=dialog), kind="quiet", cls="small opener")


def group_fields(frame: Frame, typed: Typed, label: str) -> h.Node:
    groups = {group.name: f"{group.name} ({group.count:,} today)" for group in groups_of(frame.scenario, frame.system)}
    if not groups:
        return None
    name = next((each for each in (frame.view.get("group"), typed.get("group")) if each in groups), "")
    group = find_group(frame.scenario, frame.system, name or "")
    given = typed.get("price", "") if typed.get("group") == group.name else ""
    price = controls.text(given, name="price", placeholder="none" if group.price is None else plain(group.price))
    return h.fragment(
        controls.field(label, controls.select(group.name, groups, view("group"), name="group")),
        h.div(
            controls.field("Price of one, an hour", price),
            controls.field("Currency", controls.text(typed.get("currency", "$"), name="currency", max_length=4)),
            cls="pair",
            key=group.name,
        ),
    )


def seeds_field(frame: Frame, typed: Typed, default: int, label: str = "Random workloads to run") -> h.Node:
    seeds = controls.text(typed.get("seeds", default), name="seeds", input_mode="numeric", cls="num")
    return is_generated(frame.scenario, frame.system) and controls.field(label, seeds, cls="inline")


def read[Value](typed: Typed, key: str, label: str, reader: Callable[[str], Value]) -> Value | None:
    try:
        return reader(text) if (text := typed.get(key, "").strip()) else None
    except InputError as error:
        raise InputError(f"{label}: {error}") from None


def read_count(typed: Typed, key: str, label: str, default: int) -> int:
    count = read(typed, key, label, lambda text: int(read_number(text, whole=True)))
    return default if count is None else count


def read_seeds(frame: Frame, typed: Typed, default: int) -> int:
    count = read_count(typed, "seeds", "Random workloads", default)
    seeds_for(frame.scenario, frame.system, count)
    return count


def read_price(typed: Typed) -> tuple[float | None, str]:
    currency = typed.get("currency", "$").strip()[:4]
    return read(typed, "price", "Price", lambda text: read_number(text.removeprefix(currency))), currency


def read_targets(frame: Frame, typed: Typed) -> Targets:
    seconds, each = read(typed, "wait", "Target", read_seconds), typed.get("scope") == "each"
    targets = Targets(None if each else seconds, seconds if each else None, wishes.targets(frame))
    targets.check()
    return targets
