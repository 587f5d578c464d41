#!/usr/bin/env python3
"""Tunes the search's parameters by SPSA, on an engine that was built with `--features tune`.

Each round moves every parameter up or down at random, plays that against the opposite choice, and shifts the
parameters towards the winner. The same command resumes a run, and a larger --games extends it.
"""

import argparse
import json
import math
import random
import shlex
import subprocess
import tempfile
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

FORMAT = 1
# Enough games that starting a match costs little beside them.
ROUND_GAMES = 8


@dataclass
class Parameter:
    value: float
    least: int
    most: int

    def clamped(self, value: float) -> float:
        return min(max(value, self.least), self.most)

    def span(self) -> int:
        return self.most - self.least


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("state", type=Path, help="the JSON file that holds the run")
    parser.add_argument("--engine", default="otrera")
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--movetime", type=int, default=10, help="milliseconds for each move")
    parser.add_argument("--size", default="10")
    parser.add_argument("--perturbation", type=float, default=0.2, help="the share of its range that a value is moved")
    parser.add_argument("--rate", type=float, default=0.004, help="the share of a perturbation that one win moves")
    parser.add_argument("--only", type=lambda text: text.split(","), help="the parameters to tune, if not all")
    parser.add_argument("--threads", type=int, default=1, help="rounds at once")
    return parser.parse_args()


def output(*command: object) -> str:
    try:
        finished = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    except OSError as error:
        raise SystemExit(f"error: {error}") from None
    if finished.returncode:
        hint = "\nThe engine must be built with --features tune." if command[1] == "params" else ""
        raise SystemExit(finished.stderr.strip() + hint)
    return finished.stdout


def load(arguments: argparse.Namespace) -> tuple[dict[str, Parameter], int]:
    """The engine's parameters with the values of the run so far, and the number of games that it has played."""
    rows = (line.split() for line in output(arguments.engine, "params").splitlines())
    parameters = {name: Parameter(int(value), int(least), int(most)) for name, value, least, most in rows}
    try:
        saved = json.loads(arguments.state.read_text())
        version, games, values = saved["format"], int(saved["games"]), dict(saved["values"])
    except FileNotFoundError:
        version, games, values = FORMAT, 0, {}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SystemExit(f"error: {arguments.state} is not a tuning run: {error}") from None
    if version != FORMAT:
        raise SystemExit(f"error: {arguments.state} has format {version}, and this script reads format {FORMAT}")
    if unknown := {*values, *(arguments.only or [])} - parameters.keys():
        raise SystemExit(f"error: the engine has no parameter {', '.join(sorted(unknown))}")
    for name, value in values.items():
        parameters[name].value = value
    return parameters, games


def save(path: Path, parameters: dict[str, Parameter], games: int) -> None:
    values = {name: parameter.value for name, parameter in parameters.items()}
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps({"format": FORMAT, "games": games, "values": values}, indent=1) + "\n")
    partial.replace(path)


def setting(values: dict[str, int]) -> str:
    return "OTRERA_TUNE=" + ",".join(f"{name}={value}" for name, value in values.items())


def play_round(arguments: argparse.Namespace, parameters: dict[str, Parameter], seed: int) -> dict[str, float]:
    """Plays one round, and returns how far it moves each parameter."""
    rng = random.Random(seed)
    tuned = arguments.only or parameters
    shares = {name: rng.choice([-1, 1]) * arguments.perturbation * (name in tuned) for name in parameters}
    shifts = {name: shares[name] * one.span() for name, one in parameters.items()}
    # Random rounding lets a small integer move by fractions. Both sides round alike, to keep their difference.
    offsets = {name: rng.random() for name in parameters}
    engines = []
    for side, sign in [("plus", 1), ("minus", -1)]:
        values = {
            name: math.floor(one.clamped(one.value + sign * shifts[name]) + offsets[name])
            for name, one in parameters.items()
        }
        command = [f"name={side}", "env", setting(values), arguments.engine, "--threads", "1", "--hash", "4"]
        engines += ["--engine", shlex.join(command)]
    with tempfile.TemporaryDirectory() as folder:
        games = ["--games", ROUND_GAMES, "--movetime", arguments.movetime, "--size", arguments.size, "--seed", seed]
        output(arguments.engine, "match", *engines, *games, "--out", folder)
        results = [json.loads(line) for line in Path(folder, "results.jsonl").read_text().splitlines()]
    lead = sum(1 if result[result["winner"]] == "plus" else -1 for result in results)
    return {name: arguments.rate * lead * shift for name, shift in shifts.items()}


def main() -> None:
    arguments = parse_arguments()
    parameters, played = load(arguments)
    seeds = iter(range(played, arguments.games, ROUND_GAMES))
    with ThreadPoolExecutor(arguments.threads) as pool:
        running: set[Future[dict[str, float]]] = set()
        while True:
            while len(running) < arguments.threads and (seed := next(seeds, None)) is not None:
                running.add(pool.submit(play_round, arguments, parameters, seed))
            if not running:
                break
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for future in finished:
                for name, change in future.result().items():
                    parameters[name].value = parameters[name].clamped(parameters[name].value + change)
                played += ROUND_GAMES
            save(arguments.state, parameters, played)
    print(f"after {played} games:\n{setting({name: round(one.value) for name, one in parameters.items()})}")


if __name__ == "__main__":
    main()
