"""Everything about the chosen queue: its capacity, then its other settings by topic."""

from dashboard.components import controls, ui
from dashboard.components.editing import problem_notices, shown_value
from dashboard.components.tree.sources import Queues
from dashboard.core.yarn.config.catalogue import (
    LEGACY_TEMPLATE,
    PARENT_TEMPLATE,
    SETTINGS,
    TEMPLATES,
    key_of,
    named_key,
    queue_settings,
)
from dashboard.core.yarn.config.settings import kinds
from dashboard.core.yarn.config.settings.kinds import Setting
from dashboard.edits.capacities import set_capacity
from dashboard.edits.keys import PREFIX
from dashboard.edits.settings import add_property
from dashboard.pages.queues.capacity import capacity_editor
from dashboard.pages.queues.dialogs import toolbar
from dashboard.pages.queues.rows import Rows
from dashboard.web import h
from dashboard.web.actions import edit, view
from dashboard.web.frame import Frame

# The catalogue's topics, each with a title and what it is about. Those that planners change most come first.
_TOPICS = {
    "Users": ("User limits", "How much one user may take"),
    "Apps": ("App limits and lifetimes", "How many apps may run, and for how long"),
    "Order": ("Ordering", "Who is served first"),
    "Preemption": ("Preemption", "Whether its containers can be taken back"),
    "Partitions": ("Partitions", "Which labelled nodes it may use"),
    "Capacity": ("Container sizes", "The largest that an app may ask for"),
    "Access": ("Access (ACLs)", "Who may submit, and who may administer"),
    "Created queues": ("Auto-created queues", "Whether children are created on demand"),
    "Tree": ("State", "Whether it takes new apps"),
}


def queue_card(frame: Frame, source: Queues, path: str) -> h.Element:
    rows, known = Rows(frame, source), source.configuration.queues.get(path)
    is_leaf = known.is_leaf if known else not source.tree.children[path]
    templates = _templates(source, path)
    template = frame.view["template"] if frame.view.get("template") in templates else ""
    if template:
        body = [_topics(rows, source, f"{path}.{template}", template != PARENT_TEMPLATE, is_template=True)]
    else:
        body = [
            capacity_editor(frame, source, rows, path),
            _topics(rows, source, path, is_leaf),
            _others(rows, source, path),
        ]
    choices = {"": "This queue"} | templates
    title = (
        ui.swatch(source.colours[path]),
        h.span(path, cls="truncate"),
        ui.badge("Leaf" if is_leaf else "Parent"),
    )
    return ui.card(
        title,
        problem_notices(frame, [each for each in source.problems if each.queue == path and each.key not in rows.drawn]),
        bool(templates) and h.div(controls.segmented("Settings of", template, choices, view("template"))),
        h.div(*body, key=template),
        actions=toolbar(source, path),
        cls="detail-card",
        aria_label=f"Settings of {path}",
    )


def _templates(source: Queues, path: str) -> dict[str, str]:
    """Those that the queue's way of creating children uses."""
    known = source.configuration.queues.get(path)
    if known is None:
        return {}
    legacy, flexible = known.template is not None, known.creates_flexibly
    return {name: label for name, label in TEMPLATES.items() if (legacy if name == LEGACY_TEMPLATE else flexible)}


def _topics(rows: Rows, source: Queues, path: str, is_leaf: bool, is_template: bool = False) -> h.Node:
    topics: dict[str, dict[str, Setting]] = {topic: {} for topic in ["Capacity"] * is_template + list(_TOPICS)}
    for setting in queue_settings(is_leaf):
        if setting.key != "queues" and (is_template or setting.kind != kinds.CAPACITY):
            partition = source.partition if setting.scope == kinds.PARTITION else ""
            topics.setdefault(setting.topic, {})[key_of(setting.key, path, partition)] = setting
    folds = []
    for topic, settings in topics.items():
        body: list[h.Node] = []
        for key, setting in settings.items():
            capacity = edit(set_capacity, path, partition=source.partition, setting=setting.key)
            change = capacity if setting.kind == kinds.CAPACITY else None
            body.append(rows.row(setting, key, _inherited(source, setting, path, key), change=change))
        for setting in SETTINGS:
            if setting.scope == kinds.QUEUE_USER and setting.topic == topic:
                before, _, after = named_key(setting, "\0", path).partition("\0")
                body.append(rows.per_user(setting, before, after))
        gist = [
            f"{each.label}: {shown_value(source.properties[key])}"
            for key, each in settings.items()
            if source.properties.get(key)
        ]
        leads = is_template and topic == "Capacity"
        title, about = (topic, "Guarantee and maximum") if leads else _TOPICS.get(topic, (topic, ""))
        folds.append(
            _fold(
                title,
                _gist(gist, about),
                body,
                rows.mark(settings),
                is_open=leads,
            )
        )
    return folds


def _inherited(source: Queues, setting: Setting, path: str, key: str) -> str:
    """What holds while the key is not set: an ancestor's value, the scheduler's, or the default."""
    ancestors = source.outline.ancestors(path) if "Inherited" in setting.help else []
    keys = [key_of(setting.key, path), *(key_of(setting.key, each) for each in ancestors)]
    if setting.key != "maximum-applications":  # The scheduler's own is for all queues together.
        keys.append(PREFIX + setting.key)
    found = (source.properties[each] for each in keys if each != key and source.properties.get(each))
    return setting.default if setting.kind == kinds.CAPACITY else next(found, setting.default)


def _others(rows: Rows, source: Queues, path: str) -> h.Element:
    prefix = key_of("", path)
    left = [key for key in source.properties if key.startswith(prefix) and key not in rows.drawn]
    keys = [key for key in left if source.tree.owner(key) == path and key != prefix + "queues"]
    form = controls.form(
        edit(add_property, prefix),
        controls.text(
            "", name="key", placeholder="Name, after the queue’s path", aria_label="Property name", cls="grow mono"
        ),
        controls.text("", name="value", placeholder="Value", aria_label="Property value", cls="grow mono"),
        controls.button("Set"),
        cls="cluster add-row",
    )
    gist = _gist([key.removeprefix(prefix) for key in keys], "Any key, as it is written")
    return _fold(
        "Other properties", gist, [[rows.raw(key, key.removeprefix(prefix)) for key in keys], form], rows.mark(keys)
    )


def _gist(values: list[str], otherwise: str) -> h.Element:
    """What a closed fold holds: the values that are set, or else what could be."""
    return h.span(" · ".join(values) or otherwise, cls=h.classes("gist truncate", bool(values) and "is-set"))


def _fold(title: str, gist: h.Node, body: h.Node, mark: h.Node, is_open: bool = False) -> h.Element:
    summary = h.summary(ui.icon("chevron-right"), h.span(title), mark, gist)
    return h.details(summary, h.div(body), cls="fold", key=title, open=bool(mark) or is_open)
