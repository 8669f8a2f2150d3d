"""History reads as what the user did."""

import importlib
import inspect
import pkgutil
from string import Formatter

import pytest

import dashboard.edits
from dashboard.edits import capacities, partitions, records, roles, starters, typed
from dashboard.scenario.examples import example
from dashboard.web.history import _LINES, describe


@pytest.mark.parametrize(
    ("function", "arguments", "line"),
    [
        (typed.set_field, (("yarn", "nodes", 0), "count", "4"), "Set count of worker to 4"),
        (records.remove_record, (("yarn", "apps", 0, "requests", 1),), "Remove request 2 of hbase"),
        (records.remove_record, (("yarn", "apps", 99),), "Remove app 100"),
        (starters.add_starter, (("events",),), "Add to events"),
        (capacities.set_capacity, ("root.ml", "{5}"), "Set capacity of root.ml to {5}"),
        (capacities.set_capacity, ("root.ml", "", "gpu"), "Set capacity of root.ml in gpu to nothing"),
        (roles.set_capability, ("spark", "GPU_RESOURCES", True), "Turn on GPU_RESOURCES for spark"),
        (partitions.remove_partition, ("gpu",), "Remove partition: gpu"),
    ],
)
def test_an_edit_is_told_in_plain_words(function, arguments, line):
    assert describe(example(), function, *arguments) == line


def test_every_line_names_an_edit_and_its_parameters():
    edits = {}
    for module in pkgutil.iter_modules(dashboard.edits.__path__, "dashboard.edits."):
        edits |= vars(importlib.import_module(module.name))
    for name, line in _LINES.items():
        named = {field for _, field, _, _ in Formatter().parse(line) if field}
        assert named <= set(inspect.signature(edits[name]).parameters), name
