"""Styles, icons and scripts, all served from installed packages."""

from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from flask import Flask, Response, abort, send_file

YEAR = 365 * 86_400
PACKAGE = Path(__file__).parent.parent
# The wheel holds the assets inside the package. A checkout has them beside it.
ASSETS = PACKAGE / "assets" if (PACKAGE / "assets").is_dir() else PACKAGE.parent / "assets"


def _folder(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


_BOOTSTRAP = _folder("flask_bootstrap") / "static/bootstrap5/css"
_FILES = {
    "bootstrap.css": _BOOTSTRAP / "bootstrap.min.css",
    "icons.css": _BOOTSTRAP / "font/bootstrap-icons.min.css",
    "fonts/bootstrap-icons.woff2": _BOOTSTRAP / "font/fonts/bootstrap-icons.woff2",
    "plotly.js": _folder("plotly") / "package_data/plotly.min.js",
}
_FOLDER = f"vendor/{version('bootstrap-flask')}-{version('plotly')}/"


def vendor_path(name: str) -> str:
    """Relative to the prefix. It changes with the packages' versions, so browsers may keep the file."""
    return _FOLDER + name


def serve_vendor_files(server: Flask) -> None:
    @server.get(f"/{_FOLDER}<path:name>")
    def vendor_file(name: str) -> Response:
        return send_file(_FILES.get(name) or abort(404), max_age=YEAR)
