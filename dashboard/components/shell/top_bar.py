"""The top bar: pages, the scenario's name, examples, import, export, share, undo, redo and the theme."""

from dashboard.components import controls, ui
from dashboard.components.shell.exporting import export_items
from dashboard.components.shell.importing import import_files
from dashboard.components.shell.scenarios import duplicate, open_example, step
from dashboard.scenario.examples import examples
from dashboard.web import h
from dashboard.web.actions import browser, call, go, view
from dashboard.web.frame import Frame
from dashboard.web.page import Page


def top_bar(frame: Frame, pages: list[Page]) -> h.Element:
    links = [
        controls.link(
            page.title, go(page.path), aria_current="page" if page.path == frame.path else None, key=page.path
        )
        for page in pages
        if page.listed and page.applies(frame.scenario)
    ]
    return h.header(
        h.span(h.span(cls="logo"), h.span("Queuescope", cls="wordmark"), cls="brand"),
        h.section("pages", h.nav(links, aria_label="Pages", cls="pages")),
        h.div(
            h.lazy("scenario menu", lambda: _scenario_menu(frame), frame.scenario.name), _saved(), cls="scenario-name"
        ),
        h.div(
            h.lazy("examples", _examples_menu),
            controls.upload(
                _words("Import"),
                call(import_files),
                kind="quiet",
                id="import-files",
                title="Import files, or drop them anywhere",
            ),
            h.lazy("export", lambda: _export_menu(frame), bool(frame.scenario.yarn), bool(frame.scenario.mesos)),
            controls.button(_words("Share"), view(dialog="share"), kind="quiet", icon_name="link-45deg", title="Share"),
            h.span(cls="bar-divider"),
            _step_button(frame, "Undo", -1, "arrow-counterclockwise", "Control+Z"),
            _step_button(frame, "Redo", 1, "arrow-clockwise", "Control+Shift+Z Control+Y"),
            controls.icon_button("circle-half", "Switch between the light and dark themes", browser("theme")),
            cls="bar-actions",
        ),
        cls="top-bar",
    )


def _words(label: str) -> h.Element:
    """A label that gives way to its icon in a narrow window."""
    return h.span(label, cls="bar-words")


def _icon_and_words(icon: str, label: str) -> h.Node:
    return h.span(ui.icon(icon), title=label, aria_hidden=True), _words(label)


def _saved() -> h.Element:
    """The styles show the one that is true, by what the exchange last reported."""
    states = {"saved": "Saved", "saving": "Saving…", "unsaved": "Not saved"}
    return h.span([h.span(words, cls=f"when-{name}") for name, words in states.items()], cls="save-state")


def _scenario_menu(frame: Frame) -> h.Element:
    return ui.menu(
        h.span(frame.scenario.name or "Untitled", cls="truncate", id="scenario-name"),
        ui.menu_item("Rename", view(dialog="rename-scenario"), icon_name="pencil"),
        ui.menu_item("Make a copy", call(duplicate), icon_name="copy"),
        ui.menu_item("History", view(dialog="history"), icon_name="clock-history"),
        ui.menu_divider(),
        ui.menu_item("My scenarios", view(dialog="scenarios"), icon_name="collection"),
        kind="quiet",
    )


def _examples_menu() -> h.Element:
    items = [
        ui.menu_item(each.name, call(open_example, name), help=each.description) for name, each in examples().items()
    ]
    return ui.menu(_icon_and_words("lightbulb", "Examples"), *items, kind="quiet", caret=False)


def _export_menu(frame: Frame) -> h.Element:
    return ui.menu(_icon_and_words("download", "Export"), *export_items(frame), kind="quiet", caret=False)


def _step_button(frame: Frame, label: str, steps: int, icon: str, keys: str) -> h.Element:
    history, head = frame.document.history, frame.document.head
    possible = head + steps in history and not frame.unsaved
    what = f": {history[max(head, head + steps)].label}" if possible else ""
    title = f"{label}{what} ({keys.split()[0].replace('Control', 'Ctrl')})"
    # Never `disabled`: that would drop the focus, and a key pressed before the last edit is painted.
    action = call(step, steps)
    return controls.icon_button(icon, label, action, title=title, aria_keyshortcuts=keys, aria_disabled=not possible)
