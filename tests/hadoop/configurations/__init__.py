"""The conformance suite for all that Hadoop decides from properties alone.

A case is a scenario, with either the properties of a refresh or some steps: apps to place, kills and monitor rounds.
"""

from tests.hadoop.configurations.cases import generate, smaller
from tests.hadoop.configurations.compare import ask, difference, features

__all__ = ["ask", "difference", "features", "generate", "smaller"]
