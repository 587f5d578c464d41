import copy
import pickle
import random
import re
from collections.abc import Sequence
from xml.etree import ElementTree

import numpy as np
import pytest

from otrera import Game, IllegalMoveError, Move, Position


def test_a_move_gives_a_new_position():
    start = Position()
    after = start.play("D1 D7 G7")
    assert (len(start.legal_moves()), start.turn, start.at("d1")) == (2176, "white", "white")
    assert [after.at(square) for square in ("d1", "d7", "g7", "a7")] == ["empty", "white", "burnt", "black"]
    assert (after.turn, after.amazons("white")) == ("black", ["g1", "a4", "j4", "d7"])


def test_the_side_with_no_move_has_lost():
    assert [Position(fen).winner for fen in ("Qq1 w", "Qq1 b")] == ["black", None]
    assert [Position(fen).adjudicate() for fen in ("Q3*q1 w", "Q3q w")] == ["W+2", None]


def test_legal_moves_act_as_a_sequence():
    moves = Position("1Q1 w").legal_moves()
    listed = [Move(text) for text in ("b1-a1/b1", "b1-a1/c1", "b1-c1/a1", "b1-c1/b1")]
    assert isinstance(moves, Sequence) and moves == listed == sorted(moves) and moves != listed[1:]
    assert (moves[-1], moves[np.int64(1)], moves[1:3], next(reversed(moves))) == (
        listed[3],
        listed[1],
        listed[1:3],
        listed[3],
    )
    assert "b1-c1/a1" in moves and "nonsense" not in moves and None not in moves
    assert moves.index(listed[2]) == 2 and set(random.sample(moves, 4)) == set(listed)
    for index in 4, -5:
        with pytest.raises(IndexError, match="there are 4 moves"):
            moves[index]


def test_values_are_compared_hashed_pickled_and_printed(game):
    for value, other in (game, game.undo()), (game.position, game.start), (game.moves[0], game.moves[1]):
        for twin in pickle.loads(pickle.dumps(value)), copy.deepcopy(value):
            assert twin == value != other and value != str(value)
            assert len({value, twin, other}) == 2 and str(twin) == str(value)
    for value in game.position, game.moves[0]:
        assert eval(repr(value)) == value
    assert pickle.loads(pickle.dumps(game.start.legal_moves())) == game.start.legal_moves()
    with pytest.raises(AttributeError):
        game.position.turn = "white"


@pytest.mark.parametrize(
    ("action", "kind", "cause"),
    [
        (lambda: Position("3/2 w"), ValueError, "rank 1 has 2 squares"),
        (lambda: Position.standard(-3), ValueError, "each side must be from 4 to 25"),
        (lambda: Move("d1-d7"), ValueError, "a move is three squares"),
        (lambda: Position().play("d1-d10/d9"), IllegalMoveError, "d10 is occupied"),
        (lambda: Position().play(3), TypeError, "a move is a Move or a str, not int"),
        (lambda: Position().at("k1"), ValueError, "k1 is off the board"),
        (lambda: Position().amazons("red"), ValueError, "'white' or 'black'"),
        (lambda: Position().move_symmetries("y25-a1/a2"), IllegalMoveError, "y25 is off the board"),
        (lambda: Position().svg("y25-a1/a2"), ValueError, "y25 is off the board"),
        (lambda: Game("d1-d7/g7"), ValueError, "must be a list"),
        (lambda: Game().undo(), ValueError, "no move to take back"),
        (lambda: Game(tags={"two words": 1}), ValueError, "cannot be a tag"),
        (lambda: Game(tags={"Result": "1-0"}).play("d1-d7/g7"), IllegalMoveError, "the game is over"),
    ],
)
def test_bad_input_names_its_cause(action, kind, cause):
    with pytest.raises(kind, match=re.escape(cause)):
        action()


def test_planes_are_from_the_side_to_move():
    planes = Position("q1*/Q2 b").planes()
    assert planes.dtype == np.float32 and planes.flags.writeable
    assert planes.astype(int).tolist() == [
        [[0, 0, 0], [1, 0, 0]],
        [[1, 0, 0], [0, 0, 0]],
        [[0, 0, 0], [0, 0, 1]],
        [[0, 1, 1], [0, 1, 0]],
    ]


def test_the_array_of_moves_indexes_the_planes(game):
    for position in game.positions[::7]:
        moves, (own, _, _, empty) = position.legal_moves_array(), position.planes().reshape(4, -1)
        assert moves.tolist() == [list(position.indices(move)) for move in position.legal_moves()]
        assert [position.move_from_indices(row) for row in moves] == position.legal_moves()
        assert own[moves[:, 0]].all() and empty[moves[:, 1]].all()
    assert game.position.legal_moves_array().shape == (0, 3)


def test_symmetries_are_as_documented_and_moves_follow_them(game):
    position, move = game.positions[9], game.moves[9]
    images = position.symmetries()
    assert len(set(images)) == 8
    for index, image in enumerate(images):
        planes = np.flip(position.planes(), [axis for bit, axis in ((1, 2), (2, 1)) if index & bit])
        assert np.array_equal(image.planes(), planes.swapaxes(1, 2) if index & 4 else planes)
        assert image.play(position.move_symmetries(move)[index]) == position.play(move).symmetries()[index]


def test_a_notebook_draws_each_amazon(game):
    picture = ElementTree.fromstring(game._repr_svg_())
    assert len(picture.findall("{*}g")) == game.start.width * game.start.height
    assert len(picture.findall("{*}g/{*}path")) == 8
    assert game.position._repr_svg_() == game.position.svg()
