"""The Game of the Amazons: its rules, game records, and a tournament engine.

>>> import otrera
>>> position = otrera.Position().play("d1-d7/g7")
>>> otrera.Engine(threads=1).search(position, nodes=5000).best in position.legal_moves()
True
"""

from collections.abc import Sequence as _Sequence

from ._bot import run_gtp
from ._engine import Engine
from ._native import VERSION as _VERSION
from ._native import Game, IllegalMoveError, Move, Moves, Position
from ._records import RecordWarning, parse_games, read_games, write_games
from ._results import Line, MoveReview, SearchResult, Solution

__version__ = _VERSION

__all__ = [
    "Engine",
    "Game",
    "IllegalMoveError",
    "Line",
    "Move",
    "MoveReview",
    "Moves",
    "Position",
    "RecordWarning",
    "SearchResult",
    "Solution",
    "parse_games",
    "read_games",
    "run_gtp",
    "write_games",
]

_Sequence.register(Moves)
