"""Every property, exactly as Hadoop would read it."""

from dashboard.components import controls, ui
from dashboard.components.paging import page_start, pager
from dashboard.components.tree.sources import Queues
from dashboard.edits.settings import add_property
from dashboard.pages.queues.rows import Rows
from dashboard.web import h
from dashboard.web.actions import edit, view
from dashboard.web.frame import Frame

PAGE_ROWS = 50


def properties_tab(frame: Frame, source: Queues) -> h.Element:
    search, rows = frame.view.get("property", ""), Rows(frame, source)
    wanted = search.strip().casefold()
    keys = [key for key, value in source.properties.items() if wanted in f"{key}={value}".casefold()]
    start = page_start(frame.view.get("properties_from"), PAGE_ROWS, len(keys))
    label = "Search names and values"
    find = controls.text(
        search,
        view("property", properties_from=None),
        live=True,
        type="search",
        placeholder=label,
        aria_label=label,
        cls="small",
    )
    form = controls.form(
        edit(add_property, ""),
        controls.text(
            "", name="key", placeholder="yarn.scheduler.capacity.…", aria_label="Property name", cls="grow mono"
        ),
        controls.text("", name="value", placeholder="Value", aria_label="Property value", cls="grow mono"),
        controls.button("Set"),
        cls="cluster add-row",
    )
    return ui.card(
        ("Properties", h.span(f"{len(source.properties):,}", cls="count")),
        form,
        h.div(
            [rows.raw(key, key) for key in keys[start : start + PAGE_ROWS]]
            or h.p("No property matches.", cls="muted none-yet")
        ),
        pager("properties_from", start, PAGE_ROWS, len(keys)),
        actions=find,
    )
