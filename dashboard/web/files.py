"""Styles, icons and scripts: ours from assets/, and the rest from installed packages.

Each address changes with what it holds, so browsers may keep the file.
"""

import mimetypes
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from flask import Flask, Response, abort

from dashboard.store.snapshot import digest_of

YEAR = 365 * 86_400
PACKAGE = Path(__file__).parent.parent
# The wheel holds the assets inside the package. A checkout has them beside it.
ASSETS = PACKAGE / "assets" if (PACKAGE / "assets").is_dir() else PACKAGE.parent / "assets"
# Chromium then compiles a script once, on another thread, as it arrives. That halves Plotly's time to load.
COMPILE_AT_ONCE = b"//# allFunctionsCalledOnLoad\n"


def _folder(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def _joined(pattern: str) -> bytes:
    return b"\n".join(file.read_bytes() for file in sorted(ASSETS.glob(pattern)))


_BOOTSTRAP = _folder("flask_bootstrap") / "static/bootstrap5/css"
_OURS = {"styles.css": _joined("*.css"), "scripts.js": _joined("*.js"), "logo.svg": _joined("logo.svg")}
_THEIRS = {
    "bootstrap.css": (_BOOTSTRAP / "bootstrap.min.css").read_bytes(),
    "icons.css": (_BOOTSTRAP / "font/bootstrap-icons.min.css").read_bytes(),
    "fonts/bootstrap-icons.woff2": (_BOOTSTRAP / "font/fonts/bootstrap-icons.woff2").read_bytes(),
    "plotly.js": COMPILE_AT_ONCE + (_folder("plotly") / "package_data/plotly.min.js").read_bytes(),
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
