"""${variables} in a property's value."""

import re
from collections.abc import Mapping

from dashboard.formats.keys import is_secret
from dashboard.scenario.base import InputError

MAX_SUBSTITUTIONS = 20
MAX_GROWTH = 100_000  # Characters that one value may gain.
VARIABLE = re.compile(r"\$\{([^}$ ]{1,500})\}")


def expand(key: str, value: str, known: Mapping[str, str]) -> str:
    """Matches Configuration.substituteVars, which stops at the first variable that it cannot resolve.

    The environment and system properties are the ResourceManager's, not ours, so they count as unset; so do secrets.
    """
    written = value
    longest = len(value) + MAX_GROWTH
    for _ in range(MAX_SUBSTITUTIONS):
        found = VARIABLE.search(value)
        if not found:
            return value
        name = found[1]
        fallback = re.fullmatch(r"env\.[^:-]+:?-(.*)", name)
        replacement = fallback[1] if fallback else known.get(name)
        if replacement is None or is_secret(name, replacement):
            return value
        if found[0] in replacement:
            return written
        value = value[: found.start()] + replacement + value[found.end() :]
        if len(value) > longest:
            raise InputError(f"The variables in {key} expand by more than {MAX_GROWTH:,} characters, the limit.")
    raise InputError(
        f"The variables in {key} need {MAX_SUBSTITUTIONS} substitutions or more, which Hadoop refuses. "
        "Look for two that refer to each other."
    )
