"""The `evalmesh` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # Python's handler only sets a flag, which nothing would read until the job was over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
