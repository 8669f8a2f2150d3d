"""Edits: pure functions from a scenario to a scenario. One that cannot be made raises `InputError`."""
