#!/usr/bin/env python3
"""Runs one generation in a folder: self-play, training, and a match that decides whether the new weights are kept.

Run it again to resume a generation, or to begin the next. Flags that it does not know go to train.py.
"""

import argparse
import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    formatter = argparse.ArgumentDefaultsHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter, allow_abbrev=False)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--engine", default="otrera")
    parser.add_argument("--first", default="classic", help="the weights to begin with: classic or a file")
    parser.add_argument("--afresh", action="store_true", help="train new networks, as for narrower ones")
    parser.add_argument("--games", type=int, default=20_000, help="games of self-play")
    parser.add_argument("--nodes", type=int, default=5000, help="nodes for each move of self-play")
    parser.add_argument("--asides", type=int, default=4, help="moves that are valued but not played, for each ply")
    parser.add_argument("--size", default="10,8,10,cross", help="the boards of self-play; the match is on the first")
    parser.add_argument("--window", type=int, default=3, help="generations of samples to train on")
    parser.add_argument("--gate-games", type=int, default=2000, help="most games of the match")
    parser.add_argument("--gate-sprt", default="0,25", help="the match's bounds in Elo")
    parser.add_argument("--gate-movetime", type=int, default=10, help="milliseconds for each move of the match")
    parser.add_argument("--threads", type=int, default=1)
    return parser.parse_known_args()


def run(*command: object, capture: bool = False) -> str:
    finished = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE if capture else None, text=True)
    if finished.returncode:
        raise SystemExit(finished.returncode)
    return finished.stdout


def gate(arguments: argparse.Namespace, number: int, here: Path, champion: str) -> bool:
    engines = []
    for name, weights in [("new", str(here / "candidate.weights")), ("old", champion)]:
        command = [f"name={name}", arguments.engine, "--threads", "1", "--hash", "8", "--weights", weights]
        engines += ["--engine", shlex.join(command)]
    length = ["--games", arguments.gate_games, "--sprt", arguments.gate_sprt, "--movetime", arguments.gate_movetime]
    place = [
        "--size",
        arguments.size.split(",")[0],
        "--seed",
        number,
        "--concurrency",
        arguments.threads,
        "--out",
        here / "gate",
    ]
    standings = run(arguments.engine, "match", *engines, *length, *place, capture=True)
    print(standings, end="")
    return "H1 accepted" in standings


def main() -> None:
    arguments, training_flags = parse_arguments()
    folder: Path = arguments.folder.resolve()
    verdicts = sorted(folder.glob("*/verdict.json"))
    number = len(verdicts) + 1
    champion: str = json.loads(verdicts[-1].read_text())["champion"] if verdicts else arguments.first
    here = folder / f"{number:03}"
    here.mkdir(parents=True, exist_ok=True)
    print(f"generation {number}, played by {champion}", flush=True)

    candidate, engine, threads = here / "candidate.weights", arguments.engine, ["--threads", arguments.threads]
    effort = ["--size", arguments.size, "--games", arguments.games, "--nodes", arguments.nodes, *threads]
    effort += ["--asides", arguments.asides]
    run(engine, "selfplay", "--weights", champion, "--seed", number, "--out", here / "samples.jsonl", *effort)
    if not candidate.exists():
        samples, trained = sorted(folder.glob("*/samples.jsonl"))[-arguments.window :], here / "trained.weights"
        trainer = Path(__file__).with_name("train.py")
        start = [] if champion == "classic" or arguments.afresh else ["--start", champion]
        run(sys.executable, trainer, *samples, "--engine", engine, "--out", trained, *start, *threads, *training_flags)
        # Only now has it passed the trainer's check.
        trained.replace(candidate)

    passed = gate(arguments, number, here, champion)
    if passed:
        shutil.copyfile(candidate, folder / "best.weights")
    partial = here / "verdict.partial"
    partial.write_text(json.dumps({"passed": passed, "champion": str(candidate) if passed else champion}) + "\n")
    partial.replace(here / "verdict.json")
    print(f"generation {number} {'is now best.weights' if passed else 'did not pass'}")


if __name__ == "__main__":
    main()
