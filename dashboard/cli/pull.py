"""`queuescope pull`."""

import os
import sys
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote, urlsplit

import typer

from dashboard.cli.importing import Output, save
from dashboard.cli.shared import tell
from dashboard.scenario.base import InputError

PASSWORD_VARIABLE = "QUEUESCOPE_PASSWORD"


def pull(
    url: Annotated[str, typer.Argument(metavar="URL", help="A ResourceManager's or a Mesos master's web address.")],
    output: Output = Path("-"),
    user: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help=f"Basic authentication. The password is asked for, or is ${PASSWORD_VARIABLE}."
        ),
    ] = None,
    kerberos: Annotated[bool, typer.Option("--kerberos", help="Authenticate with the ticket from kinit.")] = False,
    hadoop_user: Annotated[
        str | None, typer.Option(metavar="NAME", help="user.name, for Hadoop's simple authentication.")
    ] = None,
    ca: Annotated[
        Path | None, typer.Option(metavar="FILE", exists=True, help="The private CA's certificate, as PEM.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.01, max=3600, help="How long a silence may last.")
    ] = 30,
    apps: Annotated[bool, typer.Option(help="Read the apps too.")] = True,
    since: Annotated[
        float | None, typer.Option(metavar="HOURS", min=0, max=10**6, help="Only apps submitted this recently.")
    ] = None,
) -> None:
    """Read a live cluster into a scenario. Only GET requests are sent."""
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TaskID, TextColumn

    from dashboard.cli import endpoints
    from dashboard.cli.connection import Connection

    url, password = _credentials(url, user)
    if password and kerberos:
        raise InputError("Give --user or --kerberos, not both.")
    if password and url.startswith("http:"):
        tell("Warning: over http the password travels unencrypted.")
    columns = (TextColumn("{task.description}"), BarColumn(), DownloadColumn())
    with Progress(*columns, console=Console(stderr=True), disable=not sys.stderr.isatty()) as bar:
        tasks: dict[str, TaskID] = {}

        def progress(name: str, done: int, total: int | None) -> None:
            if name not in tasks:
                tasks[name] = bar.add_task(name, total=total)
            bar.update(tasks[name], completed=done)

        imported = endpoints.pull(url, Connection(timeout, ca, password, kerberos, hadoop_user, progress), apps, since)
    save(imported, output)


def _credentials(url: str, user: str | None) -> tuple[str, tuple[str, str] | None]:
    """The address without any name and password in it, so that no message can show them."""
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError("URL must be a web address, such as http://resourcemanager:8088 or https://master:5050.")
    url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    user = user or unquote(parts.username or "")
    if not user:
        return url, None
    password = unquote(parts.password or "") or os.environ.get(PASSWORD_VARIABLE)
    if password is None and not sys.stdin.isatty():
        raise InputError(f"--user needs a password. Set {PASSWORD_VARIABLE}, or run this in a terminal.")
    return url, (user, typer.prompt("Password", hide_input=True, err=True) if password is None else password)
