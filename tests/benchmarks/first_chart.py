"""From starting `queuescope serve` to painted charts, in a browser with nothing cached.

Python's byte code is there already, as pip leaves it at install.
"""

import statistics
import sys
import tempfile
import time

from playwright.sync_api import sync_playwright

from tests.browser.window import Window, launch_chromium
from tests.server import Server, free_port

ROUNDS = 3


def measure(browser, byte_code):
    port = free_port()
    command = [sys.executable, "-m", "dashboard.cli", "serve", "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder, browser.new_context() as context:
        page, began = context.new_page(), time.monotonic()
        with Server(folder, command, port, PYTHONPYCACHEPREFIX=byte_code, PYTHONDONTWRITEBYTECODE="") as server:
            answering = time.monotonic()
            window = Window(page, server).open()
            painted = time.monotonic()
            assert window.figure("allocation-chart")
            window.open()
            return answering - began, painted - answering, painted - began, time.monotonic() - painted


def main():
    with (
        tempfile.TemporaryDirectory() as byte_code,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        measure(browser, byte_code)  # Writes it.
        rounds = [measure(browser, byte_code) for _ in range(ROUNDS)]
    steps = ("Start to answering", "First visit to charts", "Start to first charts", "Reload to charts")
    print(f"{'':<24}{'Median s':>9}")
    for step, times in zip(steps, zip(*rounds, strict=True), strict=True):
        print(f"{step:<24}{statistics.median(times):>9.2f}")


if __name__ == "__main__":
    main()
