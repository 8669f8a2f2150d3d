"""An endpoint's answer when it has nothing to list, such as /quota's {} and /weights' []."""

from dashboard.formats.draft import Draft
from dashboard.formats.source import Source


def recognises(source: Source) -> bool:
    return source.head.strip() in ("{}", "[]", "null") or (
        source.syntax == "json" and source.head.split() in (["{", "}"], ["[", "]"])
    )


def read(source: Source, draft: Draft) -> None:
    draft.say("an empty list.")
