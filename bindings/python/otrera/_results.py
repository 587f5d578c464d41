"""What the engine finds, as plain data."""

from dataclasses import dataclass
from typing import Literal

from ._native import Move


@dataclass(frozen=True, kw_only=True)
class Line:
    """Moves, and where they lead for the side that makes the first."""

    moves: tuple[Move, ...]
    win_probability: float | None
    """From 0 to 1. It is `None` if the result is not proved and the networks do not serve the board."""
    margin: float
    """The moves by which that side is expected to win. It is negative for a loss."""
    proved_win: bool | None
    """Whether that side wins, if that is proved."""


@dataclass(frozen=True, kw_only=True)
class SearchResult:
    """The figures are for the side to move."""

    lines: tuple[Line, ...]
    """The best first. With no legal move there is one line, with no moves."""
    depth: int
    nodes: int
    seconds: float

    @property
    def best(self) -> Move | None:
        """The move to play, unless there is no legal one."""
        return self.lines[0].moves[0] if self.lines[0].moves else None

    @property
    def win_probability(self) -> float | None:
        return self.lines[0].win_probability

    @property
    def margin(self) -> float:
        return self.lines[0].margin

    @property
    def proved_win(self) -> bool | None:
        return self.lines[0].proved_win


@dataclass(frozen=True, kw_only=True)
class MoveReview:
    """One move of a game. The figures are for the side that made it."""

    ply: int
    """From 1."""
    colour: Literal["white", "black"]
    move: Move
    mark: Literal["", "?", "??"]
    """A mistake is "?", and a blunder "??"."""
    lost_probability: float | None
    lost_margin: float
    played: Line
    best: Line
    """It is the same as `played` if nothing better was found."""


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What has been proved. Nothing in it is a guess."""

    winner: Literal["white", "black"] | None
    """It is `None` if a limit was reached first."""
    best: Move | None
    """A winning move, if the side to move is the winner."""
    margin: int
    """The winner ends with at least so many moves more than the loser."""
    separated: bool
    """Whether the sides are walled apart."""
    white_moves: tuple[int, int]
    """The least and the most moves that White has in the regions that are its alone."""
    black_moves: tuple[int, int]
    nodes: int
