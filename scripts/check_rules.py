#!/usr/bin/env python3
"""Compare Otrera's legal moves with Fairy-Stockfish's (pyffish) at every ply of random games."""

import argparse
import random
import re
import sys

import pyffish

from gtp import Engine, running

VARIANT = "amazons"


def spelled_as_ours(uci: str) -> str:
    origin, landing, _, arrow = re.findall(r"[a-z]\d+", uci)
    return f"{origin}-{landing}/{arrow}"


def spelled_as_theirs(move: str) -> str:
    origin, landing, arrow = re.split("[-/]", move)
    return f"{origin}{landing},{landing}{arrow}"


def check_game(engine: Engine, rng: random.Random) -> int:
    """Plays one game in both programs, and returns how many positions agreed."""
    engine.ask("clear_board")
    fen = pyffish.start_fen(VARIANT)
    positions = 0
    while True:
        layout, turn = fen.split()[:2]
        if (ours := engine.ask("amazons-position")) != f"{layout} {turn}":
            sys.exit(f"the positions differ: {ours} and {fen}")
        theirs = sorted(spelled_as_ours(move) for move in pyffish.legal_moves(VARIANT, fen, []))
        if (moves := sorted(engine.ask("amazons-legal_moves").split())) != theirs:
            sys.exit(f"the moves differ in {fen}: {sorted(set(moves) ^ set(theirs))}")
        positions += 1
        if not moves:
            return positions
        move = rng.choice(moves)
        engine.ask(f"play {turn} {move}")
        fen = pyffish.get_fen(VARIANT, fen, [spelled_as_theirs(move)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="target/release/otrera --threads 1")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    with running(args.engine) as engine:
        positions = sum(check_game(engine, rng) for _ in range(args.games))
    print(f"{args.games} games, {positions} positions, no difference")


if __name__ == "__main__":
    main()
