"""Long lists, a page at a time."""

from dashboard.components import controls
from dashboard.web import h
from dashboard.web.actions import view


def page_start(asked: str | None, size: int, total: int, default: int = 0) -> int:
    """The first row of the page that holds the row asked for in the view, or else row `default`."""
    row = int(asked) if asked and asked.isdecimal() else default
    return min(row, max(total - 1, 0)) // size * size


def pager(key: str, start: int, size: int, total: int) -> h.Element | None:
    """`key` is the view key that holds the first row."""
    if total <= size:
        return None
    end = min(start + size, total)

    def turn(icon: str, label: str, row: int, disabled: bool) -> h.Element:
        return controls.icon_button(icon, label, view("", **{key: str(row)}), cls="small", disabled=disabled)

    return h.div(
        h.span(f"{start + 1:,}–{end:,} of {total:,}", cls="grow muted small"),
        turn("chevron-bar-left", "First page", 0, not start),
        turn("chevron-left", "Previous page", max(start - size, 0), not start),
        turn("chevron-right", "Next page", end, end == total),
        turn("chevron-bar-right", "Last page", total - 1, end == total),
        cls="pager",
    )
