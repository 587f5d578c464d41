"""The engine."""

import operator
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import _native
from ._native import Game, Move, Position
from ._results import Line, MoveReview, SearchResult, Solution

DEFAULT_SECONDS = 1.0
DEFAULT_REVIEW_NODES = 150_000
MAX_LINES = 100
MAX_COUNT = 2**63 - 1
MAX_SECONDS = 1e9


class Engine:
    """Otrera's search and solver. It remembers what it learns, until `new_game`.

    Other threads run while it works, and Ctrl-C stops it. It does one thing at a time, so threads that are to search
    at once need an engine each.

    `threads` is by default one for each core. `level` is "easy", "medium", "hard", "max", or a number from 1 to 20.
    `seed` chooses between moves that look equally good. `weights` is a file from Otrera's trainer.
    """

    def __init__(
        self,
        *,
        threads: int | None = None,
        hash_mb: int = 64,
        level: int | str = "max",
        seed: int = 0,
        weights: str | os.PathLike[str] | None = None,
    ) -> None:
        self._level = str(level)
        _native.Engine.check_level(self._level)
        self._settings = (
            None if threads is None else _count("threads", threads),
            _count("hash_mb", hash_mb),
            _count("seed", seed, least=0),
            None if weights is None else Path(weights).read_bytes(),
        )
        self._native = _native.Engine(*self._settings)

    def __getstate__(self) -> dict[str, Any]:
        """A copy has the same settings, but has learned nothing."""
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._native = _native.Engine(*self._settings)

    def search(
        self,
        position: Position,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        depth: int | None = None,
        level: int | str | None = None,
        lines: int = 1,
    ) -> SearchResult:
        """Searches until the first limit is reached, or for a second if there is none.

        A level below "max" has its own limits of nodes and depth. `lines` is how many of the best moves to find.
        """
        level = self._level if level is None else str(level)
        if level != "max" and (nodes, depth) != (None, None):
            _native.Engine.check_level(level)
            raise ValueError(f"level {level} has its own limits, so it takes no nodes or depth")
        if level == "max" and (nodes, seconds, depth) == (None, None, None):
            seconds = DEFAULT_SECONDS
        budget, count = _budget(nodes, seconds, depth), _count("lines", lines, most=MAX_LINES)
        found, reached, spent, elapsed = self._native.search(position, budget, level, count)
        return SearchResult(lines=tuple(_line(*line) for line in found), depth=reached, nodes=spent, seconds=elapsed)

    def evaluate(self, positions: Iterable[Position]) -> list[float]:
        """The networks' value of each position for its side to move, with no search.

        It is in moves, and a win counts as four more than its margin.
        """
        if isinstance(positions, Position):
            raise TypeError("evaluate takes a list of positions; for one, write [position]")
        return self._native.evaluate(list(positions))

    def review(self, game: Game, *, nodes: int | None = None, seconds: float | None = None) -> list[MoveReview]:
        """Judges each move at full strength. The limits are for each search, and by default are 150,000 nodes."""
        if (nodes, seconds) == (None, None):
            nodes = DEFAULT_REVIEW_NODES
        return [
            MoveReview(
                ply=ply,
                colour=colour,
                move=move,
                mark=mark,
                lost_probability=probability,
                lost_margin=margin,
                played=_line(*played),
                best=_line(*best),
            )
            for ply, colour, move, mark, probability, margin, played, best in self._native.review(
                game, _budget(nodes, seconds, None)
            )
        ]

    def solve(self, position: Position, *, nodes: int | None = None, seconds: float | None = None) -> Solution:
        """Proves the winner. With no limit it goes on until it has, which on an open board is beyond any machine."""
        winner, best, margin, separated, left, spent = self._native.solve(position, _budget(nodes, seconds, None))
        return Solution(
            winner=winner,
            best=best,
            margin=margin,
            separated=separated,
            white_moves=left[0],
            black_moves=left[1],
            nodes=spent,
        )

    def stop(self) -> None:
        """From another thread, ends the work in hand. `search` and `solve` return what they have, and the other
        methods raise `InterruptedError`."""
        self._native.stop()

    def new_game(self) -> None:
        """Forgets all that it has learned. On one thread, a search by nodes or depth is then repeatable."""
        self._native.new_game()


def _line(moves: list[Move], win_probability: float | None, margin: float, proved_win: bool | None) -> Line:
    return Line(moves=tuple(moves), win_probability=win_probability, margin=margin, proved_win=proved_win)


def _count(name: str, value: int, least: int = 1, most: int = MAX_COUNT) -> int:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be {f'at least {least}' if value < least else f'at most {most}'}, not {value}")
    return value


def _budget(nodes: int | None, seconds: float | None, depth: int | None) -> tuple[int | None, float | None, int | None]:
    if seconds is not None and not hasattr(seconds, "__float__"):
        raise TypeError(f"seconds must be a number, not {type(seconds).__name__}")
    if seconds is not None and not 0 <= seconds <= MAX_SECONDS:
        raise ValueError(f"seconds must be from 0 to {MAX_SECONDS:.0f}, not {seconds}")
    return (
        None if nodes is None else _count("nodes", nodes),
        seconds,
        None if depth is None else _count("depth", depth, most=1000),
    )
