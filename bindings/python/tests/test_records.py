import pickle

import pytest

import otrera
from otrera import Game, Position


@pytest.mark.parametrize("format", ["sgf", "text"])
def test_games_are_written_and_read_again(game, tmp_path, format):
    games = [game.with_tags(White="Zoë ]", Lesson=3), Game(), game.undo()]
    otrera.write_games(tmp_path / "games", games, format)
    assert otrera.read_games(tmp_path / "games") == games
    assert (game.winner, game.undo().result) == (game.position.winner, None)


def test_a_championship_record_holds_only_the_usual_start(tmp_path):
    path, game = tmp_path / "games", Game(["d1-d7/g7"], tags={"White": "北京"})
    otrera.write_games(path, [game, game], "am")
    with pytest.raises(ValueError, match="standard 10x10 start"):
        otrera.write_games(path, [Game(start=Position.standard(6))], "am")
    assert [(each.moves, each.tags["White"]) for each in otrera.read_games(path)] == [(game.moves, "北京")] * 2


def test_samples_have_their_values_and_result(project):
    [game] = otrera.read_games(project / "tests/fixtures/format-1.samples")
    assert (game.start.fen, game.values, game.result, len(game.positions)) == ("Q5q w", (None, 3.0), "B+2", 3)
    assert pickle.loads(pickle.dumps(game)).values == game.values


def test_comments_variations_and_odd_tags_outlast_changes_and_pickling():
    [game] = otrera.parse_games("(;GM[18](;W[djddgd]C[usual])(;W[gjgdhd]))")
    game = game.play("j7-h7/h5").with_tags(Event=" padded\r", Note="", Result="?")
    twin = pickle.loads(pickle.dumps(game))
    assert twin == game and "C[usual]" in twin.sgf() and "W[gjgdhd]" in twin.sgf()
    assert list(game.with_tags(Note=None, Result=None).tags) == ["Event"]
    with pytest.raises(TypeError):
        game.tags["Event"] = "another"


def test_nothing_is_dropped_in_silence(tmp_path):
    (path := tmp_path / "games.sgf").write_bytes("(;GM[18];W[djdjdj])\r\n(;GM[18])".encode("utf-16"))
    with pytest.raises(ValueError, match=r"games\.sgf: game 1, from line 1: move 1.*skip_bad=True"):
        otrera.read_games(path)
    with pytest.warns(otrera.RecordWarning, match="game 1"):
        assert otrera.read_games(path, skip_bad=True) == [Game()]
    with pytest.warns(otrera.RecordWarning, match="has no arrow"):
        otrera.parse_games("(;GM[18];W[djdd])")
    with pytest.raises(FileNotFoundError):
        otrera.read_games(tmp_path / "none")
