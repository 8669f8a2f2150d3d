"""The build hook that compiles dashboard/core with mypyc, where there is a C compiler.

It works in a copy, so that no compiled module is left in the checkout to shadow a later edit.
Set QUEUESCOPE_COMPILE=0 for a pure Python wheel.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Two libraries, built side by side. Reading a configuration is not hot: leaving it out keeps the build short.
SETUP = """
from pathlib import Path
from mypyc.build import mypycify
from setuptools import setup

core = Path("dashboard/core")
modules = [path for path in sorted(core.rglob("*.py")) if path.name != "__init__.py" and path.parent != core]
mesos = [path for path in modules if "mesos" in path.parts]
yarn = [path for path in modules if "yarn" in path.parts and ("config" not in path.parts or path.name == "model.py")]
yarn += [core / "ledger.py", core / "reasons.py"]
groups = [(list(map(str, yarn)), "dashboard.core.yarn"), (list(map(str, mesos)), "dashboard.core.mesos")]
arguments = ["--follow-imports=silent", "--ignore-missing-imports", *groups[0][0], *groups[1][0]]
extensions = mypycify(arguments, separate=groups, opt_level="3", debug_level="0")
for extension in extensions:
    # A fused multiply-add rounds once where Java rounds twice.
    extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off", "-fno-semantic-interposition"]
setup(packages=[], ext_modules=extensions, script_args=["--quiet", "build_ext", "--inplace", "--parallel", "3"])
"""


def can_compile() -> bool:
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "")
    headers = Path(sysconfig.get_path("include"), "Python.h")
    return bool(compiler and shutil.which(compiler[0])) and headers.exists()


class CompileCore(BuildHookInterface):
    folder: Path | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" or os.environ.get("QUEUESCOPE_COMPILE") == "0" or not can_compile():
            return
        self.folder = Path(tempfile.mkdtemp())
        shutil.copytree(Path(self.root, "dashboard"), self.folder / "dashboard")
        subprocess.run([sys.executable, "-c", SETUP], cwd=self.folder, check=True)
        for library in (self.folder / "dashboard").rglob("*" + sysconfig.get_config_var("EXT_SUFFIX")):
            build_data["force_include"][str(library)] = library.relative_to(self.folder).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.folder:
            shutil.rmtree(self.folder)
