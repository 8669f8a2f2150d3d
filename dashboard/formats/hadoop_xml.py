"""Hadoop's configuration XML, with the place of every property, so that one can change and the rest stay as it is."""

from dataclasses import dataclass, field

from dashboard.formats.xml_text import guarded_parser, naming_the_line
from dashboard.scenario.base import InputError

MAX_PROPERTIES = 1_000_000
MAX_NESTING = 50
JAVA_SPACE = "".join(map(chr, range(33)))  # What String.trim removes.
Span = tuple[int, int]  # Of the file's UTF-8 bytes.


@dataclass(slots=True)
class Property:
    line: int
    start: int
    end: int = 0
    key: str = ""
    value: str | None = None  # None: missing or empty, and Hadoop then ignores the property.
    final: bool = False
    value_span: Span | None = None  # The text between <value> and </value>.


@dataclass
class Document:
    content: bytes
    properties: list[Property] = field(default_factory=list)
    remarks: list[Span] = field(default_factory=list)  # Comments, and the text of descriptions.
    includes: list[tuple[int, str]] = field(default_factory=list)  # Each XInclude's line and file.
    closing: int = 0  # Where </configuration> starts.

    def winners(self) -> dict[str, Property]:
        """The property that counts for each key. Matches Configuration.loadProperty."""
        winners: dict[str, Property] = {}
        locked: set[str] = set()
        for each in self.properties:
            if each.key and each.value is not None and each.key not in locked:
                winners[each.key] = each
            if each.final:
                locked.add(each.key)
        return winners

    def spliced(self, edits: list[tuple[Span, str]]) -> str:
        """The text with each span replaced. A span inside an earlier one is gone with it."""
        pieces, position = [], 0
        for (start, end), text in sorted(edits, key=lambda edit: edit[0]):
            if start >= position:
                pieces += [self.content[position:start], text.encode()]
                position = end
            elif start == end:
                pieces.append(text.encode())
        return b"".join([*pieces, self.content[position:]]).decode()

    def with_its_lines(self, start: int, end: int) -> Span:
        """The span, widened to whole lines if nothing else is on them."""
        before = start
        while self.content[before - 1 : before] in (b" ", b"\t"):
            before -= 1
        after = self.content[end : end + 200]
        rest, newline, _ = after.partition(b"\n")
        if self.content[before - 1 : before] == b"\n" and newline and not rest.strip():
            return before, end + len(rest) + 1
        return start, end


def parse(text: str) -> Document:
    return _Parser(text).document


class _Parser:
    """Matches Configuration.Parser: names are trimmed, values are not, and attributes may stand for elements."""

    def __init__(self, text: str) -> None:
        self.document = Document(text.encode())
        self.current: Property | None = None
        self.text: list[str] = []
        self.field_start = self.depth = 0
        self.parser = guarded_parser()
        self.parser.StartElementHandler = self.open
        self.parser.EndElementHandler = self.close
        self.parser.CharacterDataHandler = self.text.append
        self.parser.CommentHandler = self.comment
        with naming_the_line():
            self.parser.Parse(self.document.content, True)

    def open(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING or len(self.document.properties) > MAX_PROPERTIES:
            raise InputError(
                f"line {self.parser.CurrentLineNumber}: a configuration may hold {MAX_PROPERTIES:,} properties, "
                f"nested {MAX_NESTING} deep, and this is past the limit."
            )
        if tag in ("name", "value", "final", "description"):
            self.text.clear()
            self.field_start = self.parser.CurrentByteIndex
        elif tag == "property":
            self.current = Property(self.parser.CurrentLineNumber, self.parser.CurrentByteIndex)
            if attributes:
                self.current.key = attributes.get("name", "")
                self.current.value = attributes.get("value")
                self.current.final = attributes.get("final") == "true"
        elif tag.rpartition(":")[2] == "include":
            self.document.includes.append((self.parser.CurrentLineNumber, attributes.get("href", "")))

    def close(self, tag: str) -> None:
        self.depth -= 1
        current, content, position = self.current, self.document.content, self.parser.CurrentByteIndex
        if not self.depth:
            self.document.closing = position
        elif current is None:
            return
        elif tag == "name":
            current.key = "".join(self.text).strip(JAVA_SPACE) or current.key
        elif tag == "value":
            current.value = "".join(self.text) or current.value
            if content.startswith(b"</value", position):
                current.value_span = (content.index(b">", self.field_start) + 1, position)
        elif tag == "description" and content.startswith(b"</description", position):
            self.document.remarks.append((content.index(b">", self.field_start) + 1, position))
        elif tag == "final":
            current.final = "".join(self.text) == "true"
        elif tag == "property":
            # The parser stands before an end tag, but after an element that closes itself.
            current.end = content.index(b">", position) + 1 if content.startswith(b"</property", position) else position
            self.document.properties.append(current)
            self.current = None

    def comment(self, text: str) -> None:
        start = self.parser.CurrentByteIndex
        self.document.remarks.append((start, self.document.content.index(b"-->", start + 4) + 3))
