import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.core.yarn.config.vector import CapacityType, Entry, QueueCapacityVector
from dashboard.core.yarn.java import f32

ABSOLUTE, PERCENTAGE, WEIGHT = CapacityType.ABSOLUTE, CapacityType.PERCENTAGE, CapacityType.WEIGHT
RESOURCES = ("memory-mb", "vcores", "yarn.io/gpu")


def test_a_mixed_vector_answers_all_that_the_javadoc_asks():
    vector = QueueCapacityVector.parse("[memory=4Gi, vcores=50%, yarn.io/gpu=2w]", RESOURCES)
    assert list(vector) == [
        Entry("memory-mb", 4096, ABSOLUTE),
        Entry("vcores", 50, PERCENTAGE),
        Entry("yarn.io/gpu", 2, WEIGHT),
    ]
    assert (len(vector), vector.memory, vector.is_mixed) == (3, 4096, True)
    assert vector.defined_types == set(CapacityType)
    assert vector.resource_names == set(RESOURCES)
    assert vector.names_of_type(WEIGHT) == {"yarn.io/gpu"}
    assert vector.is_of_type("vcores", PERCENTAGE)
    assert not vector.is_of_type("disk", ABSOLUTE)
    assert str(vector) == "[memory-mb=4096.0,vcores=50.0%,yarn.io/gpu=2.0w]"


def test_setting_a_resource_replaces_its_type():
    vector = QueueCapacityVector.zero()
    assert vector.defined_types == {ABSOLUTE}
    vector["memory"] = vector["vcores"] = 3, WEIGHT
    assert vector == QueueCapacityVector.of(3, WEIGHT)
    assert (vector.is_mixed, vector.to_property()) == (False, "3w")


@pytest.mark.parametrize("text", ["", "50%", "-1", "memory=4", "[memory]", "[" + "a=" * 5000 + "!]"])
def test_text_in_no_known_form_is_an_empty_vector(text):
    assert not QueueCapacityVector.parse(text)


def test_an_unknown_unit_is_dropped_and_a_missing_resource_is_zero():
    assert QueueCapacityVector.parse("[memory=4GB]").to_property() == "[memory=4,vcores=0]"


@settings(derandomize=True, database=None)
@given(
    st.lists(
        st.tuples(st.floats(0, 2**30, width=32, allow_subnormal=False), st.sampled_from(CapacityType)),
        min_size=3,
        max_size=3,
    )
)
def test_a_printed_vector_reads_back(amounts):
    vector = QueueCapacityVector()
    for name, (value, kind) in zip(RESOURCES, amounts, strict=True):
        vector[name] = f32(value), kind
    assert QueueCapacityVector.parse(vector.to_property(), RESOURCES) == vector
