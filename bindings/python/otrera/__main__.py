"""The `otrera` command."""

import signal
import sys

from ._native import run_program


def main() -> None:
    # Python's own handler would only take note of Ctrl-C, for when the program has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Not `-m otrera`, with which any file in the current folder could take the place of a module.
    script = "import sys; sys.path[:] = filter(None, sys.path); from otrera.__main__ import main; main()"
    own_command = [sys.executable, "-c", script]
    sys.exit(run_program(["otrera", *sys.argv[1:]], own_command))


if __name__ == "__main__":
    main()
