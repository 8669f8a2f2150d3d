"""YARN's rules, explained with the scheduler's own functions on its live state, and the levers that move them."""
