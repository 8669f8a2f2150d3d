"""The Dash app and its one HTML document, which loads no more than the first charts need."""

import re
from typing import Any

from dash import Dash
from flask import Flask

from dashboard.web.files import file_path, serve_files
from dashboard.web.screen import RENDERER_HOOKS

# Plotly, by far the largest script, comes first in the body, which it needs. Only the charts wait for it.
INDEX = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>{%title%}</title><link rel="icon" href="LOGO">{%css%}</head>
<body>
<script id="plotly-script" src="PLOTLY" async fetchpriority="high"></script>
<noscript>Queuescope needs JavaScript.</noscript>
{%app_entry%}{%config%}{%scripts%}{%renderer%}
</body>
</html>"""

# Dash always lists these: its own components, which no page uses, and a polyfill for browsers too old for the rest.
_UNUSED_SCRIPT = re.compile(r'<script src="[^"]*/dash/(dcc/|html/|dash_table/|deps/polyfill)[^"]*"></script>')


class _LeanDash(Dash):
    def interpolate_index(self, *, scripts: str, **parts: str) -> Any:  # type: ignore[override]
        return super().interpolate_index(scripts=_UNUSED_SCRIPT.sub("", scripts), **parts)  # type: ignore[no-untyped-call]


def dash_app(server: Flask, prefix: str) -> Dash:
    def address(name: str) -> str:
        return prefix + file_path(name)

    serve_files(server)
    app = _LeanDash(
        "dashboard",
        server=server,  # type: ignore[arg-type]
        title="Queuescope",
        update_title=None,
        include_assets_files=False,
        index_string=INDEX.replace("LOGO", address("logo.svg")).replace("PLOTLY", address("plotly.js")),
        routes_pathname_prefix="/",
        requests_pathname_prefix=prefix,
        external_stylesheets=[address(name) for name in ("bootstrap.css", "icons.css", "styles.css")],
        external_scripts=[address("scripts.js")],
        hooks=RENDERER_HOOKS,
        add_log_handler=False,
        shared_storage=None,
        enable_mcp=False,
    )
    # Both would otherwise heed variables in the environment.
    server.debug = False
    for tool in ("ui", "props_check", "serve_dev_bundles", "hot_reload"):
        setattr(app._dev_tools, tool, False)
    return app
