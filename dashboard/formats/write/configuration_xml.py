"""capacity-scheduler.xml as the imported file with the changes spliced in, and other properties as fresh XML."""

import re
from collections import ChainMap

from dashboard.formats import hadoop_xml
from dashboard.formats.hadoop_xml import Document, Property, Span
from dashboard.formats.keys import PREFIX, is_scheduling
from dashboard.formats.variables import expand
from dashboard.scenario.yarn import Baseline

_EMPTY = '<?xml version="1.0" encoding="UTF-8"?>\n<configuration>\n</configuration>\n'
_LAYOUT = ("\n  <property>\n    <name>", "</name>\n    <value>", "</value>\n  </property>")
_PLAIN_PROPERTY = re.compile(r"<property>(\s*)<name>.*?</name>(\s*)<value>.*?(\s*)</property>", re.DOTALL)
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})


def fresh(properties: dict[str, str]) -> str:
    blocks = "".join(_block(_LAYOUT, key, value) for key, value in properties.items())
    return _EMPTY.replace("<configuration>", "<configuration>" + blocks)


def scheduler_file(properties: dict[str, str], baseline: Baseline | None) -> str:
    baseline = baseline or Baseline()
    if baseline.xml is None:
        # In the import's order, so that the diff shows changes and not moves.
        keys = {**baseline.properties, **properties}
        return fresh({key: properties[key] for key in keys if key.startswith(PREFIX) and key in properties})
    document = hadoop_xml.parse(baseline.xml)
    if not document.properties:
        return scheduler_file(properties, None)
    winners = document.winners()
    variables = {key: each.value or "" for key, each in winners.items() if not is_scheduling(key)}
    layout = _layout(document)
    edits: list[tuple[Span, str]] = []
    written = set()
    # An empty value does not count as a setting, but is the place for one.
    slots = {each.key: each for each in document.properties} | winners
    for each in document.properties:
        value = properties.get(each.key)
        if not value:
            if each.value is not None and (is_scheduling(each.key) or each.key in baseline.properties):
                edits.append((document.with_its_lines(each.start, each.end), ""))
            else:
                written.add(each.key)
        elif slots[each.key] is each:
            written.add(each.key)
            if not _already_says(
                each, value, ChainMap(properties, variables), ChainMap(baseline.properties, variables)
            ):
                edits.append(_setting(each, value, layout))
    added = {key: value for key, value in properties.items() if key.startswith(PREFIX) and key not in written}
    return document.spliced(edits + _additions(document, added, layout))


def _already_says(old: Property, value: str, now: ChainMap[str, str], imported: ChainMap[str, str]) -> bool:
    if old.value is None or "${" not in old.value:
        return old.value == value
    expanded = expand(old.key, old.value, now)
    if "${" in expanded and expanded == expand(old.key, old.value, imported):
        # A variable from another file is no longer known, but the import recorded what it gave.
        expanded = imported.get(old.key, "")
    return value in (expanded, old.value)


def _setting(old: Property, value: str, layout: tuple[str, str, str]) -> tuple[Span, str]:
    if old.value_span:
        return old.value_span, value.translate(_ESCAPES)
    final = "</value><final>true</final>" if old.final else "</value>"
    return (old.start, old.end), _block(layout, old.key, value).lstrip().replace("</value>", final)


def _additions(document: Document, added: dict[str, str], layout: tuple[str, str, str]) -> list[tuple[Span, str]]:
    """Each new key follows the last property of its queue, or else of the nearest queue above."""
    last_under: dict[str, Property] = {}
    for each in document.properties if added else ():
        stem = each.key
        while stem := stem.rpartition(".")[0]:
            last_under[stem] = each
    edits = []
    for key, value in added.items():
        stem = key
        while stem and stem not in last_under:
            stem = stem.rpartition(".")[0]
        end = last_under.get(stem, document.properties[-1]).end
        edits.append(((end, end), _block(layout, key, value)))
    return edits


def _layout(document: Document) -> tuple[str, str, str]:
    """The file's own indentation and line ends, taken from its first property."""
    first = document.properties[0]
    plain = _PLAIN_PROPERTY.fullmatch(document.content[first.start : first.end][:5_000].decode(errors="ignore"))
    if not plain:
        return _LAYOUT
    indent = re.search(rb"(\r?\n[ \t]*)?\Z", document.content[max(0, first.start - 200) : first.start])
    before = indent[0].decode() if indent else ""
    return f"{before}<property>{plain[1]}<name>", f"</name>{plain[2]}<value>", f"</value>{plain[3]}</property>"


def _block(layout: tuple[str, str, str], key: str, value: str) -> str:
    return layout[0] + key.translate(_ESCAPES) + layout[1] + value.translate(_ESCAPES) + layout[2]
