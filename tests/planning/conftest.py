from contextlib import closing

import pytest

from dashboard.planning.lab import Lab
from dashboard.planning.workers import LocalWorkers


@pytest.fixture(scope="session")
def workers():
    with closing(LocalWorkers(2)) as running:
        yield running


@pytest.fixture
def lab(workers):
    return Lab(workers)
