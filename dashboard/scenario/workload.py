"""The apps of a scenario: those listed, and those that its generator draws."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from sys import intern

import msgspec

from dashboard.scenario.yarn import App, Request, Stream, Yarn

DAY = 86_400
HOUR = 3_600


def all_apps(yarn: Yarn, seed: int) -> list[App]:
    """Every app, in order of submission; ties keep the order of the document."""
    return sorted([*yarn.apps, *_drawn(msgspec.msgpack.encode(yarn.generator), seed)], key=lambda app: app.submit)


@lru_cache(maxsize=2)
def _drawn(generator: bytes, seed: int) -> tuple[App, ...]:
    """Kept, since an edit or a tried fix seldom touches the generator. It comes encoded, so that it can be a key."""
    streams = msgspec.msgpack.decode(generator, type=tuple[Stream, ...])
    return tuple(app for stream in streams for app in draw_apps(stream, seed))


def draw_apps(stream: Stream, seed: int) -> Iterator[App]:
    # Each stream has its own generator, so that editing one leaves the others' arrivals alone.
    random = Random(f"{seed}/{stream.name}")
    for number, submit in enumerate(_arrivals(stream, random), start=1):
        request = Request(
            count=max(1, round(_gamma(random, stream.containers, stream.containers_spread))),
            resources=stream.resources,
            duration=max(1, round(_gamma(random, stream.duration, stream.duration_spread))),
            partition=stream.partition,
            execution=stream.execution,
        )
        yield App(
            name=f"{stream.name}-{number}",
            queue=stream.queue,
            user=intern(f"{stream.name}-user{1 + int(random.random() * stream.users)}"),
            submit=submit,
            master=stream.master,
            requests=(request,),
            relaunch=stream.relaunch,
        )


def _arrivals(stream: Stream, random: Random) -> Iterator[int]:
    """A Poisson process at the peak rate, thinned to follow the daily cycle."""
    peak_rate = stream.apps_per_hour * (1 + stream.daily_swing) / HOUR
    time = stream.start
    while peak_rate > 0 and (time := time + random.expovariate(peak_rate)) < stream.end:
        cycle = math.cos(math.tau * (time - stream.peak_hour * HOUR) / DAY)
        if random.random() * (1 + stream.daily_swing) <= 1 + stream.daily_swing * cycle:
            yield math.ceil(time)


def _gamma(random: Random, mean: float, spread: float) -> float:
    variance = spread * spread
    return random.gammavariate(1 / variance, mean * variance) if variance > 1e-9 else mean
