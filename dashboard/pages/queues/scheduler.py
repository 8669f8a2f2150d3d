"""The settings of the whole scheduler, a topic at a time."""

from typing import get_args

from dashboard.components import controls, ui
from dashboard.components.tree.sources import Queues
from dashboard.core.yarn.config.catalogue import SETTINGS, default_of, named_key
from dashboard.core.yarn.config.settings.kinds import CLUSTER, RESOURCE, USER, Setting
from dashboard.edits.typed import set_field
from dashboard.pages.queues.rows import Rows, setting_row
from dashboard.scenario.yarn import HadoopVersion
from dashboard.web import h
from dashboard.web.actions import edit, view
from dashboard.web.frame import Frame

_TITLES = {"Placement": "Mappings and rules", "Access": "Access (ACLs)", "Heartbeats": "Heartbeats and async"}
_TOPICS: dict[str, list[Setting]] = {}
for _setting in SETTINGS:
    if _setting.scope in (CLUSTER, RESOURCE, USER):
        _TOPICS.setdefault(_setting.topic, []).append(_setting)


def scheduler_tab(frame: Frame, source: Queues) -> h.Element:
    rows = Rows(frame, source)
    search = frame.view.get("setting", "").strip()
    topic = "" if search else frame.view["topic"] if frame.view.get("topic") in _TOPICS else next(iter(_TOPICS))
    settings = (
        _TOPICS[topic] if topic else [each for group in _TOPICS.values() for each in group if _matches(each, search)]
    )
    links = []
    for name, group in _TOPICS.items():
        count = sum(bool(source.properties.get(each.key)) for each in group)
        words = (
            h.span(_TITLES.get(name, name), cls="grow"),
            rows.mark(each.key for each in group),
            count > 0 and h.span(f"{count} set", cls="count"),
        )
        links.append(
            h.button(
                *words,
                act=view(topic=name, setting=None),
                type="button",
                aria_current="true" if name == topic else None,
            )
        )
    find = controls.text(
        search, view("setting"), live=True, type="search", placeholder="Find a setting", aria_label="Find a setting"
    )
    body = [_rows_of(rows, source, setting) for setting in settings] or h.p(
        "No scheduler setting matches.", cls="muted none-yet"
    )
    version = topic == next(iter(_TOPICS)) and _version(source)
    return h.div(
        ui.card(None, find, h.nav(*links, cls="topics", aria_label="Topics")),
        ui.card(_TITLES.get(topic, topic) or "Matching settings", h.div(version, body, key=topic)),
        cls="split topic-split",
    )


def _matches(setting: Setting, search: str) -> bool:
    return search.casefold() in f"{setting.topic} {setting.label} {setting.help} {setting.key}".casefold()


def _version(source: Queues) -> h.Element:
    choose = edit(set_field, ("yarn",), "hadoop")
    control = controls.select(source.configuration.hadoop, get_args(HadoopVersion), choose, aria_label="Hadoop version")
    return setting_row("Hadoop version", "The release whose behaviour and defaults are simulated.", "", control, None)


def _rows_of(rows: Rows, source: Queues, setting: Setting) -> h.Node:
    if setting.scope == USER:
        before, _, after = named_key(setting, "\0").partition("\0")
        return rows.per_user(setting, before, after)
    if setting.scope == RESOURCE:
        custom = source.configuration.resources[2:]
        return [
            rows.row(setting, named_key(setting, name), setting.default, f"{setting.label}: {name}") for name in custom
        ]
    return rows.row(setting, setting.key, default_of(setting, source.configuration.hadoop))
