#!/usr/bin/env python3
"""Play each numbered level against the one below, and fail unless all score 58% to 82%. The same command resumes."""

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path

LEAST_SCORE, MOST_SCORE = 0.58, 0.82


def score(args: argparse.Namespace, level: int) -> float:
    out = args.folder / f"{args.size}-{level}"
    command = [args.program, "match", "--games", args.games, "--size", args.size, "--seed", level, "--out", out]
    for number in (level, level - 1):
        engine = f"name={number} {shlex.quote(str(args.program))} --threads 1 --hash 1 --level {number} --seed {number}"
        command += ["--engine", engine]
    subprocess.run([*map(str, command), "--concurrency", str(args.concurrency)], stdout=subprocess.DEVNULL, check=True)
    results = [json.loads(line) for line in (out / "results.jsonl").read_text().splitlines()]
    return sum(bool(result[result["winner"]] == str(level)) for result in results) / len(results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the matches are kept")
    parser.add_argument("levels", type=int, nargs="*", default=range(2, 21), help="the upper level of each match")
    parser.add_argument("--program", type=Path, default="target/release/otrera")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--size", default="10")
    parser.add_argument("--concurrency", type=int, default=1)
    args = parser.parse_args()
    scores = []
    for level in args.levels:
        scores.append(score(args, level))
        print(f"level {level}: {scores[-1]:.1%}", flush=True)
    sys.exit(not LEAST_SCORE <= min(scores) <= max(scores) <= MOST_SCORE)


if __name__ == "__main__":
    main()
