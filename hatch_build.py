"""Compiles the engine's speed-ups where a C compiler works, and goes without where none does."""

import os
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
SOURCES = {
    "soliracer_engine._speedups": "soliracer_engine/_speedups.c",
    "soliracer_engine.solver._native": "soliracer_engine/solver/native/module.c",
}


def compile_module(root: Path, module: str, target: Path) -> bool:
    """Build the extension as `target`, with the compiler in `CC` or else Python's own."""
    compiler, *flags = shlex.split(sysconfig.get_config_var("LDSHARED") or "cc -shared")
    command = [
        *shlex.split(os.environ.get("CC") or compiler),
        *flags,
        *("-O3", "-fPIC", f"-I{sysconfig.get_path('include')}"),
        *(str(root / "engine" / SOURCES[module]), "-o", str(target)),
    ]
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


class CompileSpeedUps(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        for module in SOURCES:
            root, built = Path(self.root), Path(self._folder.name, module)
            compiled, path = compile_module(root, module, built), module.replace(".", "/") + SUFFIX
            if version == "editable":
                # Unlinked, not overwritten: a running server may have the old one mapped.
                (in_place := root / "engine" / path).unlink(missing_ok=True)
                if compiled:
                    shutil.copy(built, in_place)
            elif compiled:
                build_data["force_include"][str(built)] = path
                build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
