"""A real server for tests and benchmarks: the Procfile's command, on a loopback port, with a data folder of its own."""

import os
import shlex
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import requests

ROOT = Path(__file__).parent.parent
NOT_INHERITED = ("DATABASE_URL", "DYNO", "PORT", "QUEUESCOPE_", "GUNICORN_")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def procfile_command():
    program, *arguments = shlex.split((ROOT / "Procfile").read_text().removeprefix("web:"))
    return [sys.executable, "-m", program, *arguments]


class Server:
    def __init__(self, folder, command=None, port=None, **environment):
        self.port = port or free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = self.origin + environment.get("QUEUESCOPE_PREFIX", "")
        self.log = Path(folder) / "server.log"
        self.command = command or procfile_command()
        self.cwd = folder  # Not the checkout, which would hide an installed copy on PYTHONPATH.
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)},
            "QUEUESCOPE_DATA": str(folder),
            "GUNICORN_CMD_ARGS": f"--bind 127.0.0.1:{self.port}",
            **environment,
        }
        self.process = None

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, cwd=self.cwd, env=self.environment, stdout=log, stderr=log)
        return self.process

    def start(self):
        self.launch()
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(requests.RequestException), direct_session() as session:
                if session.get(f"{self.url}/healthz", timeout=30).ok:
                    return self
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()[-4000:]}")

    def kill(self):
        """kill -9, of the master and its workers at once."""
        if self.process:
            self.process.send_signal(signal.SIGSTOP)  # Or it would replace them.
            self.kill_workers()
            self.process.kill()
            self.process.wait()
            self.process = None

    def kill_workers(self):
        table = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True).stdout
        for pid, parent in map(str.split, table.splitlines()):
            if int(parent) == self.process.pid:
                with suppress(ProcessLookupError):
                    os.kill(int(pid), signal.SIGKILL)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


def direct_session():
    session = requests.Session()
    session.trust_env = False  # No proxy.
    return session
