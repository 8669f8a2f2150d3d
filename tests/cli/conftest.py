"""The command, run in this process, and mock cluster servers on loopback."""

import gc
import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from dashboard.cli import main
from tests.formats.samples import APPS, NODES, SCHEDULER, TREE, content


@pytest.fixture
def queuescope(monkeypatch, capsys, tmp_path):
    """Call it with the arguments, and with files to write first as keywords."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, **files):
        for name, file in files.items():
            (tmp_path / name).write_bytes(content(file))
        monkeypatch.setattr(sys, "argv", ["queuescope", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        gc.unfreeze()  # A command expects its process to end with it.
        gc.enable()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ended.value.code, out=out, err=err)

    return call


@pytest.fixture
def resource_manager():
    """The answers of one with a mutable store."""
    site = [
        {"key": "yarn.scheduler.minimum-allocation-mb", "value": "512", "resource": "yarn-site.xml"},
        {"key": "yarn.scheduler.maximum-allocation-mb", "value": "8192", "resource": "yarn-default.xml"},
        {"key": "yarn.scheduler.capacity.root.old.capacity", "value": "5", "resource": "programmatically"},
        {"key": "ssl.server.keystore.password", "value": "hunter2", "resource": "ssl-server.xml"},
    ]
    answers = {
        "info": {"clusterInfo": {"hadoopVersion": "3.5.0"}},
        "scheduler": SCHEDULER,
        "scheduler-conf": {"property": [{"name": key, "value": value} for key, value in TREE.items()]},
        "nodes": NODES,
        "get-node-labels": None,
        "apps": APPS,
    }
    return {"/conf": {"properties": site}} | {f"/ws/v1/cluster/{name}": answer for name, answer in answers.items()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        path = urlsplit(self.path).path
        status, headers = self.server.gate(self) or (200 if path in self.server.answers else 404, {})
        body = json.dumps(self.server.answers.get(path)).encode() if status == 200 else b""
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve(monkeypatch):
    """Starts a server that answers only GET. Its `gate` may return a status and headers in place of the answer."""
    monkeypatch.setenv("no_proxy", "*")
    servers = []

    def start(answers, gate=lambda request: None, tls=None):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.answers, server.gate, server.requests = answers, gate, []
        server.handle_error = lambda *arguments: None
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url = f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
