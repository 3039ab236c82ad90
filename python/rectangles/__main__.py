"""The `rectangles` command. Slurm's tasks and a league's recipes start this file by its path."""

import signal
import sys

from rectangles import _native


def main() -> None:
    """Runs the command line, and does not return."""
    # Python's own handler would wait for the command to finish.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    _native.run_and_exit(sys.argv[1:])


if __name__ == "__main__":
    main()
