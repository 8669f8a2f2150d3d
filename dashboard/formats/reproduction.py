"""Our figures beside the real cluster's, so that today is seen reproduced before tomorrow is trusted."""

from typing import NamedTuple

from msgspec.structs import replace

from dashboard.core.yarn.config.check import check_without_advice
from dashboard.core.yarn.config.creation import create_flexibly
from dashboard.core.yarn.config.model import Configuration
from dashboard.core.yarn.config.refresh import refresh
from dashboard.scenario.yarn import Reported, Resources, Yarn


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
    imported = replace(yarn, properties=yarn.baseline.properties)
    configuration = configuration or check_without_advice(imported)
    rows = _rows(yarn.baseline.reported, configuration)
    if configuration.legacy or all(row.agrees for row in rows):
        return rows
    # With legacy mode off, rounding follows the order of siblings, which changes at the first refresh.
    refreshed = _rows(yarn.baseline.reported, refresh(imported.properties, imported).configuration)
    return max(rows, refreshed, key=lambda rows: sum(row.agrees for row in rows))


def _rows(today: tuple[Reported, ...], configuration: Configuration) -> list[Beside]:
    # Queues that were created for apps are in no file, but they take their share today.
    parents = {row.queue.rpartition(".")[0] for row in today}
    for row in today:
        if row.queue not in configuration.queues and row.queue not in parents and configuration.accepted:
            create_flexibly(configuration, row.queue)
    rows = []
    for reported in today:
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
