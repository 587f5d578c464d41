"""Reading and writing files of games."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from . import _native
from ._native import Game, Position


class RecordWarning(UserWarning):
    """Something in a file had to be guessed, or was left out."""


def read_games(path: str | os.PathLike[str], *, start: Position | None = None, skip_bad: bool = False) -> list[Game]:
    """Reads SGF, PGN, championship records, Botzone's logs, lists of moves or self-play's samples.

    The format and the encoding are detected. `start` is for games that do not say where they start. A game that cannot
    be read raises `ValueError`, or with `skip_bad` is left out with a `RecordWarning`.
    """
    return _parse(Path(path).read_bytes(), start, skip_bad, f"{os.fspath(path)}: ")


def parse_games(data: str | bytes, *, start: Position | None = None, skip_bad: bool = False) -> list[Game]:
    """As `read_games`, from the text or the bytes of a file."""
    return _parse(data, start, skip_bad, "")


def write_games(
    path: str | os.PathLike[str], games: Iterable[Game], format: Literal["sgf", "text", "am"] | None = None
) -> None:
    """Replaces a file with these games. If any cannot be written, the file is left alone.

    The default format is "text" for a .pgn or .txt file, and otherwise "sgf". Only SGF holds variations and values.
    """
    listed = [games] if isinstance(games, Game) else list(games)
    for game in listed:
        if not isinstance(game, Game):
            raise TypeError(f"only a Game can be written, not a {type(game).__name__}")
    if not listed:
        raise ValueError("there is no game to write")
    format = format or ("text" if Path(path).suffix.lower() in (".pgn", ".txt") else "sgf")
    Path(path).write_bytes(b"\n".join(game.encode(format) for game in listed))


def _parse(data: str | bytes, start: Position | None, skip_bad: bool, prefix: str) -> list[Game]:
    games, errors, remarks = _native.parse_games(data, start)
    if errors and not skip_bad:
        raise ValueError(prefix + errors[0] + ("; skip_bad=True reads the other games" if games else ""))
    for remark in errors + remarks:
        warnings.warn(prefix + remark, RecordWarning, stacklevel=3)
    return games
