"""The left column: the ranked findings, and the apps to choose from."""

from dashboard.analysis.findings import Finding
from dashboard.analysis.units import duration
from dashboard.analysis.view import View
from dashboard.analysis.why.episodes import Episode, Episodes, Subject
from dashboard.charts.colours import reason_colour
from dashboard.components import controls, ui
from dashboard.components.paging import page_start, pager
from dashboard.core.reasons import REASONS
from dashboard.web import h
from dashboard.web.actions import Action, go, view
from dashboard.web.frame import Frame

PAGE_SIZE = 6
KINDS: dict[str, tuple[str, ui.Tone]] = {
    "stuck": ("Never starts", "bad"),
    "rejected": ("Rejected", "bad"),
    "idle": ("Idle while work waits", "warn"),
    "fragmentation": ("Fragmentation", "warn"),
    "rounding": ("Rounding", "warn"),
    "waiting": ("Waiting", "info"),
    "unusable": ("Unusable queue", "neutral"),
    "unused": ("Unused guarantee", "neutral"),
}


def _narrowing(queue: str | None, reason: str | None) -> Action:
    return view(queue=queue or None, reason=reason or None, app=None, request=None, t=None, held=None)


def findings_card(ranked: list[Finding], narrowed: View, systems: h.Node) -> h.Element:
    chosen = (narrowed.queue, None if narrowed.reason is None else REASONS[narrowed.reason].code)

    def row(rank: int, finding: Finding) -> h.Element:
        label, tone = KINDS[finding.kind]
        # One with no wait behind it has nothing to explain, and leads to the settings.
        action = _narrowing(finding.queue, finding.reason) if finding.reason else go("/queues", queue=finding.queue)
        words = h.span(
            h.span(label, cls=f"eyebrow toned tone-{tone}"),
            h.span(finding.sentence, cls="why-finding"),
            h.span(finding.detail, cls="muted small"),
            cls="why-words",
        )
        current = chosen == (finding.queue, finding.reason)
        return h.li(
            h.button(
                h.span(rank, cls="why-rank"),
                words,
                type="button",
                act=action,
                cls="why-row",
                aria_current=current and "true",
            )
        )

    rows = h.ol([row(*each) for each in enumerate(ranked, 1)], cls="why-list why-findings", aria_label="Findings")
    nothing = h.p("No waits, rejections, stranded memory or unused guarantees.", cls="muted why-note")
    return ui.card("Findings", rows if ranked else nothing, actions=systems, cls="flush")


def apps_card(frame: Frame, episodes: Episodes, narrowed: View, subject: Subject | None) -> h.Element:
    """Those that were held up, the worst first. A search finds the others too."""
    apps, sought = episodes.ledger.apps, frame.view.get("seek", "").strip().lower()
    worst = episodes.worst_by_app(episodes.within(narrowed))
    rows: dict[int, int | None] = dict(zip(episodes.app[worst].tolist(), worst.tolist(), strict=True))
    if sought:
        rows = {app: rows.get(app) for app in [*rows, *range(len(apps))] if sought in apps[app].name.lower()}
    start = page_start(frame.view.get("held"), PAGE_SIZE, len(rows))

    def row(app: int, worst: int | None) -> h.Element:
        held = None if worst is None else episodes[worst]
        reason = held and REASONS[held.reason]
        about = (ui.swatch(reason_colour(reason.code)), reason.label) if reason else apps[app].queue
        words = h.span(
            h.span(apps[app].name, cls="why-name truncate"), h.span(about, cls="muted small why-about"), cls="why-words"
        )
        action, current = view(app=apps[app].name, request=None, t=None), subject and subject.app == app
        return h.li(
            h.button(
                words,
                held and _fate(held, float(episodes.seconds[worst])),
                type="button",
                act=action,
                cls="why-row",
                aria_current=current and "true",
            ),
            key=str(app),
        )

    noun = "an app" if frame.system == "yarn" else "a framework"
    search = controls.text(
        frame.view.get("seek"),
        view("seek", held=None),
        live=True,
        type="search",
        placeholder=f"Find {noun}",
        aria_label=f"Find {noun}",
        cls="small",
    )
    shown = [row(*each) for each in list(rows.items())[start : start + PAGE_SIZE]]
    return ui.card(
        "Apps held up" if frame.system == "yarn" else "Frameworks held up",
        h.div(search, _filters(narrowed), cls="stack tight why-note"),
        h.ul(shown, cls="why-list", aria_label="Held up") if shown else h.p("None.", cls="muted why-note"),
        pager("held", start, PAGE_SIZE, len(rows)),
        cls="flush",
    )


def _fate(held: Episode, seconds: float) -> h.Element:
    if held.is_final:
        return ui.badge("Rejected" if held.refused else "Never", "bad")
    return h.span(duration(seconds), cls="num muted")


def _filters(narrowed: View) -> h.Node:
    reason = None if narrowed.reason is None else REASONS[narrowed.reason]
    chips = [
        (narrowed.queue, view(queue=None, held=None)),
        (reason.label if reason else "", view(reason=None, held=None)),
    ]
    buttons = [
        controls.button([label, ui.icon("x")], action, cls="small", aria_label=f"Clear the filter {label}")
        for label, action in chips
        if label
    ]
    return buttons and h.div(buttons, cls="cluster")
