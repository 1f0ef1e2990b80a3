"""The `redqueen` command."""

import signal
import sys

from . import _core


def main() -> int:
    """Runs the program on this process's arguments, and gives its exit status."""
    # The program answers Ctrl-C itself, and Python would add a traceback to that.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
