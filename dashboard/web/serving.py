"""Running under gunicorn: on a port of our own, or under a path prefix."""

import errno
import socket
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gunicorn.app.base import BaseApplication

from dashboard.scenario.base import InputError
from dashboard.web import gunicorn_settings


def under_prefix(application: WSGIApplication, prefix: str) -> WSGIApplication:
    """Works behind a proxy that passes the prefix on, and behind one that strips it."""

    def prefixed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["SCRIPT_NAME"] = prefix[:-1]
        if f"{environ['PATH_INFO']}/".startswith(prefix):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix[:-1])
        return application(environ, start_response)

    return prefixed


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Stop what is using it, or choose another with --port.") from None
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def run_gunicorn(application: WSGIApplication, listener: socket.socket, workers: int) -> None:
    settings = {
        **vars(gunicorn_settings),
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "loglevel": "warning",
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name in settings.keys() & self.cfg.settings.keys():
                self.cfg.set(name, settings[name])

        def load(self) -> WSGIApplication:
            return application

    Server().run()
