"""Settings that come from the environment. docs/deploy.md describes them."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass

from dashboard.scenario.base import InputError


@dataclass(frozen=True)
class Settings:
    prefix: str = "/"  # Begins and ends with a slash.
    hosts: tuple[str, ...] = ()


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    prefix = environment.get("QUEUESCOPE_PREFIX", "").strip("/")
    if not re.fullmatch(r"([\w~-][\w.~-]*(/|$))*", prefix, re.ASCII):
        raise InputError(f"QUEUESCOPE_PREFIX must be a plain path such as /tools/queuescope, not “{prefix}”.")
    hosts = environment.get("QUEUESCOPE_HOSTS", "").lower().replace(",", " ").split()
    return Settings(f"/{prefix}/" if prefix else "/", tuple(hosts))
