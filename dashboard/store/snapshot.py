"""A scenario as it is stored: compressed JSON, known by its hash."""

import hashlib
import zlib
from dataclasses import dataclass

import msgspec

from dashboard.core.validation import validate
from dashboard.scenario.base import InputError
from dashboard.scenario.document import from_data
from dashboard.scenario.model import Scenario

MAX_BYTES = 64 * 2**20


@dataclass(frozen=True)
class Snapshot:
    scenario: Scenario
    digest: str
    body: bytes
    size: int  # Before compression.


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def snapshot_of(scenario: Scenario) -> Snapshot:
    """Raises `InputError` unless the scenario would load from a file, so that nothing unreadable is stored."""
    data = msgspec.json.encode(scenario)
    if len(data) > MAX_BYTES:
        raise InputError(
            f"The dashboard keeps scenarios of up to {MAX_BYTES >> 20} MiB, and this one has {len(data) >> 20} MiB. "
            "Use `queuescope run` on the command line, or a shorter workload."
        )
    try:
        stored = msgspec.json.decode(data, type=Scenario)
    except msgspec.ValidationError:
        stored = from_data(msgspec.json.decode(data))  # Slower, and says what is wrong in plain words.
    return Snapshot(validate(stored), digest_of(data), zlib.compress(data, 1), len(data))


def read_snapshot(body: bytes) -> Snapshot:
    data = zlib.decompressobj().decompress(body, MAX_BYTES)
    return Snapshot(msgspec.json.decode(data, type=Scenario), digest_of(data), body, len(data))
