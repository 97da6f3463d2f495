"""Compiles the engine's core where a C compiler works, and says why not where none does.

Run by itself, it rebuilds the core of a checkout in place.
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

PACKAGE = "soliracer_engine/core"
SOURCES = Path(__file__).parent / "engine" / PACKAGE
MODULE = "_native" + sysconfig.get_config_var("EXT_SUFFIX")
FAILURE = "failure.txt"


def build_core(folder: Path) -> Path:
    """Write the module into `folder`, or else the reason that `soliracer --version` will give.

    The compiler is the one in `CC`, or Python's own.
    """
    compiler, *flags = shlex.split(sysconfig.get_config_var("LDSHARED") or "cc -shared")
    command = [
        *shlex.split(os.environ.get("CC") or compiler),
        *flags,
        *("-O3", "-fPIC", f"-I{sysconfig.get_path('include')}"),
        *(str(SOURCES / "module.c"), "-o", str(folder / MODULE)),
    ]
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError as error:
        output, why = "", f"{command[0]}: {error.strerror}"
    else:
        if result.returncode == 0:
            return folder / MODULE
        output = result.stderr
        errors = (line[line.index("error") :] for line in output.splitlines() if "error" in line)
        why = f"{command[0]}: {next(errors, f'exit status {result.returncode}')}"
    warning = f"Soliracer's core was not compiled ({why}). It all works, but the solver is slow."
    print(f"{output}warning: {warning}", file=sys.stderr)
    (folder / FAILURE).write_text(why, "utf-8")
    return folder / FAILURE


def put_in_place(built: Path) -> None:
    # Unlinked, not overwritten: a running server may have the old one mapped.
    for name in MODULE, FAILURE:
        (SOURCES / name).unlink(missing_ok=True)
    shutil.copy(built, SOURCES)


class CompileCore(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        built = build_core(Path(self._folder.name))
        if version == "editable":
            put_in_place(built)
            return
        build_data["force_include"][str(built)] = f"{PACKAGE}/{built.name}"
        if built.name == MODULE:
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        put_in_place(build_core(Path(scratch)))
