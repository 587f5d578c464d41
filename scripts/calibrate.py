#!/usr/bin/env python3
"""Fit the table that turns a search's value into a chance and a margin, or check the engine's chances against games.

    scripts/calibrate.py fit SAMPLES                  prints SLOPES for src/search/calibration.rs
    scripts/calibrate.py check SAMPLES --plot FILE    fails if a tenth of the range is more than 5 points out

The samples must be games that the networks were not trained on, and the check's games must not be the fit's. The fit
is for boards up to 10x10. Give it 6,000 games or more, since with fewer its noise alone can fail the check. Play them
with the check's number of nodes, since a stronger player keeps a lead more often.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from numpy.typing import NDArray

PHASES = [30, 50, 70, 90]
CLEAR_VALUE = 6.0
TOLERANCE = 0.05

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Sample:
    """A position in a game, from the view of the side to move."""

    line: str
    phase: int
    value: int | None
    is_win: bool
    margin: int


def samples(path: Path, every: int) -> Iterator[Sample]:
    for game in (entry["game"] for entry in map(json.loads, path.read_text().splitlines()) if "game" in entry):
        board, turn = game["start"].split()
        empty = sum(map(int, re.findall(r"\d+", board)))
        squares = empty + len(re.findall(r"[Qq*]", board))
        for ply in range(game["number"] % every, len(game["moves"]), every):
            is_win = (game["winner"][0] == turn) == (ply % 2 == 0)
            line = " ".join(["position fen", game["start"], "moves", *game["moves"][:ply]])
            margin = game["margin"] if is_win else -game["margin"]
            yield Sample(line, 100 * (empty - ply) // max(squares, 100), game["values"][ply], is_win, margin)


def fit(path: Path) -> None:
    rows = [(it.phase, it.value / 100, it.is_win, it.margin) for it in samples(path, 1) if it.value is not None]
    phase, value, is_win, margin = np.array(rows).T
    terms = np.array([value * np.interp(phase, PHASES, row) for row in np.eye(len(PHASES))]).T
    logits = np.zeros(len(PHASES))
    # Logistic regression, by Newton's method.
    for _ in range(20):
        chance = 1 / (1 + np.exp(-terms @ logits))
        logits += np.linalg.solve((terms.T * chance * (1 - chance)) @ terms, terms.T @ (is_win - chance))
    near = abs(value) <= CLEAR_VALUE
    margins = np.linalg.lstsq(terms[near], margin[near])[0]
    print(
        [[at, round(100 * logit), round(100 * slope)] for at, logit, slope in zip(PHASES, logits, margins, strict=True)]
    )


def chances(program: Path, positions: list[Sample], nodes: int) -> Numbers:
    def run(text: str, *arguments: str) -> str:
        return subprocess.run([program, *arguments], input=text, stdout=subprocess.PIPE, text=True, check=True).stdout

    fens = run("\n".join(sample.line for sample in positions), "convert", "-", "--to", "fen")
    answers = run(fens, *f"analyze - --json --multipv 1 --threads 1 --hash 4 --nodes {nodes}".split())
    return np.array([json.loads(answer)["lines"][0]["win_probability"] for answer in answers.splitlines()])


def check(args: argparse.Namespace) -> bool:
    positions = list(samples(args.samples, args.every))
    chance, is_win = chances(args.program, positions, args.nodes), np.array([sample.is_win for sample in positions])
    tenths = [np.minimum((10 * chance).astype(int), 9) == tenth for tenth in range(10)]
    said, won = (np.array([numbers[tenth].mean() for tenth in tenths]) for numbers in (chance, is_win))
    print("Positions  Chance     Won")
    for tenth, chance_said, share_won in zip(tenths, said, won, strict=True):
        print(f"{tenth.sum():9}{chance_said:8.1%}{share_won:8.1%}")
    if args.plot:
        plot(said, won, args.plot)
    return bool((abs(said - won) <= TOLERANCE).all())


def plot(said: Numbers, won: Numbers, path: Path) -> None:
    figure = Figure(figsize=(4.5, 4.5), layout="tight")
    axes = figure.subplots()
    axes.fill_between([0, 100], [-5, 95], [5, 105], color="#e6e6e6", label="Within 5 points")
    axes.plot(100 * said, 100 * won, "o-", color="#1f5fa8", label="Each tenth of the range")
    axes.set(xlim=(0, 100), ylim=(0, 100), xlabel="Chance given, %", ylabel="Games won, %")
    axes.legend(frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "0"}):
        figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["fit", "check"])
    parser.add_argument("samples", type=Path, help="a file that `otrera selfplay` wrote")
    parser.add_argument("--program", type=Path, default="target/release/otrera")
    parser.add_argument("--nodes", type=int, default=10_000, help="for each position of the check")
    parser.add_argument("--every", type=int, default=4, metavar="PLIES", help="how far apart its positions are")
    parser.add_argument("--plot", type=Path, metavar="FILE")
    args = parser.parse_args()
    if args.action == "fit":
        fit(args.samples)
    elif not check(args):
        sys.exit("a tenth of the range is more than 5 points out")


if __name__ == "__main__":
    main()
