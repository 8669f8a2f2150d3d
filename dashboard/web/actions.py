"""Actions: what a control does, as data that goes to the browser and comes back with the control's value."""

import inspect
import math
import re
import sys
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, get_type_hints

import msgspec

from dashboard.scenario.base import InputError
from dashboard.scenario.model import Scenario

EDITS = "dashboard.edits."
LARGEST = 2**53  # Browsers hold no larger whole number exactly.

ViewValue = str | float | None


class Action(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: Literal["edit", "call", "view", "browser"]
    name: str = ""  # The function, or the view key that takes the control's value.
    args: tuple[Any, ...] = ()
    kwargs: dict[str, Any] = {}
    view: dict[str, ViewValue] = {}
    path: str | None = None

    def then(self, path: str | None = None, /, **changes: ViewValue) -> Action:
        """Also change the page or the view, if the action succeeds."""
        return msgspec.structs.replace(self, view={**self.view, **changes}, path=path or self.path)


def edit(function: Callable[..., Scenario], /, *args: object, **kwargs: object) -> Action:
    return Action("edit", f"{function.__module__}.{function.__name__}", args, kwargs)


def call(function: Callable[..., None], /, *args: object, **kwargs: object) -> Action:
    return Action("call", f"{function.__module__}.{function.__name__}", args, kwargs)


def view(key: str = "", /, **changes: ViewValue) -> Action:
    return Action("view", key, view=changes)


def go(path: str, /, **changes: ViewValue) -> Action:
    return Action("view", view=changes, path=path)


def browser(name: str, /, *args: object) -> Action:
    """Calls `queuescope.commands[name]`, a script's function, without asking the server."""
    return Action("browser", name, args)


def command[Function: Callable[..., Any]](function: Function) -> Function:
    """Let browsers call this function of a frame. Any visitor can, with any arguments that fit its annotations."""
    function.__dict__["is_command"] = True
    return function


def resolve(action: Action) -> Callable[..., Any]:
    """The function that an action names, if browsers may call it."""
    module, _, name = action.name.rpartition(".")
    function = vars(sys.modules[module]).get(name) if module in sys.modules else None
    if inspect.isfunction(function) and function.__module__ == module:
        if action.kind == "call" and function.__dict__.get("is_command"):
            return function
        if action.kind == "edit" and module.startswith(EDITS) and name[0] != "_" and _is_edit(function):
            return function
    raise InputError("This page is out of date. Reload it, then try again.")


def _is_edit(function: Callable[..., Any]) -> bool:
    return (
        _hints(function).get("return") is Scenario and _hints(function).get(_parameters(function)[0].name) is Scenario
    )


def bind(
    function: Callable[..., Any], action: Action, values: list[Any], fields: dict[str, Any]
) -> inspect.BoundArguments:
    """The arguments after the first: the action's own, a form's `fields`, and a control's one value if it has one."""
    parameters = _parameters(function)[1:]
    signature = inspect.Signature(parameters)
    try:
        given = signature.bind_partial(*action.args, **{**action.kwargs, **fields})
        given.arguments.update(zip([p.name for p in parameters if p.name not in given.arguments], values, strict=False))
        bound = signature.bind(*given.args, **given.kwargs)
    except TypeError:
        raise InputError("This page is out of date. Reload it, then try again.") from None
    for name, value in bound.arguments.items():
        kind = _hints(function)[name]
        match signature.parameters[name].kind:
            case inspect.Parameter.VAR_POSITIONAL:
                bound.arguments[name] = tuple(_convert(name, each, kind) for each in value)
            case inspect.Parameter.VAR_KEYWORD:
                bound.arguments[name] = {key: _convert(key, each, kind) for key, each in value.items()}
            case _:
                bound.arguments[name] = _convert(name, value, kind)
    return bound


def _convert(name: str, value: Any, kind: Any) -> Any:
    if kind is object:
        return value
    attempts: list[tuple[Any, bool]] = [(value, True)]
    if isinstance(value, str):
        attempts += [(_as_number(value), True), (value.strip(), False)]
        if not value.strip():
            attempts.insert(1 if value else 0, (None, True))  # A space is text where it may be: an ACL of nobody.
    else:
        attempts += [(value, False), (view_text(value), True)]
    problem = ""
    for attempt, strict in attempts:
        try:
            converted = msgspec.convert(attempt, kind, strict=strict)
        except msgspec.ValidationError as error:
            problem += str(error)
            continue
        if isinstance(converted, float) and math.isnan(converted):
            raise InputError(f"{_in_words(name)} must be a number.")
        if isinstance(converted, int | float) and abs(converted) > LARGEST:
            raise InputError(f"{_in_words(name)} is too large.")
        return converted
    wanted = "a whole number" if "`int" in problem else "a number" if "`float" in problem else "one of the choices"
    bound = re.search(r"[<>]=? \S+", problem)
    raise InputError(f"{_in_words(name)} must be {wanted}{f' {bound[0]}' if bound else ''}, not “{str(value)[:40]}”.")


def _as_number(text: str) -> object:
    """People type ".5" and "007", which JSON's grammar does not allow."""
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if number.is_integer() else number


def view_text(value: object) -> str:
    """A value as it stands in a URL."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _in_words(name: str) -> str:
    return name.replace("_", " ").strip().capitalize()


@cache
def _hints(function: Callable[..., Any]) -> dict[str, Any]:
    return get_type_hints(function, include_extras=True)


@cache
def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())
