"""Comparing and dividing amounts. Matches `DefaultResourceCalculator` and `DominantResourceCalculator`."""

from dashboard.core.yarn.config.model import Configuration, Vector
from dashboard.core.yarn.config.units import UNITS
from dashboard.core.yarn.java import divide, f32


def exceeds(
    configuration: Configuration,
    total: Vector,
    left: Vector,
    right: Vector,
    left_units: tuple[str, ...] = (),
    right_units: tuple[str, ...] = (),
) -> bool:
    """With no nodes, as at start-up, more of one resource and less of another counts as equal."""
    if not configuration.dominant:
        return left[0] > right[0]
    if any(total):
        return _shares(left, total) > _shares(right, total)
    if left_units or right_units:
        left = _in_one_unit(left, left_units or configuration.units)
        right = _in_one_unit(right, right_units or configuration.units)
    return left != right and all(ours >= theirs for ours, theirs in zip(left, right, strict=True))


def fraction(configuration: Configuration, total: Vector, part: Vector, whole: Vector) -> float:
    """`ResourceCalculator.divide`. It may be infinite or NaN."""
    if not configuration.dominant:
        return f32(divide(f32(float(part[0])), f32(float(whole[0])))) if part[0] or whole[0] else 0.0
    return f32(divide(_dominant_share(part, total), _dominant_share(whole, total)))


def added(vectors: list[Vector], nothing: Vector) -> Vector:
    return tuple([sum(amounts) for amounts in zip(nothing, *vectors, strict=True)])


def describe(configuration: Configuration, amounts: Vector) -> str:
    pairs = [f"{name}={amount}" for name, amount in zip(configuration.resources, amounts, strict=True) if amount]
    return "[" + ",".join(pairs) + "]"


def _shares(amounts: Vector, total: Vector) -> list[float]:
    return sorted([amount / whole for amount, whole in zip(amounts, total, strict=True) if whole], reverse=True)


def _dominant_share(amounts: Vector, total: Vector) -> float:
    largest = 0.0
    for position, whole in enumerate(total):
        if whole and amounts[position] / whole > largest:
            largest = amounts[position] / whole
    return largest


def _in_one_unit(amounts: Vector, units: tuple[str, ...]) -> Vector:
    return tuple([amount * UNITS.get(unit, UNITS[""]) for amount, unit in zip(amounts, units, strict=True)])
