"""Controls. Each takes the action that it sends; inside a `form`, an input takes a `name` instead.

Further keyword arguments become attributes of the button or input. `cls` may hold "small", "quiet", "mono" or "num".
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from flask import has_request_context, request

from dashboard.web import h
from dashboard.web.actions import Action

Kind = Literal["plain", "primary", "quiet", "danger"]
Options = Mapping[str, str] | Iterable[str]  # Each value with its label, or values that are their own labels.


def icon(name: str) -> h.Element:
    """One of Bootstrap Icons, such as "plus-lg"."""
    return h.i(cls=f"bi bi-{name}", aria_hidden=True)


def button(
    label: h.Node,
    action: Action | None = None,
    *,
    kind: Kind = "plain",
    icon_name: str = "",
    cls: str = "",
    **more: Any,
) -> h.Element:
    """With no action, it submits its form."""
    return h.button(
        icon_name and icon(icon_name),
        label,
        act=action,
        type="button" if action else "submit",
        cls=h.classes("button", kind, cls),
        **more,
    )


def icon_button(
    icon_name: str, label: str, action: Action, *, kind: Kind = "quiet", cls: str = "", **more: Any
) -> h.Element:
    more = {"title": label, "aria_label": label, **more}
    return button(None, action, kind=kind, icon_name=icon_name, cls=h.classes("square", cls), **more)


def link(label: h.Node, action: Action, **more: Any) -> h.Element:
    """For a `go` action."""
    root = request.script_root if has_request_context() else ""
    return h.a(label, act=action, href=root + (action.path or "/"), **more)


def field(label: h.Node, control: h.Node, *, help: h.Node = None, cls: str = "") -> h.Element:
    """One input, with its label above and a line of help below."""
    return h.div(
        h.label(h.span(label, cls="field-label"), control),
        help and h.div(help, cls="help"),
        cls=h.classes("field", cls),
    )


def text(
    value: object, action: Action | None = None, *, live: bool = False, unit: str = "", cls: str = "", **more: Any
) -> h.Element:
    """Sent on Enter or on leaving it, and if `live` also on a pause in typing. With `rows`, a text area."""
    tag = "textarea" if "rows" in more else "input"
    more = {"auto_complete": "off", "spell_check": False, **more}
    return h.span(
        h.element(tag, value="" if value is None else value, act=action, live=live or None, cls="input", **more),
        cls=h.classes("control", cls),
        data_unit=unit or None,
        style={"--unit": len(unit)} if unit else None,
    )


def number(value: float | None, action: Action | None = None, *, live: bool = True, **more: Any) -> h.Element:
    return text(value, action, live=live and action is not None, type="number", **{"step": "any", **more})


def select(value: object, options: Options, action: Action | None = None, *, cls: str = "", **more: Any) -> h.Element:
    choices = [h.option(label, value=choice) for choice, label in _labelled(options).items()]
    chosen = "" if value is None else value
    return h.span(h.select(choices, value=chosen, act=action, cls="input", **more), cls=h.classes("control", cls))


def slider(
    value: float, action: Action | None, *, label: str, low: float, high: float, step: float = 1, **more: Any
) -> h.Element:
    """A view action is sent while dragging; an edit on release, unless `live=True`."""
    more = {"cls": "slider", "aria_label": label, **more}
    return h.input(type="range", min=low, max=high, step=step, value=value, act=action, **more)


def switch(
    label: h.Node,
    on: bool,
    action: Action | None = None,
    *,
    constant: str = "",
    show_constant: bool = True,
    help: h.Node = None,
    cls: str = "",
    **more: Any,
) -> h.Element:
    """`constant` is upstream's name for what it sets. It is always part of the accessible name."""
    return h.label(
        h.span(
            label,
            constant and h.span(" ", constant, cls="constant" if show_constant else "visually-hidden"),
            help and h.span(help, cls="help"),
            cls="switch-words",
        ),
        h.input(type="checkbox", role="switch", checked=on, act=action, **more),
        cls=h.classes("switch", cls),
        title=more.get("title"),
    )


def segmented(
    label: str,
    value: str,
    options: Options,
    action: Action | None = None,
    *,
    constants: Mapping[str, str] | None = None,
    name: str = "",
    cls: str = "",
    **more: Any,
) -> h.Element:
    """One of a few. `constants` gives each option's upstream name. On one page, no two may share a name or label."""

    def option(choice: str, words: str) -> h.Element:
        constant = (constants or {}).get(choice)
        radio = h.input(type="radio", name=name or label, value=choice, checked=choice == value, act=action, **more)
        return h.label(radio, words, constant and h.span(" ", constant, cls="visually-hidden"), title=constant)

    choices = [option(choice, words) for choice, words in _labelled(options).items()]
    return h.div(choices, role="radiogroup", aria_label=label, cls=h.classes("segmented", cls))


def form(action: Action, *children: h.Node, cls: str = "stack", **more: Any) -> h.Element:
    return h.form(*children, act=action, cls=cls, no_validate=True, **more)


def upload(label: h.Node, action: Action, *, kind: Kind = "plain", cls: str = "", **more: Any) -> h.Element:
    """Its value is a `list[web.protocol.Upload]`. Inside an element with `data_drop`, it takes files dropped there."""
    chooser = h.input(type="file", act=action, cls="visually-hidden", **{"multiple": True, **more})
    return h.label(icon("upload"), label, chooser, cls=h.classes("button", kind, cls), title=more.get("title"))


def _labelled(options: Options) -> Mapping[str, str]:
    return options if isinstance(options, Mapping) else {option: option for option in options}
