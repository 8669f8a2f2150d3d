"""Time every feature on a small and a large input, through the command line and through Python.

A command is a whole process. Python is the call alone, in a fresh process that has imported `dashboard.api` and, unless
loading is what is timed, loaded the scenario. Memory is that of the command's largest process, on the large input.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
import timeit
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing import get_context

from tests.benchmarks.features.table import FEATURES, write_inputs


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.rpartition("/")[2])

    def log_message(self, *arguments):
        pass


@contextmanager
def served():
    """The working directory, in place of a cluster."""
    os.environ["no_proxy"] = "127.0.0.1"
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def time_command(feature, url):
    """Seconds, and MiB."""
    began = time.perf_counter()
    command = [sys.executable, "-P", "-m", "dashboard.cli", *feature.command.format(url=url).split()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        told = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != feature.status:
        sys.exit(f"queuescope {feature.command} failed:\n{told}")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="Time only the features whose names hold one of these.")
    words = parser.parse_args().words or [""]
    context = get_context("forkserver")
    context.set_forkserver_preload(["dashboard.api"])
    print(f"{'':28}{'':>30}{'Command, s':>16}{'Python, s':>16}")
    print(f"{'':28}{'small':>9}{'large':>9}{'':12}{'   small   large' * 2}{'MiB':>7}")
    # Inputs are made elsewhere too: a command's peak memory counts from its parent's.
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, context, max_tasks_per_child=1) as fresh,
        served() as url,
    ):
        os.chdir(folder)
        for feature in (each for each in FEATURES if any(word in each.name for word in words)):
            commands, calls = [], []
            for size in feature.sizes:
                fresh.submit(write_inputs, feature.make, size, feature.names).result()
                seconds, memory = time_command(feature, url)
                commands.append(seconds)
                setup = f"import gc; gc.enable(); from dashboard import api; {feature.setup}"
                if feature.python:
                    calls.append(fresh.submit(timeit.timeit, feature.python, setup, number=1).result())
            sizes = "".join(f"{size:9,}" for size in feature.sizes)
            times = "".join(f"{seconds:8.2f}" for seconds in (*commands, *calls))
            print(f"{feature.name:28}{sizes} {feature.unit:11}{times:32}{memory:7.0f}", flush=True)


if __name__ == "__main__":
    main()
