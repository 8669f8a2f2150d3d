from random import Random

import pytest

from dashboard.core.yarn.preemption.java_order import tree_order
from dashboard.core.yarn.preemption.timsort import TimSort

# What List.sort of JDK 17 makes of 0, 1, 2... under `outranks_or_is_older`.
FROM_JAVA = [
    "0 3 6 9 2 5 8 11 1 4 7 10",
    "0 33 23 3 36 26 6 39 9 12 15 43 13 16 29 42 19 32 2 35 5 38 18 8 41 21 24 27 30 22 25 28 31 11 1 44 34 14 4 37 17"
    " 7 40 20 10",
    "0 53 33 23 66 3 56 36 26 69 6 59 39 29 72 9 62 42 32 12 65 45 35 15 68 48 71 51 21 54 24 57 27 60 30 63 43 13 46"
    " 16 49 19 52 22 2 55 25 5 58 38 18 28 8 61 41 31 11 64 1 44 34 14 67 4 47 37 17 70 7 50 40 20 10",
]


def outranks_or_is_older(a, b):
    return a % 3 == 0 if {a % 3, b % 3} == {0, 1} else a * 37 % 53 < b * 37 % 53


@pytest.mark.parametrize("text", FROM_JAVA, ids=["one run", "two runs", "four runs"])
def test_an_order_that_is_not_transitive_comes_out_as_in_java(text):
    expected = [int(word) for word in text.split()]
    items = sorted(expected)
    TimSort(outranks_or_is_older).sort(items)
    assert items == expected


@pytest.mark.parametrize("length", [0, 1, 31, 32, 500])
def test_a_total_order_is_sorted_stably(length):
    items = Random(length).sample(range(length), length)
    expected = sorted(items, key=lambda item: item // 20)
    TimSort(lambda a, b: a // 20 < b // 20).sort(items)
    assert items == expected


def test_a_tree_holds_an_order_that_is_not_transitive_as_javas_tree_set_does():
    order = tree_order(
        list(range(20)), lambda a, b: a % 3 == 0 if {a % 3, b % 3} == {0, 1} else a * 41 % 211 < b * 41 % 211
    )
    assert order == [0, 11, 6, 12, 18, 3, 9, 15, 16, 1, 17, 7, 2, 13, 8, 19, 14, 4, 10, 5]
