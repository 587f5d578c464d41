"""A function as a GTP engine."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, Literal, overload

from . import _native
from ._native import Move, Position

Choice = Move | str


@overload
def run_gtp(choose: Callable[[Position], Choice], *, name: str | None = ..., timed: Literal[False] = ...) -> None: ...
@overload
def run_gtp(
    choose: Callable[[Position, float | None], Choice], *, name: str | None = ..., timed: Literal[True]
) -> None: ...
def run_gtp(choose: Callable[..., Choice], *, name: str | None = None, timed: bool = False) -> None:
    """Answers GTP on stdin and stdout until the controller quits, and calls `choose` for each move.

    `choose` is given a position that has a legal move, and returns a move, or "resign". If `timed`, it is also
    given a fair number of seconds to think, or `None` if there is no clock. What it prints goes to stderr. If it raises
    an exception or its move is illegal, the controller is told why, and the exception is raised from here.

    The default name is that of the script.
    """
    if not callable(choose):
        raise TypeError(f"choose must be a function from a position to a move, not {type(choose).__name__}")
    name = name or Path(sys.argv[0]).stem.lstrip("-") or "bot"
    with _private_stdout() as output, contextlib.redirect_stdout(sys.stderr):
        _native.run_gtp(name, sys.stdin.buffer, output, choose if timed else lambda position, _: choose(position))


@contextlib.contextmanager
def _private_stdout() -> Iterator[BinaryIO]:
    """Meanwhile, even what a library or a child process writes to stdout goes to stderr."""
    with os.fdopen(os.dup(1), "wb") as output:
        os.dup2(2, 1)
        try:
            yield output
        finally:
            sys.stdout.flush()
            os.dup2(output.fileno(), 1)
