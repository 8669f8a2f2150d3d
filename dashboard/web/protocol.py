"""The two messages between a tab (assets/10-exchange.js) and the server."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct

from dashboard.web.actions import Action

Token = Annotated[str, Meta(pattern=r"^[\w-]{1,64}$")]


class Sent(Struct):
    """One use of an action."""

    tab: Token
    number: Annotated[int, Meta(ge=0, lt=2**31)]
    action: Action
    scenario: str | None = None  # The one on the screen when it was used.
    values: list[Any] = []  # The control's value, if it has one.
    fields: dict[str, Any] = {}  # A form's values.
    again: bool = False  # Sent before, with no word that it was saved.


class Request(Struct):
    path: str = "/"
    view: dict[str, str] = {}
    scenario: str | None = None
    link: str | None = None  # A share link's token, to open first.
    theme: Literal["light", "dark"] = "light"
    actions: Annotated[list[Sent], Meta(max_length=1_000)] = []
    known: list[str] = []  # The sections that the tab holds.
    digest: str = ""  # Of the scenario that the tab holds a copy of.
    copy: bytes | None = None  # That copy, sent while the store is down.
    shown: tuple[str, int] | None = None  # An unfinished run on the screen, and how far it had come.
    polling: bool = False


class Toast(Struct):
    text: str
    tone: str = "info"


class Upload(Struct):
    name: str
    data: bytes


class Download(Struct):
    name: str
    data: bytes


class Reply(Struct, omit_defaults=True):
    path: str
    view: dict[str, str]
    scenario: str | None
    title: str = ""
    tree: Raw | None = None  # None: keep what is on the screen.
    sections: dict[str, Raw] = {}
    settled: dict[str, str] = {}  # By "tab/number": "" for an action that is done, or why it was refused.
    digest: str = ""
    copy: bytes | None = None
    unsaved: str = ""  # Why the store failed. The tab keeps the actions that are not settled, and tries again.
    wait: float = 0  # The visitor is over budget: nothing was done, so send it again after this many seconds.
    refresh: float | None = None
    shown: tuple[str, int] | None = None
    toasts: list[Toast] = []
    downloads: list[Download] = []
