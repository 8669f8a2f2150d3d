"""Preemption can hand the calculator a total with negative amounts. The values are those that Hadoop 3.4.3 returns."""

import pytest

from dashboard.core.yarn.calculator import Calculator
from dashboard.core.yarn.java import f32


@pytest.mark.parametrize(
    ("total", "more", "less", "quotient"),
    [
        ((-1, 3, 0), (4, 2, 0), (-2, 0, 0), 0.33333334),
        ((4, -1, 0), (3, -1, 0), (-2, -2, 0), 0.5),
        ((-2, 3, -2), (2, 3, 1), (1, 3, -1), 1.0),
        ((3, -1, -1), (2, 1, -1), (1, 1, -2), 0.5),
        ((3, 1, -1), (2, 4, 1), (-2, 4, -1), 1.0),
    ],
)
def test_more_is_a_smaller_share_of_a_negative_total(total, more, less, quotient):
    calculator = Calculator(True, (1, 1, 0))
    assert calculator.compare(total, more, less) < 0
    assert f32(calculator.share(total, more) / calculator.share(total, less)) == f32(quotient)
