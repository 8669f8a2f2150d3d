"""Who a visitor is, which requests are refused, and what a browser may load."""

import hashlib
import ipaddress
import re
import secrets
from urllib.parse import urlsplit

from flask import Flask, Response, request

from dashboard.web.settings import Settings

COOKIE = "queuescope"
COOKIE_SECONDS = 400 * 86_400  # The longest that browsers allow. Each page load renews it.
MAX_REQUEST_BYTES = 96 * 2**20


def visitor() -> str | None:
    """The store knows a visitor only by this hash, so that a copy of it holds nobody's key."""
    secret = _secret()
    return hashlib.sha256(secret.encode()).hexdigest() if secret else None


def protect(server: Flask, settings: Settings, script_hashes: list[str]) -> None:
    server.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    policy = "; ".join(
        [
            "default-src 'self'",
            f"script-src 'self' {' '.join(script_hashes)}",
            "style-src 'self' 'unsafe-inline'",  # Plotly writes its styles inline.
            "img-src 'self' data: blob:",
            "object-src 'none'",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
        ]
    )

    def refuse_strangers() -> Response | None:
        if not _is_known_host(settings):
            message = "Queuescope does not answer to this host name. To allow it, list it in QUEUESCOPE_HOSTS.\n"
            return Response(message, 421, mimetype="text/plain")
        if request.method == "POST" and request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
            return Response("Requests from other sites are refused.\n", 403, mimetype="text/plain")
        return None

    server.before_request_funcs.setdefault(None, []).insert(0, refuse_strangers)

    @server.after_request
    def add_headers(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "no-referrer"
        if response.mimetype == "text/html" and response.status_code == 200 and request.method == "GET":
            response.headers["Cache-Control"] = "no-store"
            response.set_cookie(
                COOKIE,
                _secret() or secrets.token_urlsafe(32),
                max_age=COOKIE_SECONDS,
                path=settings.prefix,
                secure=request.is_secure or request.headers.get("X-Forwarded-Proto") == "https",
                httponly=True,
                samesite="Lax",
            )
        return response


def _secret() -> str | None:
    secret = request.cookies.get(COOKIE, "")
    return secret if re.fullmatch(r"[\w-]{43}", secret, re.ASCII) else None


def _is_known_host(settings: Settings) -> bool:
    """On loopback, a name that merely resolves to this machine is how a web page would reach in."""
    try:
        host = urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
    except ValueError:
        return False
    if is_loopback(host) or host in settings.hosts:
        return True
    # gunicorn gives the address that it listens on.
    return not settings.hosts and not is_loopback(request.environ.get("SERVER_NAME", ""))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
