"""One given file: its text, its syntax, and its data, parsed once and only when a reader asks."""

import io
import json
import re
from functools import cached_property
from typing import Any

import msgspec

from dashboard.formats import xml_text
from dashboard.scenario.base import InputError
from dashboard.scenario.errors import explain
from dashboard.scenario.limits import MAX_NODES, check_containers, within
from dashboard.scenario.validation import check_tree_size

MAX_VALUES = 20_000_000  # A parsed value takes many times the memory of its text.
HEAD = 64_000  # Text formats are recognised from this many characters.
LARGE = 2**21  # Parsing this much takes longer than a refusal may, so limits are first checked on the text.
_QUEUE_LIST = re.compile(
    r"""(yarn\.scheduler\.capacity\.root[\w.-]{0,2000}\.queues)["']?\s*(?:</name>\s*<value>|[=:]\s*["']?)([^<"'\n]*)"""
)
_JSON_COUNT = re.compile(r'"count"\s*:\s*(\d{1,15})')
_YAML_COUNT = re.compile(r"count(?<![\w.-]count): +(\d{1,15})")
_XML = re.compile(r"\s*<")
_JSON = re.compile(r'\s*(?:\[\s*)*+(?:\{\s*["}]|(?<=[\[\s])\])|\s*\[\s*"')
_SPACE = re.compile(r"[\s,]*")


class Source:
    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self.has_mark = content.startswith(b"\xef\xbb\xbf")  # A byte-order mark, which an export puts back.
        self.text = _decode(content)
        self.syntax = "xml" if _XML.match(self.text) else "json" if _JSON.match(self.text, 0, HEAD) else "text"
        if self.syntax == "text" and "\r" in self.text:
            self.text = io.StringIO(self.text, newline=None).read()
        self.head = self.text[:HEAD]
        self.repeats: list[str] = []
        values = sum(map(content.count, (b"<",) if self.syntax == "xml" else (b",", b"[", b"{", b"\n")))
        within(values, MAX_VALUES, "values", "Take a shorter period.")
        if len(content) > LARGE:
            check_tree_size(dict(_QUEUE_LIST.findall(self.text)))

    @cached_property
    def keys(self) -> frozenset[str]:
        """What most formats are known by: XML's root element, or the fields of the first object."""
        if self.syntax == "xml":
            return frozenset([xml_text.root_tag(self.text)])
        if self.syntax == "json":
            try:
                return frozenset(msgspec.json.decode(self.text, type=dict[str, msgspec.Raw]))
            except msgspec.MsgspecError:
                pass  # A list, several documents or a fault: `data` tells which.
        first = self.data[0] if isinstance(self.data, list) and self.data else self.data
        return frozenset(map(str, first)) if isinstance(first, dict) else frozenset()

    @cached_property
    def data(self) -> Any:
        """JSON documents that follow each other come as a list."""
        if self.syntax == "xml":
            return xml_text.to_data(self.text)
        if len(self.text) > LARGE:
            self._check_counts()
        if self.syntax == "json":
            try:
                return msgspec.json.decode(self.text)
            except msgspec.MsgspecError:
                return _json_documents(self.text)
        from dashboard.formats import yaml_text  # PyYAML is slow to import.

        return yaml_text.parse(self.text, self.repeats)

    def _check_counts(self) -> None:
        """In a scenario and in an SLS trace, each `count` is of containers or of nodes."""
        is_json = self.syntax == "json"
        counts = _JSON_COUNT.findall(self.text) if is_json else _YAML_COUNT.findall(re.sub("#.*", "", self.text))
        check_containers(sum(map(int, counts)) - MAX_NODES, " or more")

    def shaped[T](self, shape: type[T]) -> T:
        """The data as records. Fields that no record has are skipped, which saves most of the time and memory."""
        if self.syntax == "xml":
            records = msgspec.json.schema(shape)["$defs"].values()
            fields = frozenset(name for record in records for name in record["properties"])
            return shaped(xml_text.to_data(self.text, fields), shape)
        if self.syntax == "json" and "data" not in vars(self):
            try:
                return msgspec.json.decode(self.text, type=shape, strict=False)
            except msgspec.MsgspecError:
                pass  # The slow way names the place.
        return shaped(self.data, shape)


def shaped[T](data: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(explain(error, data, shape)) from error


def many[T](value: T | list[T] | None) -> list[T]:
    """Hadoop's REST answers give a list of one as the bare item, and a list of none as null."""
    return value if isinstance(value, list) else [] if value is None else [value]


def _decode(content: bytes) -> str:
    if content.startswith((b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")):
        raise InputError("this is a workbook or an archive. Save the sheet as CSV, or unpack the archive.")
    encoding = xml_text.declared_encoding(content[:100].decode("latin-1")) or json.detect_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: this is not {encoding.upper()} text. Save the file as UTF-8.") from error
    except (LookupError, UnicodeError) as error:
        raise InputError(f"line 1: the encoding {encoding} is unknown. Save the file as UTF-8.") from error


def _json_documents(text: str) -> Any:
    decoder, documents, position = json.JSONDecoder(), [], len(text) - len(text.lstrip())
    try:
        while position < len(text):
            document, position = decoder.raw_decode(text, position)
            documents.append(document)
            position = gap.end() if (gap := _SPACE.match(text, position)) else position
    except json.JSONDecodeError as error:
        early = " The file ends early." if error.pos >= len(text.rstrip()) or "Unterminated" in error.msg else ""
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(
            f"line {error.lineno}, column {error.colno}: this is not valid JSON: {cause}.{early}"
        ) from error
    except ValueError as error:
        raise InputError("a number has thousands of digits.") from error
    return documents[0] if len(documents) == 1 else documents
