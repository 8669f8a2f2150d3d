"""Styles, icons and scripts: ours from assets/, and the rest from installed packages.

Each address changes with what it holds, so browsers may keep the file.
"""

import mimetypes
import re
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from flask import Flask, Response, abort

from dashboard.store.snapshot import digest_of

YEAR = 365 * 86_400
PACKAGE = Path(__file__).parent.parent
# The wheel holds the assets inside the package. A checkout has them beside it.
ASSETS = PACKAGE / "assets" if (PACKAGE / "assets").is_dir() else PACKAGE.parent / "assets"
_MODULE_WRAPPER = re.compile(
    rb"\(\s*function\(root, factory\) \{.{,400}?\(\) => \{(.*)return Plotly;\s*\}\)\);\s*$", re.DOTALL
)


def _folder(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def _joined(pattern: str) -> bytes:
    return b"\n".join(file.read_bytes() for file in sorted(ASSETS.glob(pattern)))


def _plotly() -> bytes:
    """Without its wrapper for module systems, inside which a browser parses all five megabytes twice."""
    return _MODULE_WRAPPER.sub(rb"\1", (_folder("plotly") / "package_data/plotly.min.js").read_bytes(), count=1)


_BOOTSTRAP = _folder("flask_bootstrap") / "static/bootstrap5/css"
_OURS = {"styles.css": _joined("*.css"), "scripts.js": _joined("*.js"), "logo.svg": _joined("logo.svg")}
_THEIRS = {
    "bootstrap.css": (_BOOTSTRAP / "bootstrap.min.css").read_bytes(),
    "icons.css": (_BOOTSTRAP / "font/bootstrap-icons.min.css").read_bytes(),
    "fonts/bootstrap-icons.woff2": (_BOOTSTRAP / "font/fonts/bootstrap-icons.woff2").read_bytes(),
    "plotly.js": _plotly(),
}
_FOLDERS = {digest_of(b"".join(_OURS.values())): _OURS, f"{version('bootstrap-flask')}-{version('plotly')}": _THEIRS}


def file_path(name: str) -> str:
    """Relative to the prefix."""
    return next(f"files/{folder}/{name}" for folder, files in _FOLDERS.items() if name in files)


def serve_files(server: Flask) -> None:
    @server.get("/files/<folder>/<path:name>")
    def file(folder: str, name: str) -> Response:
        content = _FOLDERS.get(folder, {}).get(name) or abort(404)
        return Response(content, headers={"Cache-Control": f"max-age={YEAR}"}, mimetype=mimetypes.guess_type(name)[0])
