#!/usr/bin/env python3
"""Check the Python package's legal moves against OpenSpiel and pyffish, and time random playouts in all three."""

import argparse
import random
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import pyffish
import pyspiel

import otrera
from check_rules import VARIANT, spelled_as_ours, spelled_as_theirs

SPIEL = pyspiel.load_game("amazons")
SIDE = 10
ROUNDS = 5


def random_game(rng: random.Random) -> Iterator[tuple[otrera.Position, otrera.Move | None]]:
    """Each position, with the move that is then played."""
    position = otrera.Position()
    while moves := position.legal_moves():
        move = rng.choice(moves)
        yield position, move
        position = position.play(move)
    yield position, None


def expect_same(other: str, position: otrera.Position, theirs: list[str]) -> None:
    ours = [str(move) for move in position.legal_moves()]
    if sorted(ours) != sorted(theirs):
        sys.exit(f"{other} differs in {position.fen}: {sorted(set(ours) ^ set(theirs))}")


def check_pyffish(rng: random.Random) -> int:
    fen, positions = pyffish.start_fen(VARIANT), 0
    for position, move in random_game(rng):
        expect_same("pyffish", position, [spelled_as_ours(each) for each in pyffish.legal_moves(VARIANT, fen, [])])
        positions += 1
        if move:
            fen = pyffish.get_fen(VARIANT, fen, [spelled_as_theirs(str(move))])
    return positions


# OpenSpiel's turn is three actions, each a square counted from the top left.
SQUARES = [f"{file}{rank}" for rank in range(SIDE, 0, -1) for file in "abcdefghij"]


def spiel_moves(state: Any) -> Iterator[str]:
    for start in state.legal_actions():
        chosen = state.child(start)
        for end in chosen.legal_actions():
            for arrow in chosen.child(end).legal_actions():
                yield f"{SQUARES[start]}-{SQUARES[end]}/{SQUARES[arrow]}"


def check_spiel(rng: random.Random) -> int:
    state, positions = SPIEL.new_initial_state(), 0
    for position, move in random_game(rng):
        expect_same("OpenSpiel", position, list(spiel_moves(state)))
        positions += 1
        for square in (move.from_square, move.to_square, move.arrow) if move else ():
            state.apply_action(SQUARES.index(square))
    if (state.returns()[0] > 0) != (position.winner == "white"):
        sys.exit(f"OpenSpiel has another winner in {position.fen}")
    return positions


def otrera_playout(rng: random.Random) -> int:
    position, plies = otrera.Position(), 0
    while moves := position.legal_moves():
        position, plies = position.play(rng.choice(moves)), plies + 1
    return plies


def spiel_playout(rng: random.Random) -> int:
    state, actions = SPIEL.new_initial_state(), 0
    while choices := state.legal_actions():
        state.apply_action(rng.choice(choices))
        actions += 1
    return actions // 3


def pyffish_playout(rng: random.Random) -> int:
    fen, plies = pyffish.start_fen(VARIANT), 0
    while moves := pyffish.legal_moves(VARIANT, fen, []):
        fen, plies = pyffish.get_fen(VARIANT, fen, [rng.choice(moves)]), plies + 1
    return plies


def rates(playout: Callable[[random.Random], int], rng: random.Random, seconds: float) -> tuple[float, float]:
    """Games and moves a second."""
    started, games, plies = time.perf_counter(), 0, 0
    while (elapsed := time.perf_counter() - started) < seconds:
        games, plies = games + 1, plies + playout(rng)
    return games / elapsed, plies / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="to check against each")
    parser.add_argument("--seconds", type=float, default=2, help="for each round of playouts; 0 times nothing")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    for name, check in ("OpenSpiel", check_spiel), ("pyffish", check_pyffish):
        print(f"{name}: {args.games} games, {sum(check(rng) for _ in range(args.games))} positions, no difference")
    if args.seconds > 0:
        playouts = {"Otrera": otrera_playout, "OpenSpiel": spiel_playout, "pyffish": pyffish_playout}
        rounds = [{name: rates(each, rng, args.seconds) for name, each in playouts.items()} for _ in range(ROUNDS)]
        for name in playouts:
            games, plies = max(each[name] for each in rounds)
            print(f"{name}: {games:,.1f} playouts a second, {plies:,.0f} moves a second")


if __name__ == "__main__":
    main()
