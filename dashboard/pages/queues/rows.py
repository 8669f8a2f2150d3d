"""One property as a row of a form: its words from the catalogue, a control that suits its kind, and its problems."""

from collections.abc import Iterable

from dashboard.components import controls, ui
from dashboard.components.editing import problem_notices, shown_value
from dashboard.components.tree.sources import Queues
from dashboard.core.problems import Problem
from dashboard.core.yarn.config.settings import kinds
from dashboard.core.yarn.config.settings.kinds import Setting
from dashboard.edits.properties import set_property
from dashboard.edits.settings import add_named_setting, set_setting, set_setting_switch
from dashboard.web import h
from dashboard.web.actions import Action, edit
from dashboard.web.frame import Frame


def setting_row(
    label: str, help: h.Node, name: str, control: h.Node, reset: Action | None, *below: h.Node
) -> h.Element:
    """`name` is upstream's. With `reset`, the row is marked as set."""
    undo = reset and controls.icon_button("arrow-counterclockwise", f"Reset {label}", reset, cls="small")
    return h.div(
        h.div(h.div(label, cls="field-label"), h.div(help, cls="help"), h.div(name, cls="constant")),
        h.div(control, cls="field"),
        undo or h.span(),
        *below,
        cls=h.classes("setting", reset is not None and "is-set"),
        key=name,
    )


class Rows:
    """Remembers the keys that it has drawn, so that a page can show the problems and properties that are left."""

    def __init__(self, frame: Frame, source: Queues) -> None:
        self.frame = frame
        self.properties = source.properties
        self.drawn: set[str] = set()
        self.problems: dict[str, list[Problem]] = {}
        for problem in source.problems:
            self.problems.setdefault(problem.key, []).append(problem)

    def notices(self, key: str) -> list[h.Element]:
        self.drawn.add(key)
        return problem_notices(self.frame, self.problems.get(key, ()))

    def row(self, setting: Setting, key: str, default: str, label: str = "", change: Action | None = None) -> h.Element:
        value, label = self.properties.get(key, ""), label or setting.label
        shown = shown_value(default) if default else "not set"
        change = change or edit(set_setting, key)
        if setting.kind == kinds.FLAG:
            on = {"true": True, "false": False}.get(value.strip().lower(), default == "true")
            control = controls.switch(
                None, on, edit(set_setting_switch, key, default == "true"), aria_label=f"{label} {key}"
            )
        elif setting.kind == kinds.CHOICE:
            options = {"": f"Default: {shown}" if default else "Inherited"}
            options |= {choice: shown_value(choice) for choice in (*setting.choices, value) if choice}
            control = controls.select(value, options, change, aria_label=label)
        elif setting.kind == kinds.JSON or len(value) > 60:
            control = controls.text(
                value, change, rows=6 if value else 2, aria_label=label, placeholder=shown, cls="mono"
            )
        else:
            control = controls.text(value, change, aria_label=label, placeholder=shown)
        help = setting.help + f" Default: {shown}." * bool(default) + " Needs a restart." * setting.restart
        blank = value.isspace() and h.span("Now a space, which means none.", cls="help")
        return setting_row(
            label, help, key, (control, blank), edit(set_property, key, None) if value else None, self.notices(key)
        )

    def per_user(self, setting: Setting, before: str, after: str) -> h.Node:
        """A row for each user whose key is set, and a form for one more."""
        keys = [key for key in self.properties if key.startswith(before) and key[len(before) :].endswith(after)]
        rows = [self.row(setting, key, "", f"{setting.label}: {key[len(before) : -len(after)]}") for key in keys]
        form = controls.form(
            edit(add_named_setting, before, after),
            controls.text("", name="name", placeholder="User", aria_label=f"User for {setting.label}", cls="grow"),
            controls.text("", name="value", placeholder="Value", aria_label=setting.label, cls="grow"),
            controls.button("Add", aria_label=f"Add {setting.label}"),
            cls="cluster",
        )
        return rows, setting_row(setting.label, setting.help, f"{before}USER{after}", form, None)

    def raw(self, key: str, name: str) -> h.Element:
        """Any property, exactly as it is written."""
        remove = controls.icon_button("trash3", f"Remove {name}", edit(set_property, key, None), cls="small")
        value = self.properties[key]
        lines = {"rows": 3} if "\n" in value else {}
        control = controls.text(
            value, edit(set_property, key), cls="mono", aria_label=name, live=False, unit="", **lines
        )
        return h.div(h.code(name), h.div(control, cls="field"), remove, self.notices(key), cls="setting raw", key=key)

    def mark(self, keys: Iterable[str]) -> h.Node:
        """For a topic's heading: whether any of these has a problem."""
        return any(key in self.problems for key in keys) and h.span(
            ui.icon("exclamation-triangle-fill"), cls="toned tone-warn", role="img", aria_label="Has a problem"
        )
