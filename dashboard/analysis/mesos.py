"""A Mesos run's dominant shares, and what each framework can see of the cluster."""

from typing import NamedTuple

import numpy as np

from dashboard.analysis.columns import Floats
from dashboard.analysis.timeline import Timeline
from dashboard.analysis.units import amount
from dashboard.core.ledger import OPEN, Amounts
from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.mesos.funnel import sight_of
from dashboard.core.mesos.records import MesosLedger
from dashboard.core.reasons import NO_REASON


class Slice(NamedTuple):
    reason: int  # The rule that hides it, or NO_REASON for what is in sight.
    share: float  # Of the cluster, averaged over its resources.
    amounts: Amounts


def frameworks_in(cluster: MesosCluster, role: str = "", first: str = "") -> list[int]:
    """Those in a role or beneath it, or with no role all; the one named `first` leads."""
    apps = [
        scheduler.app
        for scheduler in cluster.schedulers
        if not role or any(f"{own}/".startswith(f"{role}/") for own in scheduler.roles)
    ]
    return sorted(apps, key=lambda app: cluster.ledger.apps[app].name != first)


def shares_over_time(ledger: MesosLedger, line: Timeline) -> Floats:
    """Each framework's mean dominant share in each bin."""
    order = np.argsort(np.array(ledger.shares.app), kind="stable")
    apps, start, share = (
        np.array(each)[order] for each in (ledger.shares.app, ledger.shares.time, ledger.shares.share)
    )
    end = np.where(np.diff(apps, append=-1) == 0, np.roll(start, -1), OPEN)
    return line.binned(apps, len(ledger.apps), start, end, share)


def dominant_resources(ledger: MesosLedger, line: Timeline, app: int) -> list[str]:
    """The resource that sets a framework's share in the middle of each bin; empty where it holds nothing."""
    own = np.array(ledger.shares.app) == app
    resources = np.concatenate(([-1], np.array(ledger.shares.resource)[own]))
    rows = np.searchsorted(np.array(ledger.shares.time)[own], (np.arange(line.bins) + 0.5) * line.step, side="right")
    names = [*ledger.resources, ""]
    return [names[resource] for resource in resources[rows].tolist()]


def slices_of(cluster: MesosCluster, app: int, time: int) -> list[Slice]:
    """The cluster as one framework sees it: first what is in sight, then what each rule hides."""
    sight = sight_of(cluster, app, time)
    parts = {NO_REASON: sight.visible, **sight.hidden}
    table = np.array(list(parts.values()))
    total = table.sum(axis=0)
    if not total.any():
        return []
    shares = (table[:, total > 0] / total[total > 0]).mean(axis=1).tolist()
    return [Slice(reason, share, amounts) for (reason, amounts), share in zip(parts.items(), shares, strict=True)]


def resource_words(value: float, resource: str) -> str:
    """Memory and disk share their units, so those two are named."""
    return amount(value, resource) + {"mem": " memory", "disk": " disk"}.get(resource, "")


def amounts_words(amounts: Amounts, resources: list[str]) -> str:
    parts = [resource_words(value, name) for name, value in zip(resources, amounts, strict=True) if value]
    return ", ".join(parts) or "nothing"
