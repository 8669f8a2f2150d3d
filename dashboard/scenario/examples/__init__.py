"""The scenarios that ship with the product, one YAML file each."""

from functools import cache
from importlib.resources import files

import yaml

from dashboard.scenario.document import from_data
from dashboard.scenario.model import Scenario

OPENING = "morning-rush"
# In the order of the menu.
NAMES = (OPENING, "retune-or-buy", "stuck-in-accepted", "preemption", "gpu-lab", "fair-shares", "offer-starvation")


@cache
def example(name: str = OPENING) -> Scenario:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return from_data(yaml.load((files(__name__) / f"{name}.yaml").read_text("utf-8"), loader))


def examples() -> dict[str, Scenario]:
    """Every example by its file's name. Each has a name and a description for people."""
    return {name: example(name) for name in NAMES}
