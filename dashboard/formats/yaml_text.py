"""YAML to plain data in which every scalar is the text that was written, so 0.10, 010 and no stay as they are.

The data is built straight from libyaml's events: that is several times faster than PyYAML's loader, runs no tag,
and lets aliases be counted before anything expands them.
"""

from collections import ChainMap
from typing import Any

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent, SequenceStartEvent

from dashboard.scenario.base import InputError
from dashboard.scenario.wording import quoted

MAX_NESTING = 200
MAX_ALIASED = 2_000_000  # Values, with each 50 characters of text as one more.
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))


def parse(text: str, repeats: list[str]) -> Any:
    """The one document in `text`. Keys that a mapping repeats are described in `repeats`; the last one wins."""
    try:
        documents = [document for document in _documents(text, repeats) if document is not None]
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{line}this is not valid YAML: {error.problem}.") from error
    except yaml.YAMLError as error:
        raise InputError("this is not a text file: it holds control characters.") from error
    if len(documents) > 1:
        raise InputError("this holds several YAML documents. Put each in a file of its own.")
    return documents[0] if documents else None


def _documents(text: str, repeats: list[str]) -> list[Any]:
    items: list[Any] = []  # Of the innermost open collection; a mapping's keys and values alternate.
    open_collections: list[tuple[list[Any], Any, int]] = []
    anchors: dict[str, tuple[Any, int]] = {}
    size = aliased = 0
    event: Any
    for event in iter(yaml.CBaseLoader(text).get_event, None):
        kind = type(event)
        if kind is ScalarEvent:
            value = None if event.value in _NULLS and not event.style else event.value
            if event.tag and event.tag.startswith("!"):  # CloudFormation's !Ref stays visible as an expression.
                value = f"{event.tag} {event.value}"
            items.append(value)
            weight = 1 + len(event.value) // 50
            size += weight
            if event.anchor:
                anchors[event.anchor] = (value, weight)
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            open_collections.append((items, event, size))
            items = []
            size += 1
            if len(open_collections) > MAX_NESTING:
                raise _fault(event, f"values are nested more than {MAX_NESTING} deep, which is the limit.")
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            outer, start, size_before = open_collections.pop()
            outer.append(_mapping(items, start, repeats) if kind is MappingEndEvent else items)
            items = outer
            if start.anchor:
                anchors[start.anchor] = (items[-1], size - size_before)
        elif kind is AliasEvent:
            if event.anchor not in anchors:
                raise _fault(event, f"the alias *{event.anchor} has no finished anchor above it.")
            value, weight = anchors[event.anchor]
            items.append(value)
            size += weight
            aliased += weight
            if aliased > MAX_ALIASED:
                raise _fault(event, f"aliases expand to more than {MAX_ALIASED:,} values, which is the limit.")
    return items


def _mapping(items: list[Any], start: Any, repeats: list[str]) -> dict[Any, Any]:
    keys = items[::2]
    try:
        mapping = dict(zip(keys, items[1::2], strict=True))
        if len(mapping) < len(keys):
            seen: set[str] = set()
            for key in keys:
                if key in seen:
                    repeats.append(f"{quoted(key)} is given twice in the block at line {start.start_mark.line + 1}")
                seen.add(key)
        if bases := mapping.get("<<"):
            bases = bases if isinstance(bases, list) else [bases]
            if all(isinstance(base, dict) for base in bases):
                del mapping["<<"]
                mapping = dict(ChainMap(mapping, *bases))
    except TypeError as error:
        raise _fault(start, "a key must be plain text. Is a {{ }} left to fill?") from error
    return mapping


def _fault(event: Any, problem: str) -> InputError:
    return InputError(f"line {event.start_mark.line + 1}: {problem}")
