"""The Share dialog: making links to a snapshot, and revoking them."""

from dashboard.components import controls, ui
from dashboard.components.shell.scenarios import ago, row
from dashboard.store.shares import Link, Shares
from dashboard.web import h
from dashboard.web.actions import browser, call, command
from dashboard.web.frame import Frame


@command
def create_link(frame: Frame) -> None:
    frame.require_saved()
    view = {key: value for key, value in frame.view.items() if not key.startswith("dialog")}
    Shares(frame.account).create(frame.document, frame.path, view)


@command
def revoke(frame: Frame, token: str) -> None:
    frame.require_saved()
    Shares(frame.account).revoke(token)
    frame.toast("The link no longer opens. Copies that people already have stay theirs.", "good")


def share_dialog(frame: Frame) -> h.Node:
    links = Shares(frame.account).listing()
    return ui.dialog(
        "Share",
        h.p(
            "A link opens this scenario as it is now, on this page and at this time. Everyone who opens it gets a "
            "private copy, including any imported files. Later changes, yours or theirs, stay apart."
        ),
        h.div(controls.button("Create a link", call(create_link), kind="primary", icon_name="link-45deg")),
        bool(links)
        and (h.h3("Your links", cls="eyebrow"), h.ul([_link_row(link) for link in links], cls="rows links")),
        wide=True,
    )


def _link_row(link: Link) -> h.Element:
    box = f"link-{link.token}"
    return row(
        link.name or "Untitled",
        f"Made {ago(link.created)}",
        # Only the browser knows the address that it reached the server by.
        h.element("Address", id=box, path=link.path, link=link.token, aria_label=f"Link to {link.name}"),
        controls.button("Copy", browser("copy", box), icon_name="copy"),
        controls.button("Revoke", call(revoke, link.token), kind="danger"),
        key=link.token,
    )
