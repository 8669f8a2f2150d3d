"""How large a scenario may be. Each limit is far above real use, and keeps a slip from exhausting the machine."""

from dashboard.scenario.base import InputError

MAX_BYTES = 200 * 2**20  # Of the files of one import.
MAX_QUEUES = 20_000  # Also of Mesos roles.
MAX_DEPTH = 50
MAX_NODES = 50_000
MAX_APPS = 500_000
MAX_CONTAINERS = 20_000_000
MAX_AMOUNT = 10**15  # Of one Mesos resource in a cluster, so that its thousandths fit a machine word.


def check_containers(count: float, note: str = "") -> None:
    within(count, MAX_CONTAINERS, f"containers{note}", "Lower the counts, or take a shorter period.")


def within(amount: float, limit: int, what: str, fix: str) -> None:
    if amount > limit:
        raise InputError(f"There are {amount:,.0f} {what}, and the limit is {limit:,}. {fix}")
