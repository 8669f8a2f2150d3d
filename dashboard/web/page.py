"""What a page is, and how the pages are found."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType

from dashboard.scenario.model import Scenario
from dashboard.web.frame import Frame
from dashboard.web.h import Node


@dataclass(frozen=True)
class Page:
    path: str
    title: str
    render: Callable[[Frame], Node]
    order: int = 100  # In the top bar.
    applies: Callable[[Scenario], bool] = lambda _: True  # If not, the top bar leaves it out.
    listed: bool = True
    bare: bool = False  # Drawn without the top bar.


def find_pages(package: ModuleType) -> list[Page]:
    names = [f"{package.__name__}.{module.name}" for module in pkgutil.iter_modules(package.__path__)]
    found = [getattr(importlib.import_module(name), "PAGE", None) for name in names]
    return sorted({page.path: page for page in found if page}.values(), key=lambda page: page.order)
