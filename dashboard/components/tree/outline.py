"""Which rows of a tree are in view, given what is folded, searched for and chosen."""

from collections.abc import Mapping
from typing import NamedTuple

TOP = ""  # The parent of root, and of the top-level roles.
OPEN_ROWS = 40  # Levels start open while they fit in this many rows.


class Row(NamedTuple):
    path: str
    depth: int
    position: int  # Among its siblings, from 1.
    is_open: bool | None  # None for a leaf.


class Outline:
    def __init__(self, children: Mapping[str, list[str]]) -> None:
        self.children = children
        self.parents = {child: parent for parent, below in children.items() for child in below}

    def ancestors(self, path: str) -> list[str]:
        """Nearest first."""
        found = []
        while path := self.parents.get(path, TOP):
            found.append(path)
        return found

    def rows(self, chosen: str, folds: str, search: str) -> list[Row]:
        """`folds` is written by assets/tree.js: +path or -path for each one toggled, and + or - alone for all."""
        toggled = {token[1:]: token[0] == "+" for token in folds.split("|") if token}
        revealed = set(self.ancestors(chosen))
        matching = self._matching(search)
        open_depth = self._open_depth() if TOP not in toggled else 1
        rows = []
        pending = [(TOP, -1, 0)]
        while pending:
            path, depth, position = pending.pop()
            below = self.children[path]
            is_open = toggled.get(path, path in revealed or depth < open_depth or toggled.get(TOP, False))
            if matching is not None:
                below = [child for child in below if child in matching]
                is_open = toggled.get(path, True) and bool(below)
            if path:
                rows.append(Row(path, depth, position, is_open if self.children[path] else None))
            if is_open or not path:
                pending += reversed([(child, depth + 1, at) for at, child in enumerate(below, start=1)])
        return rows

    def held_open(self, chosen: str, folds: str) -> str:
        """New folds that keep the chosen row's branch open after another is chosen; empty if it stays open anyway."""
        toggled = {token[1:] for token in folds.split("|")}
        inner = self.ancestors(chosen)[::-1][1 if "-" in folds.split("|") else self._open_depth() :]
        tokens = [f"+{path}" for path in inner if path not in toggled]
        return "|".join([folds, *tokens]).strip("|") if tokens else ""

    def _matching(self, search: str) -> set[str] | None:
        if not (wanted := search.strip().casefold()):
            return None
        found = [path for path in self.parents if wanted in path.casefold()]
        return {*found, *(ancestor for path in found for ancestor in self.ancestors(path))}

    def _open_depth(self) -> int:
        level, depth = self.children[TOP], 0
        shown = len(level)
        while level := [child for path in level for child in self.children[path]]:
            shown += len(level)
            if shown > OPEN_ROWS and depth:
                break
            depth += 1
        return depth
