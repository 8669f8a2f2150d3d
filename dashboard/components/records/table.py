"""A list of records as rows that are edited in place. A row opens to show the rest of its fields and its own lists.

The open one is the view's `open`, such as yarn.apps.3 or yarn.apps.3.requests.0.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, get_args

from dashboard.analysis.units import resource_label
from dashboard.components import controls, ui
from dashboard.components.paging import page_start, pager
from dashboard.components.records.inputs import NUMERIC_FORMS, Inputs
from dashboard.components.records.wording import NOUNS, words_for
from dashboard.edits.records import Place, duplicate_record, field_types, remove_record, value_at
from dashboard.edits.starters import add_starter
from dashboard.edits.typed import shapes_of
from dashboard.scenario.mesos import AgentGroup, Framework, Reservation, TaskRequest, Volume
from dashboard.scenario.model import Event
from dashboard.scenario.yarn import App, NodeGroup, Request, Stream
from dashboard.web import h
from dashboard.web.actions import edit, view
from dashboard.web.frame import Frame

PAGE_ROWS = 20
SEARCH_FROM = 10
_COLUMNS: dict[type, tuple[str, ...]] = {
    NodeGroup: ("name", "count", "resources", "racks", "partition", "price"),
    AgentGroup: ("name", "count", "resources", "region", "price"),
    Reservation: ("roles", "resources", "dynamic"),
    Volume: ("name", "role", "disk", "shared"),
    App: ("name", "queue", "user", "submit"),
    Request: ("count", "resources", "duration"),
    TaskRequest: ("count", "resources", "duration"),
    Stream: ("name", "queue", "apps_per_hour", "containers", "resources", "duration"),
    Framework: ("name", "roles", "submit", "tasks_per_offer", "refuse_seconds"),
    Event: ("at", "kind", "target"),
}
_ELSEWHERE = ("capabilities",)  # The matrix edits these.
_SEARCHED = ("name", "queue", "user", "target")


class Extra(NamedTuple):
    """A last column that is only read."""

    heading: str
    of: Callable[[Any], h.Node]


def record_card(
    frame: Frame,
    title: str,
    place: Place,
    empty: str,
    *actions: h.Node,
    extra: Extra | None = None,
    only: Callable[[Any], bool] | None = None,
) -> h.Element:
    inputs = Inputs(frame, str(place[-1]))
    table = _Table(frame, inputs, place, extra)
    if only:
        table.listed = [position for position in table.listed if only(table.records[position])]
    body = table.draw() or h.p(empty, cls="muted none-yet")
    heading = (title, bool(table.listed) and h.span(f"{len(table.listed):,}", cls="count"))
    tools = (table.search_box(), *actions, table.add_button(), bool(table.listed) and table.help_button())
    return ui.card(
        heading,
        bool(table.listed) and table.column_help(),
        body,
        inputs.suggestions(),
        actions=tools,
        cls="flush records-card",
        aria_label=title,
    )


class _Table:
    def __init__(self, frame: Frame, inputs: Inputs, place: Place, extra: Extra | None = None) -> None:
        self.frame = frame
        self.inputs = inputs
        self.place = place
        self.extra = extra
        self.address = ".".join(map(str, place))
        self.records = value_at(frame.scenario, place)
        self.listed: Sequence[int] = range(len(self.records))
        self.kind: type = get_args(field_types(type(value_at(frame.scenario, place[:-1])))[str(place[-1])])[0]
        self.noun = NOUNS[self.kind]
        self.shapes = shapes_of(self.kind)
        self.columns = [
            (field, resource)
            for field in _COLUMNS[self.kind]
            for resource in (inputs.resources if field == "resources" else [""])
        ]
        self.rest = [field for field in self.shapes if field not in (*_COLUMNS[self.kind], *_ELSEWHERE)]
        self.is_nested = len(place) > 2
        self.owner = self.address.rpartition(".")[0] if self.is_nested else None
        name = f"{'inner' if self.is_nested else ''}{place[-1]}"
        self.page_key, self.search_key = f"{name}_from", f"{name}_find"
        self.is_searchable = len(self.records) > SEARCH_FROM

    def add_button(self) -> h.Element:
        show = {"open": f"{self.address}.{len(self.records)}", self.page_key: None, self.search_key: None}
        add = edit(add_starter, self.place, self.frame.system).then(**show)
        return controls.button(f"Add {self.noun}", add, icon_name="plus-lg", cls="small")

    def help_button(self) -> h.Element:
        is_open = self.frame.view.get("columns") == self.address
        toggle = view(columns=None if is_open else self.address)
        label = f"Explain the columns of {self.noun}s"
        return controls.icon_button("question-circle", label, toggle, cls="small", aria_expanded=is_open)

    def column_help(self) -> h.Element | None:
        if self.frame.view.get("columns") != self.address:
            return None
        explained = [words for field in _COLUMNS[self.kind] if (words := words_for(self.kind, field)).help]
        entries = [h.div(h.dt(words.label), h.dd(words.help, cls="help")) for words in explained]
        return h.dl(*entries, cls="fields column-help")

    def search_box(self) -> h.Element | None:
        if not self.is_searchable:
            return None
        find, label = view(self.search_key, **{self.page_key: None}), f"Search {self.noun}s"
        text = self.frame.view.get(self.search_key)
        return controls.text(text, find, live=True, type="search", placeholder=label, aria_label=label, cls="small")

    def draw(self) -> h.Element | None:
        if not self.listed:
            return None
        opened = self.frame.view.get("open", "").removeprefix(f"{self.address}.").partition(".")[0]
        at = int(opened) if opened.isdecimal() else -1
        found = self._found()
        start = page_start(
            self.frame.view.get(self.page_key), PAGE_ROWS, len(found), found.index(at) if at in found else 0
        )
        heads = [
            h.span(self._label(*column), cls=self._alignment(column[0]), title=self._help(column[0]))
            for column in self.columns
        ]
        widths = [self._width(field) for field, _ in self.columns] + ["minmax(0, 2fr)"] * bool(self.extra)
        return h.div(
            h.div(h.span(), *heads, self.extra and h.span(self.extra.heading), cls="record-head", aria_hidden=True),
            [
                self._row(position, position == at and bool(self.rest), start)
                for position in found[start : start + PAGE_ROWS]
            ],
            not found and h.p(f"No {self.noun} matches.", cls="muted none-yet"),
            pager(self.page_key, start, PAGE_ROWS, len(found)),
            cls=h.classes("records", len(widths) > 4 and "wide"),
            style={"--columns": f"{24 if self.rest else 0}px {' '.join(widths)} 50px"},
        )

    def _found(self) -> Sequence[int]:
        wanted = self.frame.view.get(self.search_key, "").strip().casefold()
        if not (wanted and self.is_searchable):
            return self.listed
        texts = attrgetter(*(field for field in _SEARCHED if field in self.shapes))
        return [position for position in self.listed if wanted in str(texts(self.records[position])).casefold()]

    def _label(self, field: str, resource: str) -> str:
        return resource_label(resource) if resource else words_for(self.kind, field).label

    def _help(self, field: str) -> str | None:
        return words_for(self.kind, field).help or None

    def _alignment(self, field: str) -> str:
        return "num" if self.shapes[field].form in NUMERIC_FORMS else ""

    def _width(self, field: str) -> str:
        if self._alignment(field) or self.shapes[field].form == "switch":
            return "minmax(0, 1fr)"
        return "minmax(0, 1.3fr)" if field in ("partition", "region", "user") else "minmax(0, 2fr)"

    def _row(self, position: int, is_open: bool, start: int) -> h.Element:
        record, place = self.records[position], (*self.place, position)
        name = getattr(record, "name", f"{self.noun} {position + 1}")
        stay = {self.page_key: str(start) if start else None}
        toggle = view("", open=self.owner if is_open else f"{self.address}.{position}", **stay)
        line = h.div(
            controls.icon_button(
                "chevron-right", f"Details of {name}", toggle, cls="small opener", aria_expanded=is_open
            )
            if self.rest
            else h.span(cls="opener"),
            *(self._cell(place, record, name, field, resource) for field, resource in self.columns),
            self.extra and h.span(self.extra.of(record), cls="record-extra muted truncate"),
            h.span(
                controls.icon_button(
                    "copy",
                    f"Duplicate {name}",
                    edit(duplicate_record, place).then(open=self.owner, **stay),
                    cls="small",
                ),
                controls.icon_button(
                    "trash3", f"Remove {name}", edit(remove_record, place).then(open=self.owner, **stay), cls="small"
                ),
                cls="record-actions",
            ),
            cls="record-line",
        )
        details = is_open and self._details(place, record)
        return h.div(
            line, details, key=position, cls=h.classes("record", is_open and "open"), role="group", aria_label=name
        )

    def _cell(self, place: Place, record: Any, name: str, field: str, resource: str) -> h.Element:
        label = self._label(field, resource)
        more = {"aria_label": f"{label} of {name}", "cls": f"quiet {self._alignment(field)}"}
        if resource:
            control = self.inputs.resource(place, record, field, resource, **more)
        else:
            control = self.inputs.control(place, record, field, **more)
        return h.div(control, cls=f"record-cell cell-{field}", data_label=label, title=self._help(field))

    def _details(self, place: Place, record: Any) -> h.Element:
        def of_form(*forms: str) -> list[str]:
            return [field for field in self.rest if self.shapes[field].form in forms]

        plain = [field for field in self.rest if field not in of_form("resources", "records", "switch")]
        fields = [self._field(place, record, field) for field in plain]
        if self.kind in (NodeGroup, AgentGroup):
            fields.append(self.inputs.other_resource(place))
        lists = {field: self._inner_list(place, field) for field in of_form("records")}
        return h.div(
            lists.pop("requests", None),
            h.div(*fields, *(self.inputs.control(place, record, field) for field in of_form("switch")), cls="fields"),
            [self.inputs.resource_group(place, record, field, self.inputs.resources) for field in of_form("resources")],
            *lists.values(),
            cls="record-details",
        )

    def _field(self, place: Place, record: Any, field: str) -> h.Element:
        words = words_for(self.kind, field)
        control = self.inputs.control(place, record, field, aria_label=words.label)
        return controls.field(words.label, control, help=words.help)

    def _inner_list(self, place: Place, field: str) -> h.Element:
        table, words = _Table(self.frame, self.inputs, (*place, field)), words_for(self.kind, field)
        table.is_searchable = False
        title = h.div(h.h3(words.label), h.span(words.help, cls="help grow"), table.add_button(), cls="part-title")
        return h.div(title, table.draw(), cls="inner-list")
