"""In-process requests only: a host name here is a header, never an address to connect to."""

import re

import pytest

from dashboard.app import create_app
from dashboard.scenario.base import InputError
from dashboard.web.settings import read_settings
from tests.sample_page import PAGES, small
from tests.tab import Tab


@pytest.fixture
def client(sqlite_store):
    return lambda **environment: create_app(
        sqlite_store.database, read_settings(environment), small(), PAGES
    ).test_client()


@pytest.mark.parametrize(
    ("listening", "allowed", "host", "status"),
    [
        ("127.0.0.1", "", "localhost:8050", 200),
        ("127.0.0.1", "", "127.0.0.1", 200),
        ("::1", "", "[::1]:8050", 200),
        ("127.0.0.1", "", "other.example", 421),
        ("127.0.0.1", "", "localhost.other.example", 421),
        ("::1", "", "other.example", 421),
        ("127.0.0.1", "Tools.example, b.example", "tools.example:443", 200),
        ("0.0.0.0", "", "class.example", 200),
        ("0.0.0.0", "tools.example", "other.example", 421),
    ],
)
def test_host_names(client, listening, allowed, host, status):
    overrides = {"SERVER_NAME": listening, "HTTP_HOST": host}
    assert client(QUEUESCOPE_HOSTS=allowed).get("/", environ_overrides=overrides).status_code == status


def test_the_policy_allows_no_outside_source_and_no_injected_script(client):
    response = client().get("/")
    policy = dict(part.split(" ", 1) for part in response.headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'self'"
    assert all(
        re.fullmatch(r"'[^']+'|data:|blob:", source) for sources in policy.values() for source in sources.split()
    )
    assert "unsafe" not in policy["script-src"]
    assert all(address.startswith("/") for address in re.findall(r'(?:src|href)="([^"]*)"', response.text))


def test_the_cookie_is_guarded_renewed_and_not_in_the_store(client, sqlite_store):
    http = client()
    Tab(http).open()
    cookie = http.get_cookie("queuescope")
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)
    renewed = http.get("/other", headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]
    assert cookie.value in renewed
    assert "Secure" in renewed
    with sqlite_store.database.reading() as connection:
        assert cookie.value not in connection.exec_driver_sql("SELECT owner FROM scenarios").scalar()


def test_another_sites_page_cannot_post(client):
    assert client().post("/_dash-update-component", json={}, headers={"Sec-Fetch-Site": "same-site"}).status_code == 403


def test_debug_mode_cannot_be_turned_on(client, monkeypatch):
    for name in ("FLASK_DEBUG", "DASH_DEBUG", "DASH_UI", "DASH_HOT_RELOAD"):
        monkeypatch.setenv(name, "true")
    http = client()
    assert not http.application.debug
    assert '"ui":true' not in http.get("/").text


@pytest.mark.parametrize("path", ["/tools/qs/healthz", "/healthz"])
def test_a_proxy_may_keep_or_strip_the_prefix(client, path):
    assert client(QUEUESCOPE_PREFIX="tools/qs/").get(path).text == "ok\n"


@pytest.mark.parametrize("prefix", ['/a"b', "https://tools.example/qs", "/a/../b"])
def test_a_prefix_must_be_a_plain_path(prefix):
    with pytest.raises(InputError, match="QUEUESCOPE_PREFIX"):
        read_settings({"QUEUESCOPE_PREFIX": prefix})
