"""pull, against mock servers on loopback."""

import base64
import json
import ssl
import subprocess
import threading
from pathlib import Path

import pytest

from tests.formats.samples import MESOS_STATE, TREE

BASIC = "Basic " + base64.b64encode("ana:pä55".encode()).decode()


def needs_password(request):
    return None if request.headers["Authorization"] == BASIC else (401, {"WWW-Authenticate": "Basic"})


def pulled(queuescope, *arguments):
    done = queuescope("pull", *arguments, "-o", "pulled.json")
    assert done.status == 0, done.err
    return json.loads(Path("pulled.json").read_text())


def failure(queuescope, *arguments):
    done = queuescope("pull", *arguments, "-o", "pulled.json")
    assert done.status == 2
    assert not Path("pulled.json").exists()
    return done.err


def test_a_resource_manager_becomes_a_scenario(queuescope, serve, resource_manager):
    scenario = pulled(queuescope, serve(resource_manager).url + "/cluster/scheduler")
    yarn = scenario["yarn"]
    assert yarn["properties"] == TREE | {"yarn.scheduler.minimum-allocation-mb": "512"}
    assert (yarn["hadoop"], yarn["nodes"][0]["count"], len(yarn["apps"])) == ("3.5.0", 2, 2)
    assert "hunter2" not in str(scenario)
    assert "3 of 3 agree" in queuescope("check", "pulled.json").out


def test_without_a_mutable_store_the_tree_comes_from_scheduler(queuescope, serve, resource_manager):
    server = serve(resource_manager, lambda request: (400, {}) if "conf" in request.path else None)
    done = queuescope("pull", server.url, "--no-apps", "--hadoop-user", "ana")
    assert "root.etl.capacity: '70'" in done.out
    assert "Import capacity-scheduler.xml" in done.err
    assert all(request.path.endswith("user.name=ana") and "/apps" not in request.path for request in server.requests)


@pytest.mark.parametrize(("status", "header", "prefix"), [(307, "Location", ""), (200, "Refresh", "3; url=")])
def test_a_standby_leads_to_the_active_one(queuescope, serve, resource_manager, monkeypatch, status, header, prefix):
    monkeypatch.setenv("QUEUESCOPE_PASSWORD", "pä55")
    active = serve(resource_manager, needs_password)
    standby = serve({}, lambda request: (status, {header: prefix + active.url + request.path}))
    assert len(pulled(queuescope, standby.url, "--user", "ana")["yarn"]["apps"]) == 2


def test_a_mesos_leader_is_found_and_read(queuescope, serve):
    answers = {"/master/state": MESOS_STATE, "/master/weights": [{"role": "eng", "weight": 2}], "/master/quota": {}}
    leader = serve(answers).url.removeprefix("http:")
    follower = serve(
        {}, lambda request: (307, {"Location": leader + request.path}) if "master" in request.path else None
    )
    mesos = pulled(queuescope, follower.url.removeprefix("http://"))["mesos"]
    assert (mesos["roles"], mesos["agents"][0]["count"]) == ([{"name": "eng", "weight": 2}], 2)


def test_a_password_is_not_sent_to_another_host_or_shown(queuescope, serve, resource_manager):
    other = serve(resource_manager, needs_password)
    standby = serve({}, lambda request: (307, {"Location": f"http://localhost:{other.server_port}{request.path}"}))
    message = failure(queuescope, standby.url.replace("//", "//ana:p%C3%A455@"))
    assert [request.headers["Authorization"] for request in standby.requests + other.requests] == [BASIC, None]
    assert f"pull from http://localhost:{other.server_port}" in message
    assert "ana:" not in message


@pytest.fixture
def tls(tmp_path):
    key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    for arguments in (
        f"{key} -subj /CN=ca -keyout ca.key -out ca.pem",
        f"{key} -subj /CN=other -keyout other.key -out other.pem",
        f"{key} -subj /CN=rm -CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -keyout rm.key -out rm.pem",
    ):
        subprocess.run(["openssl", *arguments.split()], cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "rm.pem", tmp_path / "rm.key")
    return context


def test_tls_needs_the_private_ca(queuescope, serve, resource_manager, tls):
    server = serve(resource_manager, tls=tls)
    assert "--ca" in failure(queuescope, server.url)
    assert "TLS to" in failure(queuescope, server.url, "--ca", "other.pem")
    assert "mismatch" in failure(queuescope, server.url.replace("127.0.0.1", "localhost"), "--ca", "ca.pem")
    assert server.requests == []
    assert "yarn" in pulled(queuescope, server.url, "--ca", "ca.pem")


def test_a_redirect_out_of_tls_is_not_followed(queuescope, serve, resource_manager, tls):
    plain = serve(resource_manager)
    server = serve({}, lambda request: (307, {"Location": plain.url + request.path}), tls)
    assert "less secure" in failure(queuescope, server.url, "--ca", "ca.pem")
    assert plain.requests == []


def test_silence_times_out(queuescope, serve):
    over = threading.Event()
    server = serve({}, lambda request: over.wait(10) and None)
    assert "sent nothing for 0.1 s" in failure(queuescope, server.url, "--timeout", 0.1)
    over.set()


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (None, "neither a ResourceManager nor a Mesos master"),
        ((401, {"WWW-Authenticate": "Negotiate"}), "--kerberos"),
        ((503, {}), "503"),
        ((307, {"Location": "/again"}), "circle"),
        ((200, {"Content-Length": 10**9}), "200 MB"),
        ((200, {"Content-Length": 100}), "cannot be read"),
    ],
)
def test_a_failure_is_explained(queuescope, serve, answer, said):
    assert said in failure(queuescope, serve({}, lambda request: answer).url)


def test_only_web_addresses_are_pulled(queuescope, tmp_path):
    assert "web address" in failure(queuescope, tmp_path.as_uri())
