"""Our figures beside the real cluster's, so that today is seen reproduced before tomorrow is trusted."""

from typing import NamedTuple

from msgspec.structs import replace

from dashboard.core.yarn.config.check import check
from dashboard.core.yarn.config.model import Configuration
from dashboard.scenario.yarn import Resources, Yarn


class Beside(NamedTuple):
    queue: str
    partition: str
    guaranteed: Resources | None  # Ours. None: the configuration has no such queue, or the cluster no such partition.
    maximum: Resources | None
    reported_guaranteed: Resources
    reported_maximum: Resources
    agrees: bool


def beside_reported(yarn: Yarn, configuration: Configuration | None = None) -> list[Beside]:
    """A row for each that /scheduler gave. Ours follow the imported properties: later edits are not today."""
    if not (yarn.baseline and yarn.baseline.reported):
        return []
    configuration = configuration or check(replace(yarn, properties=yarn.baseline.properties))
    rows = []
    for reported in yarn.baseline.reported:
        queue = configuration.queues.get(reported.queue)
        share = queue.shares.get(reported.partition) if queue else None
        guaranteed = dict(zip(configuration.resources, share.guaranteed, strict=True)) if share else None
        maximum = dict(zip(configuration.resources, share.maximum, strict=True)) if share else None
        agrees = _same(guaranteed, reported.guaranteed) and _same(maximum, reported.maximum)
        rows.append(
            Beside(
                reported.queue, reported.partition, guaranteed, maximum, reported.guaranteed, reported.maximum, agrees
            )
        )
    return rows


def _same(ours: Resources | None, theirs: Resources) -> bool:
    return all((ours or {}).get(name, 0) == theirs.get(name, 0) for name in {*(ours or ()), *theirs})
