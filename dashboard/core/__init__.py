"""The schedulers. Deterministic, free of I/O, and typed so that mypyc compiles them unchanged."""
