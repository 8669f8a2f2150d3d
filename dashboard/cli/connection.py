"""Read-only HTTP to one cluster. It lives under `cli` so that the import rules keep the server from using it."""

import re
import ssl
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter
from requests.auth import AuthBase, HTTPBasicAuth

from dashboard.scenario.base import InputError
from dashboard.scenario.limits import MAX_BYTES

MAX_REDIRECTS = 5
SLOWEST_ANSWER = 20  # Time-outs' worth, for an answer that keeps trickling in.
Progress = Callable[[str, int, int | None], None]  # The endpoint, the bytes so far, and the bytes expected.


class UnavailableError(InputError):
    """The server answered, but not with the data."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class PrivateCa(HTTPAdapter):
    """Checks the chain and the host, but not RFC 5280's form: a CA from `openssl req -x509` states no key usage."""

    def __init__(self) -> None:
        super().__init__()
        self.context = urllib3.util.create_urllib3_context()
        self.context.verify_flags &= ~ssl.VERIFY_X509_STRICT

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        return host, {**pool, "ssl_context": self.context}


class Connection:
    def __init__(
        self,
        timeout: float = 30,
        ca: Path | None = None,
        password: tuple[str, str] | None = None,
        kerberos: bool = False,
        hadoop_user: str | None = None,
        progress: Progress = lambda name, done, total: None,
    ) -> None:
        self.timeout = timeout
        self.verify: str | bool = str(ca) if ca else True
        self.password = HTTPBasicAuth(password[0].encode(), password[1].encode()) if password else None
        self.kerberos = _kerberos() if kerberos else None
        self.params = {"user.name": hadoop_user} if hadoop_user else {}
        self.progress = progress
        self.session = requests.Session()
        self.session.headers["Accept"] = "application/json"
        if ca:
            self.session.mount("https://", PrivateCa())
        self.left = MAX_BYTES

    def get(self, url: str, name: str) -> bytes:
        """Follows a standby to the active server. A password goes only to the host that it was given for."""
        first = urlsplit(url)
        try:
            for _ in range(MAX_REDIRECTS + 1):
                here = urlsplit(url)
                trusted = here.hostname == first.hostname
                with self._request(url, trusted) as response:
                    target = _redirect(response)
                    if target is None:
                        return self._content(response, name, withheld=bool(self.password) and not trusted)
                url = urljoin(url, target)
                if urlsplit(url).scheme not in ("https", here.scheme):
                    raise InputError(f"{here.netloc} redirects to the less secure {_origin(url)}.")
        except requests.exceptions.SSLError as error:
            raise InputError(
                f"TLS to {_origin(url)} failed: {_cause(error)}. For a private CA, give --ca FILE."
            ) from error
        except (requests.Timeout, urllib3.exceptions.TimeoutError) as error:
            raise InputError(
                f"{_origin(url)} sent nothing for {self.timeout:g} s. Check it, or raise --timeout."
            ) from error
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            raise InputError(f"{_origin(url)} cannot be read: {_cause(error)}.") from error
        raise InputError(f"{first.netloc} redirects in a circle. No server may be active; try again shortly.")

    def _request(self, url: str, trusted: bool) -> requests.Response:
        return self.session.get(
            url,
            params={key: value for key, value in self.params.items() if key not in url},
            auth=self.kerberos or (self.password if trusted else None),
            timeout=self.timeout,
            verify=self.verify,
            allow_redirects=False,
            stream=True,
        )

    def _content(self, response: requests.Response, name: str, withheld: bool) -> bytes:
        if response.status_code != requests.codes.ok:
            raise UnavailableError(self._refusal(response, name, withheld), response.status_code)
        length = response.headers.get("Content-Length", "")
        expected = int(length) if length.isdecimal() else None
        deadline = time.monotonic() + SLOWEST_ANSWER * self.timeout
        content = bytearray()
        while (expected or 0) <= self.left and (chunk := response.raw.read1(2**20, decode_content=True)):
            content += chunk
            self.progress(name, response.raw.tell(), expected)
            if len(content) > self.left:
                break
            if time.monotonic() > deadline:
                raise InputError(
                    f"{name} is still arriving after {SLOWEST_ANSWER * self.timeout:g} s. Raise --timeout."
                )
        if max(len(content), expected or 0) > self.left:
            raise InputError(f"{name} takes the pull past the limit of {MAX_BYTES >> 20} MB. Use --since or --no-apps.")
        self.left -= len(content)
        return bytes(content)

    def _refusal(self, response: requests.Response, name: str, withheld: bool) -> str:
        origin = _origin(response.url)
        fix = ""
        if response.status_code in (401, 403):
            if withheld:
                fix = f" A redirect led there, and a password is not sent to another host: pull from {origin}."
            elif self.kerberos:
                fix = " Run kinit, and use the host name that the server's principal has."
            elif "negotiate" in response.headers.get("WWW-Authenticate", "").lower():
                fix = " It wants Kerberos: run kinit, and add --kerberos."
            else:
                fix = " Check the user and password." if self.password else " Give --user, --kerberos or --hadoop-user."
        return f"{origin} answered {response.status_code} {response.reason} for {name}.{fix}"


def _redirect(response: requests.Response) -> str | None:
    """Older standby ResourceManagers answer 200 with a Refresh header."""
    if response.is_redirect:
        return response.headers["Location"]
    return found[1] if (found := re.search(r"url=(\S+)", response.headers.get("Refresh", ""))) else None


def _kerberos() -> AuthBase:
    try:
        from requests_gssapi import HTTPSPNEGOAuth
    except ImportError as error:
        raise InputError("--kerberos needs an optional extra: pip install 'queuescope[kerberos]'.") from error
    auth: AuthBase = HTTPSPNEGOAuth()
    return auth


def _origin(url: str) -> str:
    found = re.match(r"([^:/]*://)(?:[^/]*@)?([^/?#]*)", url)
    return found[1] + found[2] if found else "The address"


def _cause(error: BaseException) -> str:
    while inner := error.__cause__ or error.__context__:
        error = inner
    return str(getattr(error, "verify_message", None) or getattr(error, "strerror", None) or error).rstrip(".")
