"""Real servers: the Procfile's command, and `queuescope serve` from a built wheel."""

import os
import random
import re
import socket
import subprocess
import sys
import threading
import time
import zipfile

import pytest
import requests

from dashboard.app import create_server
from dashboard.edits.records import add_record
from dashboard.scenario.base import InputError
from dashboard.scenario.examples import examples
from dashboard.web.actions import edit
from dashboard.web.serving import listen
from tests.server import ROOT, Server, direct_session, free_port
from tests.tab import Tab

KILLS = 20


def test_no_acknowledged_edit_is_lost_or_doubled_over_twenty_kills(store, tmp_path):
    """Edits are always in flight. Each kill takes both workers, which do all the writing; one takes the master too."""
    chance = random.Random(0)
    acknowledged, stop, progress = [], threading.Event(), threading.Semaphore(0)

    def keep_editing(tab):
        while not stop.is_set():
            # Each adds a record, and a second of the same name would be refused.
            sent = tab.sent(edit(add_record, ("yarn", "partitions"), {"name": f"p{len(acknowledged)}"}))
            while True:
                try:
                    acknowledged.append(tab.exchange(actions=[sent])["settled"][f"{tab.name}/{tab.number}"])
                    break
                except requests.RequestException:
                    sent["again"] = True
                    time.sleep(0.02)
            progress.release()

    def await_live_workers():
        while progress.acquire(blocking=False):
            pass
        # The first answer may have been on its way already.
        assert all(progress.acquire(timeout=60) for _ in range(2))

    with Server(tmp_path, **store.environment) as server:
        tab = Tab(direct_session(), server.url).open(path="/nowhere")
        before = len(tab.scenario().yarn.partitions)
        editor = threading.Thread(target=keep_editing, args=(tab,), daemon=True)
        editor.start()
        for kill in range(1, KILLS + 1):
            await_live_workers()
            time.sleep(chance.uniform(0, 0.02))
            if kill != KILLS // 2:
                server.kill_workers()
            else:
                server.kill()
                server.start()
        await_live_workers()
        stop.set()
        editor.join(60)
        saved = [partition.name for partition in tab.scenario().yarn.partitions[before:]]
    assert set(acknowledged) == {""}
    assert saved == [f"p{number}" for number in range(len(acknowledged))]


def test_the_server_refuses_to_start_on_a_disk_that_is_wiped(monkeypatch):
    monkeypatch.setenv("DYNO", "web.1")
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with pytest.raises(SystemExit, match=r"cannot start.*DATABASE_URL"):
        create_server()


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="--port"):
        listen("127.0.0.1", taken.getsockname()[1])


def test_the_wheel_serves_its_assets_and_examples_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, env=os.environ | {"QUEUESCOPE_COMPILE": "0"}, check=True, capture_output=True)
    installed = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    # Proves that what is served comes from the wheel, though the checkout is installed too.
    (installed / "dashboard/assets/only-in-the-wheel.css").write_text("/* Only in the wheel. */")
    (tmp_path / "mine.yaml").write_text("version: 1\nname: From the command line\n")
    port = free_port()
    command = [sys.executable, "-m", "dashboard.cli", "serve", "mine.yaml", "--port", str(port)]

    with Server(tmp_path, command, port=port, PYTHONPATH=str(installed)) as server:
        tab = Tab(direct_session(), server.url).open()
        addresses = re.findall(r'(?:src|href)="([^"]*)"', tab.http.get(server.url).text)
        files = [tab.http.get(server.url + address) for address in addresses]
        assert [file.url for file in files if "text/html" in file.headers["Content-Type"]] == []
        served = b"".join(file.content for file in files)
        for asset in [installed / "dashboard/assets/only-in-the-wheel.css", *(ROOT / "assets").iterdir()]:
            assert asset.read_bytes() in served, asset
        assert all(example.name in tab.text() for example in examples().values())
        assert tab.scenario().name == "From the command line"
        assert tab.http.get(server.url, headers={"Host": "other.example"}).status_code == 421
    assert f"Queuescope is at {server.url}/" in server.log.read_text()


def test_a_first_visit_loads_no_script_that_it_does_not_use(tab):
    scripts = re.findall(r'<script[^>]* src="([^"]*)"', tab.http.get("/").text)
    assert [script for script in scripts if re.search("dcc|html|table|polyfill", script)] == []
    plotly = tab.http.get(scripts[0]).text
    assert "function(root, factory)" not in plotly[:1_000]
    assert plotly.rstrip().endswith("window.Plotly = Plotly;")
