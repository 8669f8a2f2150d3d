"""Paired differences with 95% intervals, so that noise is not taken for a change."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from msgspec import Struct

# Student's t at 0.975, by degrees of freedom.
_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)


class Effect(Struct, frozen=True):
    """Means over the seeds. An infinite figure, null in JSON, is a wait that falls on work which never started."""

    before: float
    after: float
    change: float
    low: float | None  # The change's interval, if there were several seeds and every figure is finite.
    high: float | None
    direction: Literal["up", "down", "same", "unclear"]
    newly_never: int = 0  # On how many more seeds the later side is infinite.


def margin(values: Sequence[float]) -> float:
    """Half the width of the mean's interval."""
    freedom = len(values) - 1
    t = _T[freedom - 1] if freedom <= len(_T) else 1.96 + 2.373 / freedom + 3.06 / freedom**2
    mean = fmean(values)
    return t * math.sqrt(sum((value - mean) ** 2 for value in values) / freedom / len(values))


def paired(before: Sequence[float], after: Sequence[float]) -> Effect:
    pairs = list(zip(before, after, strict=True))
    changes = [0.0 if math.isclose(old, new, rel_tol=1e-9, abs_tol=1e-9) else new - old for old, new in pairs]
    means = fmean(before), fmean(after)
    if not any(changes):
        return Effect(*means, 0, None, None, "same")
    if all(map(math.isfinite, means)):
        change = fmean(changes)
        if len(pairs) == 1:
            return Effect(*means, change, None, None, "up" if change > 0 else "down")
        low, high = change - (half := margin(changes)), change + half
        return Effect(*means, change, low, high, "up" if low > 0 else "down" if high < 0 else "unclear")
    # Infinite waits have no mean to test, so only the signs count.
    ups, downs = sum(change > 0 for change in changes), sum(change < 0 for change in changes)
    chance = 2 * sum(math.comb(ups + downs, k) for k in range(min(ups, downs) + 1)) / 2 ** (ups + downs)
    lost, regained = changes.count(math.inf), changes.count(-math.inf)
    change = math.copysign(math.inf, (lost - regained) or (ups - downs))
    if len(pairs) in (lost, regained) or (chance < 0.05 and (ups > downs) == (change > 0)):
        return Effect(*means, change, None, None, "up" if change > 0 else "down", max(0, lost - regained))
    return Effect(*means, change, None, None, "unclear", max(0, lost - regained))
