"""The unit suffixes that Hadoop takes on an amount of a resource."""

from typing import Final

from dashboard.core.yarn.java import LONG_MAX

MEMORY: Final = "memory-mb"
VCORES: Final = "vcores"
BUILT_IN: Final = (MEMORY, VCORES)

# Each in pico-units, so that all are whole numbers.
UNITS: Final[dict[str, int]] = {
    **{unit: 1000**power for power, unit in enumerate(["p", "n", "u", "m", "", "k", "M", "G", "T", "P"])},
    **{unit: 1000**4 * 1024 ** (power + 1) for power, unit in enumerate(["Ki", "Mi", "Gi", "Ti", "Pi"])},
}


def convert(amount: int, unit: str, wanted: str) -> int:
    """Matches `UnitsConversionUtil.convert`. Raises `ValueError` for an unknown unit or an overflow."""
    if unit not in UNITS or wanted not in UNITS:
        raise ValueError(unit)
    converted = abs(amount) * UNITS[unit] // UNITS[wanted]
    if converted > LONG_MAX:
        raise ValueError(amount)
    return converted if amount >= 0 else -converted
