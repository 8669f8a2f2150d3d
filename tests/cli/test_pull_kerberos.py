"""pull --kerberos, against a real KDC on loopback. All its files are in the test's own folder."""

import base64
import os
import socket
import subprocess
import time

import pytest

pytestmark = pytest.mark.kerberos
REALM = "QUEUESCOPE.TEST"


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture
def kinit(tmp_path, monkeypatch):
    """Starts a KDC that knows ana and HTTP/localhost, and returns a function that logs ana in."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    (tmp_path / "krb5.conf").write_text(f"""
[libdefaults]
default_realm = {REALM}
dns_lookup_kdc = false
dns_lookup_realm = false
dns_canonicalize_hostname = false
qualify_shortname = ""
[realms]
{REALM} = {{
  kdc = {address}
  kdc_listen = {address}
  kdc_tcp_listen = {address}
  database_name = {tmp_path}/principals
  key_stash_file = {tmp_path}/stash
}}
[logging]
default = FILE:{tmp_path}/kdc.log
""")
    files = {
        "KRB5_CONFIG": "krb5.conf",
        "KRB5_KDC_PROFILE": "krb5.conf",
        "KRB5CCNAME": "tickets",
        "KRB5_KTNAME": "http",
    }
    for variable, name in (files | {"KRB5RCACHEDIR": "", "KRB5_CLIENT_KTNAME": "none"}).items():
        monkeypatch.setenv(variable, str(tmp_path / name))
    monkeypatch.setenv("PATH", "/usr/sbin", prepend=os.pathsep)
    run("kdb5_util", "create", "-s", "-P", "for this test only").check_returncode()
    for principal, keytab in (("ana", "ana"), ("HTTP/localhost", "http")):
        run("kadmin.local", "addprinc", "-randkey", principal).check_returncode()
        run("kadmin.local", "ktadd", "-k", tmp_path / keytab, principal).check_returncode()

    def log_in():
        deadline = time.monotonic() + 20
        while (done := run("kinit", "-kt", tmp_path / "ana", "ana")).returncode:
            assert time.monotonic() < deadline, done.stderr
            time.sleep(0.1)

    with subprocess.Popen(["krb5kdc", "-n"], stderr=subprocess.DEVNULL) as kdc:
        yield log_in
        kdc.terminate()


def test_a_ticket_opens_the_standby_and_the_active_one(queuescope, serve, resource_manager, kinit):
    import gssapi

    callers = []

    def negotiate(request):
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme != "Negotiate":
            return 401, {"WWW-Authenticate": "Negotiate"}
        context = gssapi.SecurityContext(usage="accept")
        context.step(base64.b64decode(token))
        callers.append(str(context.initiator_name))
        return None

    active = f"http://localhost:{serve(resource_manager, negotiate).server_port}"
    standby = serve({}, lambda request: negotiate(request) or (307, {"Location": active + request.path}))
    url = f"http://localhost:{standby.server_port}"

    refused = queuescope("pull", url, "--kerberos")
    assert (refused.status, callers) == (2, [])
    assert "kinit" in refused.err

    kinit()
    done = queuescope("pull", url, "--kerberos")
    assert done.status == 0, done.err
    assert "root.etl.capacity" in done.out
    assert set(callers) == {f"ana@{REALM}"}
