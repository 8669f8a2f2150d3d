"""A visitor's scenarios: opening, naming, copying and deleting them, and moving through their history."""

import time

from msgspec.structs import replace

from dashboard.components import controls, ui
from dashboard.scenario.base import InputError
from dashboard.scenario.examples import example, examples
from dashboard.scenario.wording import counted
from dashboard.store.library import MAX_REVISIONS, Listing
from dashboard.web import h
from dashboard.web.actions import call, command, view
from dashboard.web.frame import Frame

LONGEST_NAME = 200


@command
def open_example(frame: Frame, name: str) -> None:
    if name not in examples():
        raise InputError("There is no such example. Reload the page.")
    frame.open(example(name), "Opened the example", origin="example")


@command
def open_scenario(frame: Frame, identity: str) -> None:
    frame.require_saved()
    frame.show(frame.library.read(identity))
    frame.library.visit(identity)


@command
def duplicate(frame: Frame) -> None:
    original = frame.document.id
    frame.open(replace(frame.scenario, name=f"{frame.scenario.name[: LONGEST_NAME - 7]} (copy)"), "Made a copy")
    with frame.account.writing() as connection:
        frame.notes.copy_shared(connection, frame.account.owner, original)
    frame.toast("You are now working on the copy. The original is unchanged.")


@command
def rename(frame: Frame, name: str, description: str = "") -> None:
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"Give the scenario a name of 1 to {LONGEST_NAME} characters.")
    frame.change(lambda scenario: replace(scenario, name=name, description=description.strip()), f"Rename: {name}")


@command
def delete(frame: Frame, identity: str) -> None:
    frame.require_saved()
    frame.library.delete(identity)
    if identity == frame.document.id:
        if latest := frame.library.latest():
            frame.show(frame.library.read(latest))
        else:
            frame.open(example(), "Opened the example", origin="example")


@command
def step(frame: Frame, steps: int) -> None:
    frame.require_saved()
    frame.show(frame.library.move(frame.document, lambda head: head + steps))


@command
def restore(frame: Frame, number: int) -> None:
    frame.require_saved()
    frame.show(frame.library.move(frame.document, lambda _: number))


def rename_dialog(frame: Frame) -> h.Node:
    fields = (
        controls.field("Name", controls.text(frame.scenario.name, name="name", auto_focus=True)),
        controls.field("Description", controls.text(frame.scenario.description, name="description", rows=3)),
        h.div(controls.button("Cancel", ui.CLOSE), controls.button("Save", kind="primary"), cls="cluster end"),
    )
    return ui.dialog("Rename the scenario", controls.form(call(rename).then(dialog=None), *fields))


def scenarios_dialog(frame: Frame) -> h.Node:
    rows = [_scenario_row(frame, each) for each in frame.library.listing()]
    return ui.dialog(
        "My scenarios",
        h.ul(rows, cls="rows")
        if rows
        else ui.empty("Nothing here yet", "Edit an example or import your files, and it is saved here as you work."),
        h.p(
            "Only this browser can open these, and clearing its cookies loses the way in. "
            "To keep one elsewhere, export it or share it.",
            cls="help",
        ),
    )


def _scenario_row(frame: Frame, each: Listing) -> h.Element:
    name, opening = each.name or "Untitled", call(open_scenario, each.id)
    if frame.view.get("dialog.delete") == each.id:
        detail = "Delete it and its history for good? Its share links keep working."
        actions = [
            controls.button("Keep", view(**{"dialog.delete": None}), cls="small", auto_focus=True, key="keep"),
            controls.button(
                "Delete", call(delete, each.id).then(dialog="scenarios"), kind="danger", cls="small", key="delete"
            ),
        ]
    else:
        detail = f"Last used {ago(each.updated)}"
        actions = [
            controls.button("Open", opening.then(dialog=None), cls="small", aria_label=f"Open {name}"),
            controls.icon_button("clock-history", f"History of {name}", opening.then(dialog="history"), cls="small"),
            controls.icon_button("trash3", f"Delete {name}", view(**{"dialog.delete": each.id}), cls="small"),
        ]
    return row(name, detail, each.id == frame.document.id and ui.badge("Showing", "info"), *actions, key=each.id)


def history_dialog(frame: Frame) -> h.Node:
    head = frame.document.head
    rows = [
        row(
            each.label,
            ago(each.created) + (" · undone" if each.number > head else ""),
            ui.badge("Showing", "info")
            if each.number == head
            else controls.button(
                "Go here", call(restore, each.number), cls="small", aria_label=f"Go here: {each.label}"
            ),
            key=each.number,
        )
        for each in reversed(frame.document.history.values())
    ]
    note = (
        f"Up to {MAX_REVISIONS} versions are kept. Editing an earlier one drops those after it, so make a copy first."
    )
    return ui.dialog(f"History of {frame.scenario.name}", h.ul(rows, cls="rows"), h.p(note, cls="help"))


def row(title: h.Node, detail: h.Node, *actions: h.Node, key: object) -> h.Element:
    return h.li(h.div(h.div(title, cls="truncate"), h.div(detail, cls="help"), cls="grow"), *actions, key=key)


def ago(moment: float) -> str:
    seconds = time.time() - moment
    for size, unit in ((86_400, "day"), (3_600, "hour"), (60, "minute")):
        if seconds >= size:
            return f"{counted(int(seconds // size), unit)} ago"
    return "just now"
