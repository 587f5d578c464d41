"""The `otrera` command."""

import signal
import sys

from ._native import run_program


def main() -> None:
    # Python's own handler would only take note of Ctrl-C, for when the program has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    own_command = [sys.executable, "-m", "otrera"]
    sys.exit(run_program(["otrera", *sys.argv[1:]], own_command))


if __name__ == "__main__":
    main()
