"""Queuescope: edit a scheduler's configuration, and see who gets what, who waits and why."""
