"""What every part of a scenario shares: the record type, field types and the error for bad input."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_SECONDS = 10 * 365 * 86_400

Name = Annotated[str, Meta(min_length=1, max_length=1_000)]
Seconds = Annotated[float, Meta(ge=0, le=MAX_SECONDS)]
Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]


class InputError(Exception):
    """Input that cannot be used. The message names the place and the fix, and is shown as it is."""


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """An immutable part of a scenario. Change one with `msgspec.structs.replace`.

    Records form no cycles, so the garbage collector need not walk the many thousands that a workload has.
    """
