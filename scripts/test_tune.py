"""Runs the tuner against a simulated engine whose best parameters are known."""

import argparse
import json
import random
import re
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import tune

BEST = {"margin": 150, "width": 3}


def simulated(*command):
    words = [str(word) for word in command]
    if words[1] == "params":
        return "margin 50 0 200\nwidth 6 1 9\n"
    sides = [dict(re.findall(r"(margin|width)=(\d+)", word)) for word in words if "OTRERA_TUNE" in word]
    plus, minus = (
        abs(int(side["margin"]) - BEST["margin"]) / 200 + abs(int(side["width"]) - BEST["width"]) / 8 for side in sides
    )
    rng = random.Random(f"games {words[words.index('--seed') + 1]}")
    winners = ["white" if rng.random() < 0.5 + (minus - plus) / 2 else "black" for _ in range(tune.ROUND_GAMES)]
    lines = [json.dumps({"white": "plus", "black": "minus", "winner": winner}) for winner in winners]
    Path(words[-1], "results.jsonl").write_text("\n".join(lines))
    return ""


class Tuning(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch("tune.output", simulated))
        self.enterContext(mock.patch("builtins.print"))

    def tuned(self, name, games, only=None):
        state = self.folder / name
        flags = {"engine": "otrera", "movetime": 1, "size": "10", "rate": 0.01, "perturbation": 0.125, "threads": 1}
        with mock.patch(
            "tune.parse_arguments", lambda: argparse.Namespace(state=state, games=games, only=only, **flags)
        ):
            tune.main()
        return json.loads(state.read_text())["values"]

    def test_it_finds_the_best_values(self):
        values = self.tuned("run", 4000)
        self.assertAlmostEqual(values["margin"], BEST["margin"], delta=15)
        self.assertAlmostEqual(values["width"], BEST["width"], delta=0.7)

    def test_a_resumed_run_equals_one_run(self):
        self.tuned("parts", 200)
        self.assertEqual(self.tuned("parts", 400), self.tuned("whole", 400))

    def test_only_the_named_parameters_move(self):
        values = self.tuned("run", 400, ["margin"])
        self.assertEqual((values["margin"] > 50, values["width"]), (True, 6))

    def test_another_file_is_refused_and_kept(self):
        (self.folder / "notes").write_text("[1]")
        with self.assertRaisesRegex(SystemExit, "is not a tuning run"):
            self.tuned("notes", 8)
        self.assertEqual((self.folder / "notes").read_text(), "[1]")
