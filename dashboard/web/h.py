"""Elements: a page as plain data, which assets/11-elements.js draws with React.

They cost a fraction of Dash's own html components on both sides, so a tree of 600 queues stays quick.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import msgspec

from dashboard.store.snapshot import digest_of


class Element(msgspec.Struct, array_like=True, gc=False):
    tag: str
    attributes: dict[str, Any]
    children: list[Any]


class Section:
    def __init__(self, name: str, build: Callable[[], Node], depends: tuple[object, ...] | None) -> None:
        self.name = name
        self.build = build
        self.depends = depends


type Node = Element | Section | str | float | bool | Iterable[Node] | None

_LEAVES = (Element, str, Section, int, float, type(None))
_REACT_NAMES = {"cls": "className", "for_": "htmlFor", "tabindex": "tabIndex", "colspan": "colSpan"}


def element(tag: str, /, *children: Node, **attributes: Any) -> Element:
    return Element(
        tag,
        {_attribute_name(name): value for name, value in attributes.items() if value is not None},
        [child if isinstance(child, _LEAVES) else element("", *child) for child in children],
    )


@cache
def _attribute_name(name: str) -> str:
    if name.startswith(("aria_", "data_")):
        return name.replace("_", "-")
    first, *rest = name.rstrip("_").split("_")
    return _REACT_NAMES.get(name) or first + "".join(word.title() for word in rest)


def classes(*names: str | bool | None) -> str:
    """Join the names that apply: `classes("row", selected and "selected")`."""
    return " ".join(name for name in names if name and isinstance(name, str))


def section(name: str, *children: Node) -> Section:
    """A part that is sent and redrawn only when it has changed."""
    return Section(name, lambda: children, None)


def lazy(name: str, build: Callable[[], Node], *depends: object) -> Section:
    """A section that is not even built while `depends`, which must be all that it shows, stay the same."""
    return Section(name, build, depends)


def dash(component: Any, *children: Node, on: Mapping[str, object] | None = None, **slots: Node) -> Element:
    """A Dash component. Setting a property named in `on` sends that action; `slots` are ones that hold elements."""
    filled = {name: element("", node) for name, node in slots.items()}
    return element("Dash", *children, component=component.to_plotly_json(), on=on, slots=filled)


@dataclass
class Painter:
    """Encodes a tree. Each section goes by its digest, and only those that the tab lacks are built and sent."""

    known: frozenset[str]
    sections: dict[str, msgspec.Raw]

    def encode(self, node: Node) -> bytes:
        return msgspec.json.encode(element("", node), enc_hook=self._encode_other)

    def _encode_other(self, value: Any) -> object:
        if isinstance(value, Section):
            return Element("Section", {"key": value.name, "digest": self._digest(value)}, [])
        if hasattr(value, "tolist"):  # NumPy's arrays and scalars.
            return value.tolist()
        raise NotImplementedError(f"A page cannot hold a {type(value).__name__}.")

    def _digest(self, part: Section) -> str:
        if part.depends is None:
            content = self.encode(part.build())
            digest = digest_of(content)
        else:
            digest = digest_of(msgspec.json.encode([part.name, part.depends], enc_hook=self._encode_other))
            content = b"" if digest in self.known else self.encode(part.build())
        if digest not in self.known:
            self.sections[digest] = msgspec.Raw(content)
        return digest


fragment = partial(element, "")
a = partial(element, "a")
aside = partial(element, "aside")
b = partial(element, "b")
br = partial(element, "br")
button = partial(element, "button")
caption = partial(element, "caption")
code = partial(element, "code")
col = partial(element, "col")
colgroup = partial(element, "colgroup")
dd = partial(element, "dd")
details = partial(element, "details")
div = partial(element, "div")
dl = partial(element, "dl")
dt = partial(element, "dt")
em = partial(element, "em")
fieldset = partial(element, "fieldset")
figcaption = partial(element, "figcaption")
figure = partial(element, "figure")
footer = partial(element, "footer")
form = partial(element, "form")
h1 = partial(element, "h1")
h2 = partial(element, "h2")
h3 = partial(element, "h3")
h4 = partial(element, "h4")
header = partial(element, "header")
hr = partial(element, "hr")
i = partial(element, "i")
input = partial(element, "input")
kbd = partial(element, "kbd")
label = partial(element, "label")
legend = partial(element, "legend")
li = partial(element, "li")
main = partial(element, "main")
mark = partial(element, "mark")
nav = partial(element, "nav")
ol = partial(element, "ol")
optgroup = partial(element, "optgroup")
option = partial(element, "option")
output = partial(element, "output")
p = partial(element, "p")
pre = partial(element, "pre")
select = partial(element, "select")
small = partial(element, "small")
span = partial(element, "span")
strong = partial(element, "strong")
summary = partial(element, "summary")
table = partial(element, "table")
tbody = partial(element, "tbody")
td = partial(element, "td")
textarea = partial(element, "textarea")
tfoot = partial(element, "tfoot")
th = partial(element, "th")
thead = partial(element, "thead")
time = partial(element, "time")
tr = partial(element, "tr")
ul = partial(element, "ul")
