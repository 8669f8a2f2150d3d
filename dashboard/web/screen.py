"""The Dash component that holds the page, and the one callback behind it."""

import logging
from typing import Any

import msgspec
from dash import Dash, Input, Output
from dash.development.base_component import Component

from dashboard.scenario.base import InputError
from dashboard.web.exchange import Exchange
from dashboard.web.protocol import Request
from dashboard.web.security import visitor

log = logging.getLogger(__name__)

# Dash tells a component nothing when a request fails, and the tab must know, to keep its edits and try again.
RENDERER_HOOKS: Any = {"callback_resolved": "(_, result) => result.error && window.queuescope.failed(result.error)"}


class Screen(Component):
    """Drawn by assets/11-elements.js. It sets `request`, and the callback sets `reply`."""

    _namespace = "queuescope"
    _type = "Screen"
    _children_props = []  # noqa: RUF012 - Dash declares it so.

    def __init__(self, id: str) -> None:
        self._prop_names = self.available_properties = ["id", "request", "reply"]
        self._valid_wildcard_attributes = self.available_wildcard_properties = []
        super().__init__(id=id)  # type: ignore[no-untyped-call]


def mount(app: Dash, exchange: Exchange) -> None:
    app.layout = Screen("screen")

    # Both bodies travel as JSON text, which Dash passes through without walking it.
    @app.callback(Output("screen", "reply"), Input("screen", "request"), prevent_initial_call=True)
    def answer(message: dict[str, Any]) -> dict[str, Any]:
        try:
            owner = visitor()
            if owner is None:
                raise InputError("Queuescope keeps your work apart with one cookie. Allow it, then reload the page.")
            reply = exchange.answer(owner, _read(message))
        except InputError as error:
            return {"id": _id(message), "refused": str(error)}
        return {"id": _id(message), "body": msgspec.json.encode(reply).decode()}


def _read(message: dict[str, Any]) -> Request:
    try:
        return msgspec.json.decode(message["body"], type=Request)
    except (msgspec.MsgspecError, KeyError, TypeError, UnicodeError, RecursionError) as error:
        log.warning("Unreadable request: %.200r", error)
        raise InputError("The server could not read that. Reload the page, then try again.") from None


def _id(message: object) -> object:
    return message.get("id") if isinstance(message, dict) else None
