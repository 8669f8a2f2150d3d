"""The ledger's columns."""

import subprocess
import sys

RESERVE = """
from resource import RUSAGE_SELF, getrusage
from dashboard.core.ledger import Ledger

before = getrusage(RUSAGE_SELF).ru_minflt
ledger = Ledger(["memory-mb"], 20_000_000)
ledger.containers.open(7, 0, 0, 0)
print(getrusage(RUSAGE_SELF).ru_minflt - before, *ledger.containers.ask)
"""


def test_room_for_containers_that_never_start_is_not_touched():
    faults, *asks = subprocess.check_output([sys.executable, "-c", RESERVE]).split()
    assert asks == [b"7"]
    assert int(faults) < 100  # The gigabyte is 250,000 pages, or 500 huge ones.
