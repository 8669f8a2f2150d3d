"""The Dash app, put together: `create_server` for the Procfile, and `serve` for the command line."""

import logging
import os
import sys
from functools import partial

from flask import Flask, Response

import dashboard.pages
from dashboard.components.shell.window import draw_window
from dashboard.scenario.base import InputError
from dashboard.scenario.examples import example
from dashboard.scenario.model import Scenario
from dashboard.store.database import Database, UnavailableError, database_url
from dashboard.web.exchange import Exchange
from dashboard.web.index import dash_app
from dashboard.web.page import Page, find_pages
from dashboard.web.screen import mount
from dashboard.web.security import is_loopback, protect
from dashboard.web.serving import listen, run_gunicorn, under_prefix
from dashboard.web.settings import Settings, read_settings


def create_app(
    database: Database, settings: Settings, opening: Scenario | None = None, pages: list[Page] | None = None
) -> Flask:
    server = Flask("dashboard", static_folder=None)
    app = dash_app(server, settings.prefix)
    draw = partial(draw_window, pages or find_pages(dashboard.pages))
    mount(app, Exchange(database, draw, opening or example(), always_open=opening is not None))
    protect(server, settings, list(app.csp_hashes()))

    @server.get("/healthz")
    def health() -> Response:
        try:
            database.ping()
        except UnavailableError as error:
            return Response(f"unavailable: {error}\n", 503, mimetype="text/plain")
        return Response("ok\n", mimetype="text/plain")

    server.wsgi_app = under_prefix(server.wsgi_app, settings.prefix)  # type: ignore[method-assign, assignment]
    return server


def create_server() -> Flask:
    try:
        _start_logging("INFO")
        return create_app(_open_store(), read_settings())
    except InputError as error:
        sys.exit(f"Queuescope cannot start. {error}")


def serve(opening: Scenario | None = None, host: str = "127.0.0.1", port: int = 8050) -> None:
    """Serve until interrupted. Raises `InputError` if the port, the store or a setting cannot be used."""
    _start_logging("WARNING")
    settings, listener, database = read_settings(), listen(host, port), _open_store()
    server = create_app(database, settings, opening)
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}{settings.prefix}"
    print(f"Queuescope is at {address}\nScenarios are kept in {database.place}. Press Ctrl+C to stop.", flush=True)
    # One person is best served by one worker, whose caches then hold all their runs.
    run_gunicorn(server, listener, workers=1 if is_loopback(host) else 2)


def _open_store() -> Database:
    database = Database(database_url())
    try:
        database.prepare()
    except UnavailableError as error:
        raise InputError(f"The store ({database.place}) cannot be opened: {error}.") from None
    database.engine.dispose()  # A connection must not be carried into the workers.
    return database


def _start_logging(default: str) -> None:
    level = os.environ.get("QUEUESCOPE_LOG", default).upper()
    if level not in ("INFO", "WARNING", "ERROR"):
        raise InputError(f"QUEUESCOPE_LOG must be info, warning or error, not “{level.lower()}”.")
    logging.basicConfig(format="[%(asctime)s] [%(process)d] [%(levelname)s] %(message)s")
    logging.getLogger("dashboard").setLevel(level)
