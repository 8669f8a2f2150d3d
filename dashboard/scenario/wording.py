"""Small pieces of the messages that people read."""

from bisect import bisect
from collections.abc import Iterable
from difflib import get_close_matches

MOST_COMPARED = 2_000


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text}"' if len(text) <= 80 else f'"{text[:77]}..."'


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, with a leading space, or nothing if none is near."""
    by_lower = {choice.lower(): choice for choice in choices}
    word, names = word.lower()[:200], sorted(by_lower)
    # Comparing is slow, so among very many only the word's neighbours in the alphabet are tried.
    first = max(0, min(bisect(names, word) - MOST_COMPARED // 2, len(names) - MOST_COMPARED))
    nearest = get_close_matches(word, names[first : first + MOST_COMPARED], n=1)
    return f" Did you mean {quoted(by_lower[nearest[0]])}?" if nearest else ""


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(names: Iterable[str], most: int = 5) -> str:
    names = list(names)
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
