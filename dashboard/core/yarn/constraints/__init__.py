"""Placement constraints: their syntax, their meaning, and the processor that places them in batches."""
