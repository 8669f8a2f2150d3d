"""The scenario: one validated, immutable document from which every run follows."""
