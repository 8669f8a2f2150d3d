"""Pieces of messages."""

from dashboard.scenario.wording import suggestion


def test_a_name_is_suggested_from_anywhere_in_a_long_list():
    names = [f"worker-{number}" for number in range(50_000)]
    assert suggestion("Worker-49999x", names) == ' Did you mean "worker-49999"?'
    assert suggestion("worker-0x", names) == ' Did you mean "worker-0"?'
