"""The build hook that compiles dashboard/core with mypyc, where there is a C compiler.

It works in a copy under build/, so that no compiled module is left beside its source to shadow a later edit.
Set QUEUESCOPE_COMPILE=0 for a pure Python wheel.
"""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Two libraries, built side by side. Of config/, only resizing is hot: leaving out the rest keeps the build short.
SETUP = """
from pathlib import Path
from mypyc.build import mypycify
from setuptools import setup

core = Path("dashboard/core")
modules = [path for path in sorted(core.rglob("*.py")) if path.name != "__init__.py" and path.parent != core]
mesos = [path for path in modules if "mesos" in path.parts]
resizing = ("calculator", "capacities", "legacy", "mixed", "model")
yarn = [path for path in modules if "yarn" in path.parts and ("config" not in path.parts or path.stem in resizing)]
yarn += [core / "chance.py", core / "ledger.py", core / "reasons.py"]
groups = [(list(map(str, yarn)), "dashboard.core.yarn"), (list(map(str, mesos)), "dashboard.core.mesos")]
arguments = ["--follow-imports=silent", "--ignore-missing-imports", *groups[0][0], *groups[1][0]]
extensions = mypycify(arguments, separate=groups, opt_level="3", debug_level="0")
for extension in extensions:
    # A fused multiply-add rounds once where Java rounds twice.
    extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
    extension.extra_compile_args += ["-fno-semantic-interposition", "-fno-plt"]
setup(packages=[], ext_modules=extensions, script_args=["--quiet", "build_ext", "--inplace", "--parallel", "3"])
"""


def can_compile() -> bool:
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "")
    headers = Path(sysconfig.get_path("include"), "Python.h")
    return bool(compiler and shutil.which(compiler[0])) and headers.exists()


def compiled_copy(root: Path) -> Path:
    """A copy of the package with its libraries built. It is kept until what they were built from changes."""
    sources = [
        Path(__file__),
        *sorted(root.glob("dashboard/core/**/*.py")),
        *sorted(root.glob("dashboard/scenario/*.py")),
    ]
    digest = hashlib.sha256(f"{sys.version} {sysconfig.get_platform()} {version('mypy')}".encode())
    for source in sources:
        digest.update(source.read_bytes())
    folder = root / "build" / "compiled"
    stamp = folder / digest.hexdigest()
    if not stamp.exists():
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(root / "dashboard", folder / "dashboard")
        subprocess.run([sys.executable, "-c", SETUP], cwd=folder, check=True)
        stamp.touch()
    return folder


class CompileCore(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" or os.environ.get("QUEUESCOPE_COMPILE") == "0" or not can_compile():
            return
        folder = compiled_copy(Path(self.root))
        for library in (folder / "dashboard").rglob("*" + sysconfig.get_config_var("EXT_SUFFIX")):
            build_data["force_include"][str(library)] = library.relative_to(folder).as_posix()
        build_data.update(pure_python=False, infer_tag=True)
