from typing import Literal

import pytest

from dashboard.scenario.base import Count, InputError
from dashboard.web.actions import Action, bind


def converted(kind, value):
    def function(scenario, node_count): ...

    function.__annotations__["node_count"] = kind
    return bind(function, Action("edit"), [value], {}).args[0]


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        (int, " 007 ", 7),
        (int, "1e3", 1000),
        (float, ".5", 0.5),
        (int | None, "", None),
        (str, "", ""),
        (str, "007", "007"),
        (str | None, " ", " "),  # An ACL of one space means nobody.
        (float | None, " ", None),
        (str, True, "true"),
        (str, 60.0, "60"),
        (bool, "false", False),
        (tuple[str | int, ...], ["yarn", 0], ("yarn", 0)),
    ],
)
def test_a_value_becomes_its_parameters_type(kind, value, expected):
    assert converted(kind, value) == expected


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        (int, "1.5", "Node count must be a whole number, not “1.5”."),
        (int, "", "Node count must be a whole number"),
        (Count, "-1", "a whole number >= 0"),
        (float, "abc", "must be a number"),
        (float, "nan", "must be a number"),
        (float, "1e999", "too large"),
        (int, "9" * 30, "too large"),
        (Literal["a"], "b", "one of the choices"),
    ],
)
def test_a_value_that_does_not_fit_names_the_field(kind, value, message):
    with pytest.raises(InputError, match=message):
        converted(kind, value)


def test_the_value_fills_the_first_free_parameter_and_fields_go_by_name():
    def function(scenario, path: str, size: int, partition: str = "", **rest: int): ...

    action = Action("edit", args=("root",), kwargs={"partition": "gpu"})
    assert bind(function, action, ["3"], {}).args == ("root", 3, "gpu")
    assert bind(function, action, [], {"size": "4", "more": "5"}).kwargs == {"more": 5}
