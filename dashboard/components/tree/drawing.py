"""The tree's rows. assets/tree.js adds the keyboard, folding and dragging."""

from dashboard.charts.colours import NEUTRAL
from dashboard.components import controls, ui
from dashboard.components.paging import page_start, pager
from dashboard.components.tree.outline import OPEN_ROWS, Row
from dashboard.components.tree.sources import Source, source_of
from dashboard.core.problems import ERROR, Problem
from dashboard.web import h
from dashboard.web.actions import browser, view
from dashboard.web.frame import Frame

PAGE_ROWS = 150
_VIEW_KEYS = ("queue", "folds", "find", "rows", "typed")


def tree(frame: Frame, *, compact: bool = True, partition: str = "") -> h.Section:
    """It fills a flex column and scrolls inside. When `compact`, a second click on a row lets go of it."""
    state = [frame.view.get(key) for key in _VIEW_KEYS]
    return h.lazy(
        "tree", lambda: _Tree(frame, compact, partition).draw(), frame.digest, frame.system, compact, partition, state
    )


class _Tree:
    def __init__(self, frame: Frame, compact: bool, partition: str) -> None:
        self.view = frame.view
        self.compact = compact
        self.source = source = source_of(frame, partition)
        self.chosen = chosen_in(frame, source, first=not compact)
        self.searchable = not compact or len(source.outline.parents) > OPEN_ROWS
        self.search = frame.view.get("find", "") if self.searchable else ""
        self.folds = source.outline.held_open(self.chosen, frame.view.get("folds", ""))
        self.below: dict[str, list[Problem]] = {}
        for path, problems in source.problems_of.items():
            for ancestor in source.outline.ancestors(path):
                self.below.setdefault(ancestor, []).extend(problems)

    def draw(self) -> h.Element:
        source = self.source
        rows = source.outline.rows(self.chosen, self.view.get("folds", ""), self.search)
        at = next((position for position, row in enumerate(rows) if row.path == self.chosen), 0)
        start = page_start(self.view.get("rows"), PAGE_ROWS, len(rows), at)
        shown = rows[start : start + PAGE_ROWS]
        tab_stop = at - start if start <= at < start + PAGE_ROWS else 0
        items = [self._row(row, position == tab_stop) for position, row in enumerate(shown)]
        nothing = f"No {source.noun} matches." if self.search else f"There are no {source.noun}s yet."
        return h.div(
            self.searchable and self._tools(),
            h.div(h.span(source.noun.title()), *map(h.span, source.headings), cls="tree-head", aria_hidden=True),
            h.div(
                h.div(*items, role="tree", aria_label=f"{source.noun.title()}s") if rows else h.p(nothing, cls="muted"),
                cls="tree-rows",
                key=start,
            ),
            self._imbalance(),
            pager("rows", start, PAGE_ROWS, len(rows)),
            cls=h.classes("tree", "compact" if self.compact else "full"),
        )

    def _tools(self) -> h.Element:
        words, size = f"Find a {self.source.noun}", "small" if self.compact else ""
        find = view("find", rows=None, folds=None)
        return h.div(
            controls.text(
                self.search, find, live=True, type="search", placeholder=words, aria_label=words, cls=f"grow {size}"
            ),
            controls.icon_button("arrows-expand", "Expand all", view(folds="+", rows=None), cls=size),
            controls.icon_button("arrows-collapse", "Collapse all", view(folds="-", rows=None), cls=size),
            cls="tree-tools",
        )

    def _row(self, row: Row, is_tab_stop: bool) -> h.Element:
        source, path = self.source, row.path
        text, change = source.value(path)
        chosen, tabindex = path == self.chosen, 0 if is_tab_stop else -1
        value: h.Node = h.span(text, cls="tree-fixed")
        if change:
            label = f"{source.headings[0]} of {path}"
            value = controls.text(
                text,
                change.then(typed=path),
                cls="small quiet num",
                aria_label=label,
                tabindex=tabindex,
                placeholder="–",
            )
        return h.div(
            h.span(
                self._toggle(row),
                _sign(source.colours[path], is_parent=row.is_open is not None),
                h.span(source.name(path), cls="truncate", title=path),
                row.is_open is False and h.span(len(source.outline.children[path]), cls="tree-count"),
                _mark(source.problems_of.get(path, []) + (self.below.get(path, []) if row.is_open is False else [])),
                cls="tree-name",
                style={"--depth": min(row.depth, 8)},
                draggable=None if self.compact or not change else True,
            ),
            value,
            h.span(source.size(path), cls="num muted"),
            act=view(
                queue=None if chosen and self.compact else path,
                rows=None,
                **({"folds": self.folds} if self.folds else {}),
            ),
            key=path,
            cls="tree-row",
            role="treeitem",
            tabindex=tabindex,
            data_path=path,
            aria_description=path,
            aria_level=row.depth + 1,
            aria_posinset=row.position,
            aria_setsize=len(source.outline.children[source.outline.parents[path]]),
            aria_expanded=row.is_open,
            aria_selected=chosen,
        )

    def _toggle(self, row: Row) -> h.Element:
        if row.is_open is None:
            return h.span(cls="tree-toggle")
        fold = browser("fold", row.path, not row.is_open)
        # For the pointer only: the row itself says whether it is open, and folds by the arrow keys.
        return h.button(
            ui.icon("chevron-right"), act=fold, type="button", cls="tree-toggle", tabindex=-1, aria_hidden=True
        )

    def _imbalance(self) -> h.Element | None:
        """Offered for the parent of the value typed last, or else the first that Hadoop complains of."""
        source, typed = self.source, self.view.get("typed")
        suspects = [source.outline.parents.get(typed or "", ""), *source.problems_of]
        for parent in filter(None, suspects[:20]):
            if found := source.imbalance(parent, typed):
                words = h.span(h.b(source.name(parent)), ": ", found[0].lower(), cls="grow truncate", title=parent)
                return h.div(words, controls.button("Rebalance", found[1], cls="small"), cls="tree-sum tone-warn")
        return None


def chosen_in(frame: Frame, source: Source, *, first: bool) -> str:
    """The queue in the view if the tree has it; else the first, or none."""
    path = frame.view.get("queue", "")
    return path if path in source.outline.parents else next(iter(source.outline.children[""]), "") if first else ""


def _sign(colour: str, *, is_parent: bool) -> h.Element:
    """A parent with no colour of its own in the charts is only a folder."""
    return ui.icon("folder2") if is_parent and colour == NEUTRAL else ui.swatch(colour)


def _mark(problems: list[Problem]) -> h.Element | None:
    if not problems:
        return None
    errors = [problem for problem in problems if problem.severity == ERROR]
    tone = "bad" if errors else "warn"
    words = (errors or problems)[0].message + (f" And {len(problems) - 1} more." if problems[1:] else "")
    return h.i(cls=f"bi bi-{ui.TONE_ICONS[tone]}-fill toned tone-{tone}", role="img", title=words, aria_label=words)
