"""Lessons as data: their format, their controls, the check of their goals, and the course that ships."""
