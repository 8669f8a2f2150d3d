"""A scenario as it is stored: compressed JSON, known by its hash."""

import hashlib
import zlib
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from dashboard.core.validation import validate, validate_decoded
from dashboard.scenario.base import InputError
from dashboard.scenario.document import from_data
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import App

MAX_BYTES = 64 * 2**20


@dataclass(frozen=True)
class Snapshot:
    scenario: Scenario
    digest: str
    body: bytes
    size: int  # Before compression.


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def snapshot_of(scenario: Scenario, before: Snapshot | None = None) -> Snapshot:
    """Raises `InputError` unless the scenario would load from a file, so that nothing unreadable is stored.

    The apps that it shares with the snapshot from `before` an edit are not read again.
    """
    data = msgspec.json.encode(scenario)
    if len(data) > MAX_BYTES:
        raise InputError(
            f"The dashboard keeps scenarios of up to {MAX_BYTES >> 20} MiB, and this one has {len(data) >> 20} MiB. "
            "Use `queuescope run` on the command line, or a shorter workload."
        )
    try:
        stored = validate_decoded(_read_back(scenario, _apps(before.scenario) if before else ()))
    except msgspec.ValidationError, OverflowError:
        stored = validate(from_data(msgspec.json.decode(data)))  # Slower, and says what is wrong in plain words.
    return Snapshot(stored, digest_of(data), zlib.compress(data, 1), len(data))


def _read_back(scenario: Scenario, sound: tuple[App, ...]) -> Scenario:
    """The scenario as another worker would read it from the store."""
    known, apps = set(map(id, sound)), _apps(scenario)
    news = _with_apps(scenario, tuple(app for app in apps if id(app) not in known))
    msgspec.msgpack.encode(news)  # Unlike JSON, it refuses a whole number that is too large.
    read = msgspec.json.decode(msgspec.json.encode(news), type=Scenario)
    new_apps = iter(_apps(read))
    return _with_apps(read, tuple(app if id(app) in known else next(new_apps) for app in apps))


def _apps(scenario: Scenario) -> tuple[App, ...]:
    return scenario.yarn.apps if scenario.yarn else ()


def _with_apps(scenario: Scenario, apps: tuple[App, ...]) -> Scenario:
    return replace(scenario, yarn=replace(scenario.yarn, apps=apps)) if scenario.yarn else scenario


def read_snapshot(body: bytes) -> Snapshot:
    data = zlib.decompressobj().decompress(body, MAX_BYTES)
    return Snapshot(msgspec.json.decode(data, type=Scenario), digest_of(data), body, len(data))
