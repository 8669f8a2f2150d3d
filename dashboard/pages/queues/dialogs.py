"""Add, rename, move, duplicate and delete, for queues and roles alike: the buttons, the dialogs and their commands."""

from collections.abc import Callable
from typing import Literal

from dashboard.analysis.units import counted
from dashboard.components import controls, ui
from dashboard.components.tree.drawing import chosen_in
from dashboard.components.tree.sources import Queues, Source
from dashboard.edits import queues, roles
from dashboard.edits.capacities import percent_total
from dashboard.edits.keys import ROOT, QueueTree, is_within, name_of
from dashboard.edits.mending import rebalance_all
from dashboard.edits.records import copy_name
from dashboard.edits.systems import mesos_of, yarn_of
from dashboard.scenario.model import Scenario
from dashboard.web import h
from dashboard.web.actions import call, command, view
from dashboard.web.frame import Frame

Verb = Literal["add", "rename", "move", "duplicate", "delete"]
_BUTTONS: dict[Verb, str] = {"rename": "pencil", "move": "arrow-return-right", "duplicate": "copy", "delete": "trash3"}
_CLOSE = view(dialog=None, to=None)


def toolbar(source: Source, path: str) -> list[h.Element]:
    is_fixed = isinstance(source, Queues) and path == ROOT
    return [
        controls.button(f"Add {source.noun}", view(dialog="tree-add"), icon_name="plus-lg", cls="small"),
        *(
            controls.button(verb.title(), view(dialog=f"tree-{verb}"), kind="quiet", icon_name=icon, cls="small")
            for verb, icon in _BUTTONS.items()
            if path and not is_fixed
        ),
    ]


@command
def change_queue(frame: Frame, verb: Verb, path: str, name: str = "", target: str = "", mend: bool = False) -> None:
    """`target` is the parent to add or move to, or the queue that takes over a deleted one's work."""
    name, parent = name.strip(), QueueTree(yarn_of(frame.scenario).properties).parents.get(path, "")
    move = queues.move_and_rebalance if mend else queues.move_queue
    steps: dict[Verb, tuple[Callable[[Scenario], Scenario], str]] = {
        "add": (lambda scenario: queues.add_queue(scenario, target, name), f"{target}.{name}"),
        "rename": (lambda scenario: queues.rename_queue(scenario, path, name), f"{parent}.{name}"),
        "move": (lambda scenario: move(scenario, path, target), f"{target}.{name_of(path)}"),
        "duplicate": (lambda scenario: queues.duplicate_queue(scenario, path, name), f"{parent}.{name}"),
        "delete": (lambda scenario: queues.delete_queue(scenario, path, target or None), parent),
    }
    step, result = steps[verb]

    def changed(scenario: Scenario) -> Scenario:
        return rebalance_all(step(scenario), parent) if mend and verb != "move" else step(scenario)

    frame.change(changed, f"{verb.title()} queue: {result if verb == 'add' else path}")
    frame.view["queue"] = result


@command
def change_role(frame: Frame, verb: Verb, path: str, name: str = "", target: str = "") -> None:
    name, (parent, _, last) = name.strip(), path.rpartition("/")
    steps: dict[Verb, tuple[Callable[[Scenario], Scenario], str]] = {
        "add": (lambda scenario: roles.add_role(scenario, target, name), f"{target}/{name}"),
        "rename": (lambda scenario: roles.rename_role(scenario, path, name), f"{parent}/{name}"),
        "move": (lambda scenario: roles.move_role(scenario, path, target), f"{target}/{last}"),
        "duplicate": (lambda scenario: roles.duplicate_role(scenario, path, name), f"{parent}/{name}"),
        "delete": (lambda scenario: roles.delete_role(scenario, path, target or None), parent),
    }
    step, result = steps[verb][0], steps[verb][1].removeprefix("/")
    frame.change(step, f"{verb.title()} role: {result if verb == 'add' else path}")
    frame.view["queue"] = result


def dialog(frame: Frame, source: Source) -> h.Node:
    verb = frame.view.get("dialog", "").removeprefix("tree-")
    path = chosen_in(frame, source, first=True)
    if not (verb == "add" or (verb in _BUTTONS and path)):
        return None
    is_yarn = isinstance(source, Queues)
    fields = _Fields(frame, source, path)
    mend = controls.switch("Rebalance percentages to 100", True, name="mend", help="Siblings keep their proportions.")
    submit = controls.button(
        verb.title(), kind="danger" if verb == "delete" else "primary", auto_focus=verb == "delete"
    )
    form = controls.form(
        call(change_queue if is_yarn else change_role, verb, path).then(
            dialog=None, to=None, find=None, rows=None, typed=None
        ),
        getattr(fields, verb)(),
        isinstance(source, Queues) and _may_unbalance(source, verb, path) and mend,
        h.div(controls.button("Cancel", _CLOSE), submit, cls="cluster end"),
    )
    return ui.dialog(f"Add a {source.noun}" if verb == "add" else f"{verb.title()} {path}", form, close=_CLOSE)


def _may_unbalance(source: Queues, verb: str, path: str) -> bool:
    if verb not in ("duplicate", "delete"):
        return verb == "move"
    parent, partitions = source.outline.parents[path], source.configuration.root.shares
    return any(percent_total(source.properties, parent, partition) is not None for partition in partitions)


class _Fields:
    def __init__(self, frame: Frame, source: Source, path: str) -> None:
        self.frame = frame
        self.source = source
        self.path = path
        self.is_yarn = isinstance(source, Queues)
        self.parent = source.outline.parents.get(path, "")
        self.others = [
            each for each in source.outline.children if each and not is_within(each, path, "." if self.is_yarn else "/")
        ]

    def add(self) -> h.Node:
        help = self.is_yarn and "A leaf’s first child takes over its capacity and its apps. Others start at nothing."
        parent = self.path if self.source.outline.children.get(self.path) else self.parent
        return self._name(""), self._parents("Under", parent, list(filter(None, self.source.outline.children)), help)

    def rename(self) -> h.Node:
        follow = "apps, streams and mappings" if self.is_yarn else "frameworks, reservations and volumes"
        return self._name(self.source.name(self.path), f"Its settings, {follow} follow it.")

    def move(self) -> h.Node:
        dropped = self.frame.view.get("to")
        return self._parents(
            "Under",
            dropped if dropped in self.others else self.parent,
            self.others,
            "Its settings and its work follow it.",
        )

    def duplicate(self) -> h.Node:
        taken = set(map(self.source.name, self.source.outline.children[self.parent]))
        return self._name(
            copy_name(self.source.name(self.path), taken), "Its settings and children are copied, but not its work."
        )

    def delete(self) -> h.Node:
        children = self.source.outline.children
        below = len(children) - len(self.others) - 2
        what = f"This removes it{f' and the {counted(below, self.source.noun)} under it' if below else ''}"
        if self.is_yarn:
            counts = dict(zip(("app", "stream"), queues.work_in(self.frame.scenario, self.path), strict=True))
            heirs = [each for each in self.others if children[each] in ([], [self.path]) and each != ROOT]
        else:
            frameworks = mesos_of(self.frame.scenario).frameworks
            counts = {
                "framework": sum(any(is_within(role, self.path, "/") for role in each.roles) for each in frameworks)
            }
            heirs = list(dict.fromkeys([*self.others, "*"]))
        work = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
        options = {"": "Delete them too"} | {each: f"Move to {each}" for each in heirs}
        return (
            h.p(f"{what}, with {'its mappings' if self.is_yarn else 'its reservations and volumes'}."),
            work
            and controls.field(f"Its {work}", controls.select("", options, name="target", aria_label=f"Its {work}")),
        )

    def _name(self, name: str, help: str = "") -> h.Element:
        return controls.field("Name", controls.text(name, name="name", auto_focus=True), help=help)

    def _parents(self, label: str, chosen: str | None, paths: list[str], help: h.Node) -> h.Element:
        options = ({} if self.is_yarn else {"": "The top level"}) | {each: each for each in paths}
        return controls.field(label, controls.select(chosen, options, name="target", aria_label=label), help=help)
