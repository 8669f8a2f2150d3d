"""XML that cannot reach beyond itself: a document that declares entities is refused before any is expanded."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

from dashboard.scenario.base import InputError

MAX_NESTING = 200
CHUNK = 2**16
_DECLARED_ENCODING = re.compile(r"""<\?xml[^>]{0,40}encoding=["']([\w.-]{1,20})["']""")


class _RootFoundError(Exception):
    """Stops the parser at the first element."""


def declared_encoding(start: str) -> str | None:
    """None after a byte-order mark, which settles the matter."""
    return found[1] if (found := _DECLARED_ENCODING.match(start)) else None


def guarded_parser() -> expat.XMLParserType:
    parser = expat.ParserCreate("utf-8")

    def doctype(name: str, system_id: str | None, public_id: str | None, has_declarations: bool) -> None:
        if has_declarations:
            raise InputError(
                f"line {parser.CurrentLineNumber}: the DOCTYPE declares entities, which are refused because they can "
                "read other files or expand without limit. Remove it, and write the values in place."
            )

    parser.StartDoctypeDeclHandler = doctype
    return parser


@contextmanager
def naming_the_line() -> Iterator[None]:
    try:
        yield
    except expat.ExpatError as error:
        raise _malformed(error.lineno, error.code) from error
    except ElementTree.ParseError as error:
        raise _malformed(error.position[0], error.code) from error


def _malformed(line: int, code: int) -> InputError:
    cause = expat.ErrorString(code)
    hint = {
        expat.errors.XML_ERROR_NO_ELEMENTS: " The file ends early.",
        expat.errors.XML_ERROR_UNCLOSED_TOKEN: " The file ends early, or a comment is not closed.",
        expat.errors.XML_ERROR_INVALID_TOKEN: " Look for a bare & or <, curly quotes, or -- inside a comment.",
        expat.errors.XML_ERROR_MISPLACED_XML_PI: " Remove everything before <?xml, blank lines too.",
        expat.errors.XML_ERROR_TAG_MISMATCH: " An element above is not closed, or is spelt differently.",
        expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: " One element, such as <configuration>, must enclose the rest.",
    }.get(cause, "")
    return InputError(f"line {line}: this is not well-formed XML: {cause}.{hint}")


def root_tag(text: str) -> str:
    def stop(tag: str, attributes: dict[str, str]) -> None:
        raise _RootFoundError(tag)

    parser = guarded_parser()
    parser.StartElementHandler = stop
    try:
        with naming_the_line():
            parser.Parse(text, True)
    except _RootFoundError as found:
        return str(found)
    return ""


def to_data(text: str, wanted: frozenset[str] | None = None) -> dict[str, Any]:
    """A REST answer in the shape of its JSON twin, with only the `wanted` fields. Repeated elements make a list."""
    parser = ElementTree.XMLParser(target=(builder := ElementTree.TreeBuilder()))
    top = builder.start("", {})
    tag = root_tag(text)
    rows: list[tuple[str, Any]] = []
    start, step = 0, CHUNK
    with naming_the_line():
        while start < len(text):
            parser.feed(text[start : start + step])
            start, before = start + step, len(rows)
            # The root's finished children are converted and freed as they come: elements take far more memory.
            for root in top:
                rows += [(child.tag, _value(child, wanted)) for child in root[:-1]]
                del root[:-1]
                _check_nesting(root)
            # Expat rereads an unfinished token at each feed, so steps grow until something ends.
            step = CHUNK if len(rows) > before else min(2 * step, 64 * CHUNK)
        parser.close()
    return {tag: _grouped(rows + [(child.tag, _value(child, wanted)) for child in top[0]])}


def _check_nesting(element: ElementTree.Element) -> None:
    for _ in range(MAX_NESTING):
        if not len(element):
            return
        element = element[-1]
    raise InputError(f"elements are nested more than {MAX_NESTING} deep, which is the limit.")


def _value(element: ElementTree.Element, wanted: frozenset[str] | None) -> Any:
    if not len(element):
        return element.text
    children = element if wanted is None else [child for child in element if child.tag in wanted]
    return _grouped([(child.tag, _value(child, wanted) if len(child) else child.text) for child in children])


def _grouped(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) == len(pairs):
        return fields
    grouped: dict[str, list[Any]] = {}
    for tag, value in pairs:
        grouped.setdefault(tag, []).append(value)
    return {tag: values if len(values) > 1 else values[0] for tag, values in grouped.items()}
