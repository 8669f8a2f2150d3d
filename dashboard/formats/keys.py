"""Which of Hadoop's properties bear on scheduling, and which are secret."""

import re

from dashboard.core.yarn.config import catalogue
from dashboard.core.yarn.config.catalogue import is_scheduling_key
from dashboard.core.yarn.config.settings.kinds import CS

PREFIX = CS
ROOT_QUEUES = PREFIX + "root.queues"
NODE_MEMORY = "yarn.nodemanager.resource.memory-mb"
NODE_VCORES = "yarn.nodemanager.resource.cpu-vcores"
NODE_RESOURCE = "yarn.nodemanager.resource-type."
RESOURCE_TYPES = catalogue.RESOURCE_TYPES

# Not simulated, but they size an assumed node, or tell why masters run where they do.
_ALSO_KEPT = (NODE_MEMORY, NODE_VCORES, NODE_RESOURCE, "yarn.node-labels.am.")
# Wider than the default of hadoop.security.sensitive-config-keys.
_SECRET_WORDS = (
    r"passw|passphrase|pwd|secret|credential|token|keytab|(?:access|account|api|private|encryption|sas).?key"
)
_SECRET_KEY = re.compile(rf"{_SECRET_WORDS}|oauth|[._-](?:key|pass|auth|pin)$", re.IGNORECASE)
_SECRET_TEXT = re.compile(
    rf"(?:{_SECRET_WORDS})[\w.-]{{0,60}}\s{{0,9}}(?:[=:]|</name>|is\s)"
    r"|://[^/\s:@]{1,99}:[^/\s@]{1,99}@|PRIVATE KEY-",
    re.IGNORECASE,
)


def is_scheduling(key: str) -> bool:
    return key.startswith(PREFIX) or is_scheduling_key(key) or key.startswith(_ALSO_KEPT)


def is_secret(key: str, value: str) -> bool:
    if key.startswith(PREFIX):
        # Queues, users and labels are named in the middle of a key and in its value, and may be called anything.
        return bool(_SECRET_KEY.search("." + key.rpartition(".")[2]))
    if key.startswith((RESOURCE_TYPES, NODE_RESOURCE)):
        return False
    return bool(_SECRET_KEY.search(key)) or mentions_secret(value)


def is_acl(key: str) -> bool:
    """In these values, spaces matter."""
    return key.rpartition(".")[2].startswith("acl")


def mentions_secret(text: str) -> bool:
    return bool(_SECRET_TEXT.search(text))


def scheduler_part(properties: dict[str, str]) -> dict[str, str]:
    """What belongs in capacity-scheduler.xml."""
    return {key: value for key, value in properties.items() if key.startswith(PREFIX)}


def whole_number(properties: dict[str, str], key: str, default: int) -> int:
    """A positive setting, or the default where it is anything else. `check` is the one to complain of that."""
    found = re.fullmatch(r"\s*([1-9][0-9]{0,9})\s*", properties.get(key, ""))
    return int(found[1]) if found else default
