"""The `rectangles` command. Slurm's tasks and a league's recipes start this file by its path."""

import os
import shutil
import signal
import sys

from rectangles import _native


def main() -> None:
    """Runs the command line, and does not return."""
    # Python's own handler would wait for the command to finish.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.argv[1:2] in ([], ["watch"]) and (other := _other_program()):
        print(f"This `rectangles` is from pip, and has no window. It hides {other}, which may.", file=sys.stderr)
    _native.run_and_exit(sys.argv[1:])


def _other_program() -> str | None:
    """Another `rectangles` on the path, such as one from `cargo install`."""
    own_folder = os.path.realpath(os.path.dirname(sys.argv[0]))
    folders = [folder for folder in os.get_exec_path() if os.path.realpath(folder) != own_folder]
    return shutil.which("rectangles", path=os.pathsep.join(folders)) if sys.argv[0] != __file__ else None


if __name__ == "__main__":
    main()
