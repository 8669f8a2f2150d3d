"""`queuescope serve`."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from dashboard.cli.shared import load


def serve(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE...]", help="What to open, in place of the example.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65_535)] = 8050,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
) -> None:
    """Serve the dashboard."""
    gc.disable()  # Imports leave no garbage. web/gunicorn_settings.py turns it on again.
    opening = load(files).scenario if files else None
    from dashboard.app import serve as serve_dashboard

    serve_dashboard(opening, host=host, port=port)
