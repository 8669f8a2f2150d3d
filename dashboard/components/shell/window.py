"""The whole window: the top bar, the page, and the top bar's dialog if one is open."""

from dashboard.components import controls, ui
from dashboard.components.shell.exporting import export_dialog
from dashboard.components.shell.importing import import_report
from dashboard.components.shell.scenarios import history_dialog, rename_dialog, scenarios_dialog
from dashboard.components.shell.sharing import share_dialog
from dashboard.components.shell.top_bar import top_bar
from dashboard.web import h
from dashboard.web.actions import browser, go
from dashboard.web.frame import Frame
from dashboard.web.page import Page

DIALOGS = {
    "export": export_dialog,
    "history": history_dialog,
    "imported": import_report,
    "rename-scenario": rename_dialog,
    "scenarios": scenarios_dialog,
    "share": share_dialog,
}


def draw_window(pages: list[Page], frame: Frame, fault: str) -> tuple[str, h.Node]:
    """The window's title and its contents. A `fault` takes the page's place."""
    page = next((page for page in pages if page.path == frame.path), None)
    home = controls.link("Go to the workbench", go("/"), cls="button")
    content: h.Node
    if fault:
        content = ui.empty("This page cannot be shown", fault, home, icon_name="exclamation-triangle")
    elif page is None:
        content = ui.empty("There is no such page", "Your scenario is safe.", home, icon_name="signpost")
    elif not page.applies(frame.scenario):
        content = ui.empty(f"{page.title} does not apply to this scenario", None, home, icon_name="signpost")
    else:
        content = page.render(frame)
    bare = page is not None and page.bare and page.applies(frame.scenario) and not fault
    dialog = DIALOGS.get(frame.view.get("dialog", ""))
    return f"{page.title if page else 'Not found'} · {frame.scenario.name} · Queuescope", (
        not bare and controls.button("Skip to the page", browser("focus", "page"), cls="skip"),
        not bare and top_bar(frame, pages),
        h.main(
            h.fragment(content, key=f"{frame.document.id}{frame.path}"),
            id="page",
            cls=h.classes("page", bare and "bare"),
            tabindex=-1,
        ),
        dialog and dialog(frame),
    )
