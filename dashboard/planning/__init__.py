"""Questions that take many runs to answer: compare, size, sweep and tune."""
