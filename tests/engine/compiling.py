import importlib.util

from hatch_build import SUFFIX, compile_module
from tests.support.manual import ROOT
from tests.support.needs import need


def compiled(name, folder):
    """Built afresh, since the install may have none or an older one."""
    target = folder / f"module{SUFFIX}"
    need(compile_module(ROOT, name, target), "A C compiler")
    spec = importlib.util.spec_from_file_location(name, target)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module
