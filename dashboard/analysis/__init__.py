"""Ledgers reduced to the figures and tables that people read."""
