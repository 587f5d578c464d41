#!/usr/bin/env python3
"""Play the engine against itself under sudden death with a lagging connection, and fail if a flag falls."""

import argparse
import random
import statistics
import sys
import time

from gtp import Engine, running

COLOURS = ("white", "black")


def play(engines: list[Engine], args: argparse.Namespace, rng: random.Random) -> list[float]:
    """The seconds that each side has left at the end of one game."""
    for engine in engines:
        engine.ask(f"boardsize {args.size}")
        engine.ask(f"time_settings {args.seconds} 0 0")
    for colour in COLOURS:
        move = rng.choice(engines[0].ask("amazons-legal_moves").split())
        for engine in engines:
            engine.ask(f"play {colour} {move}")
    left, side = [float(args.seconds)] * 2, 0
    while True:
        colour = COLOURS[side]
        if args.time_left != "none":
            told = max(0.0, left[side])
            engines[side].ask(f"time_left {colour} {int(told + 0.5) if args.time_left == 'rounded' else told} 0")
        started = time.monotonic()
        time.sleep(args.lag / 1000)
        move = engines[side].ask(f"genmove {colour}")
        left[side] -= time.monotonic() - started
        if move == "resign":
            return left
        side = 1 - side
        engines[side].ask(f"play {colour} {move}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="target/release/otrera --no-resign")
    parser.add_argument("--seconds", type=float, default=1, help="each side's time for the game")
    parser.add_argument("--lag", type=float, default=5, help="milliseconds added to each move")
    parser.add_argument("--time-left", choices=["none", "rounded", "exact"], default="none")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--size", type=int, default=10)
    args = parser.parse_args()
    rng = random.Random(1)
    with running(args.engine) as white, running(args.engine) as black:
        left = [seconds for _ in range(args.games) for seconds in play([white, black], args, rng)]
    oversteps = sum(seconds < 0 for seconds in left)
    used = 1 - statistics.mean(left) / args.seconds
    print(f"{oversteps} oversteps in {args.games} games; {used:.0%} of the clock used; least left {min(left):.3f} s")
    sys.exit(oversteps > 0)


if __name__ == "__main__":
    main()
