import multiprocessing
import os
import pickle
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from otrera import Engine, Game, Position


def test_a_search_by_nodes_is_repeatable_and_its_lines_are_in_order(engine):
    first = engine.search(Position(), nodes=20_000, lines=3)
    engine.new_game()
    assert engine.search(Position(), nodes=20_000, lines=3).lines == first.lines
    chances = [line.win_probability for line in first.lines]
    assert chances == sorted(chances, reverse=True) and len({line.moves[0] for line in first.lines}) == 3
    assert pickle.loads(pickle.dumps(first)) == first


def test_with_no_move_there_is_no_best(engine):
    result = engine.search(Position("Qq1 w"), depth=2)
    assert (result.best, result.proved_win, result.win_probability) == (None, False, 0)


def test_a_high_level_beats_a_low_one():
    weak = Engine(threads=1, level=1)
    position = Position.standard(8)
    while not position.winner:
        position = position.play(weak.search(position, level=12 if position.turn == "black" else None).best)
    assert position.winner == "black"


def test_evaluate_review_and_solve_agree_on_a_simple_ending(engine):
    ahead, behind = engine.evaluate(Position(fen) for fen in ("Q5*q1 w", "Q5*q1 b"))
    assert ahead > 0 > behind and engine.evaluate([Position("Qq w"), Position("Qq1 w")]) == [-4, -5]
    [review] = engine.review(Game(["a1-b1/c1"], Position("Q6q w")), nodes=10_000)
    assert (review.mark, review.lost_probability, review.best.proved_win) == ("??", 1, True)
    solution = engine.solve(Position("*Q**q2/1*1**** w"))
    assert (solution.winner, solution.white_moves, solution.black_moves) == ("black", (1, 1), (2, 2))
    assert engine.solve(Position(), nodes=1000).winner is None


def test_weights_come_from_a_file(project, engine):
    assert Engine(weights=project / "weights/otrera.weights").evaluate([Position()]) == engine.evaluate([Position()])
    with pytest.raises(ValueError, match="weights"):
        Engine(weights=project / "LICENSE")


@pytest.mark.parametrize(
    ("action", "kind", "cause"),
    [
        (lambda _: Engine(threads=0), ValueError, "threads must be at least 1"),
        (lambda _: Engine(threads=10**6), ValueError, "threads must be from 1 to 512"),
        (lambda _: Engine(hash_mb=2**60), ValueError, "cannot allocate"),
        (lambda _: Engine(level=21), ValueError, "a number from 1 to 20"),
        (lambda engine: engine.search(Position(), nodes=1e5), TypeError, "nodes must be an int"),
        (lambda engine: engine.search(Position(), seconds=float("nan")), ValueError, "seconds must be"),
        (lambda engine: engine.search(Position(), level=3, depth=2), ValueError, "has its own limits"),
        (lambda engine: engine.search("10"), TypeError, "Position"),
        (lambda engine: engine.evaluate(Position()), TypeError, "a list of positions"),
    ],
)
def test_bad_input_names_its_cause(engine, action, kind, cause):
    with pytest.raises(kind, match=cause):
        action(engine)


@pytest.mark.parametrize(
    "endless",
    [
        lambda engine: engine.search(Position(), seconds=600),
        lambda engine: engine.solve(Position(), seconds=600),
        lambda engine: engine.review(Game(["d1-d7/g7", "j7-h7/h5"]), seconds=600),
    ],
)
def test_ctrl_c_stops_it_and_it_works_afterwards(engine, endless):
    # A job in the background inherits the signal as ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can run only if the engine has released the GIL.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless(engine)
    assert engine.search(Position(), depth=3).depth == 3


def test_threads_take_turns_with_one_engine(engine):
    with ThreadPoolExecutor(4) as pool:
        assert (
            list(pool.map(lambda depth: engine.search(Position(), depth=depth).depth, [1, 2, 3] * 3)) == [1, 2, 3] * 3
        )


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_an_engine_works_in_a_process_that_is_forked_while_it_is_busy(engine):
    with ThreadPoolExecutor(1) as pool:
        endless = pool.submit(engine.search, Position(), seconds=600)
        wait([endless], timeout=0.3)
        child = multiprocessing.get_context("fork").Process(
            target=lambda: os._exit(engine.search(Position(), depth=2).depth), daemon=True
        )
        child.start()
        child.join(120)
        while not wait([endless], timeout=0.1).done:
            engine.stop()
    assert child.exitcode == 2 and endless.result().best


def test_a_pickled_engine_has_the_same_settings():
    engine = Engine(threads=1, level=2, seed=5)
    assert pickle.loads(pickle.dumps(engine)).search(Position()).lines == engine.search(Position()).lines
