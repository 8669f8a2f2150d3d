import pytest

from dashboard.app import create_app
from dashboard.web import outcomes, runs
from dashboard.web.settings import Settings
from tests.sample_page import PAGES, small
from tests.stores import sqlite_store, store  # noqa: F401
from tests.tab import Tab


@pytest.fixture
def forget_runs(monkeypatch):
    """Call it to stand in for a request that reaches the other worker."""

    def forget():
        empty = runs.Cache(runs.CACHE_BYTES, runs.Simulation.weight)
        monkeypatch.setattr(runs, "simulations", empty)
        monkeypatch.setattr(outcomes, "simulations", empty)

    forget()
    return forget


@pytest.fixture
def app(store, forget_runs):  # noqa: F811
    return create_app(store.database, Settings(), small(), PAGES)


@pytest.fixture
def tab(app):
    return Tab(app.test_client()).open()
