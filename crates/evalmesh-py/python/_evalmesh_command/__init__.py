"""The `evalmesh` command. It stands outside the package, whose import of numpy takes longer than most jobs do."""

import signal
import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType

NATIVE = "evalmesh._native"


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python's handler only sets a flag, which nothing would read until the job was over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return int((sys.modules.get(NATIVE) or _load()).command(sys.argv))


def _load() -> ModuleType:
    """The native module, without the package around it."""
    package = find_spec("evalmesh")
    spec = package and PathFinder.find_spec(NATIVE, package.submodule_search_locations)
    if spec is None or spec.loader is None:
        raise ModuleNotFoundError(f"No module named {NATIVE!r}", name=NATIVE)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
