"""Reductions of a run to Plotly figures, as pure functions that return plain dicts."""
