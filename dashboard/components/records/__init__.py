"""Editors for the records of a scenario, drawn from their types."""
