"""Networks keep their function when they are widened, given other inputs, or stored; and rows are streamed whole."""

import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
import torch

from training import fit, quantise, rows, weights
from training.network import Network
from training.policy import Arrows
from training.rows import Names

ROOT = Path(__file__).parent.parent
NAMES = Names(["territory", "reach", "empty"], ["reach", "area"])


def sample(names):
    return torch.randint(30, (2000, 2 * len(names.board) + 8 * len(names.amazon)))


class PolicyTest(unittest.TestCase):
    def test_the_tables_recover_what_each_entry_adds_to_the_value(self):
        random, steps, added = np.random.default_rng(0), 4000, np.array([0, 0.2, -0.3])
        found = np.zeros(
            5 * steps, [("inputs", "<i2", 2), *((name, "<f4") for name in ["value", "is_first", "engine_score"])]
        )
        found["inputs"], found["is_first"][::5] = random.integers(3, size=(5 * steps, 2)), 1
        found["value"] = added[found["inputs"][:, 0]] + random.normal(size=steps).repeat(5)
        tables, _ = Arrows({"tables": [["useful", 3], ["useless", 3]]}, found).fit()
        np.testing.assert_allclose(np.subtract(tables["useful"], tables["useful"][0]), 100 * added, atol=1)
        self.assertLessEqual(np.ptp(tables["useless"]), 1)


class RoundingTest(unittest.TestCase):
    def test_counts_are_blurred_as_much_as_the_engine_rounds_them(self):
        torch.manual_seed(0)
        counts = sample(NAMES)
        counts[:, :2] = torch.randint(600, (len(counts), 2))
        stored = weights.stored(Network(NAMES, counts, [6, 10, 4], ["value"]), counts)
        gain = dict(stored["inputs"])["territory"] / quantise.GAIN_UNIT
        rounding = (counts[:, :2] * gain).floor() / gain - counts[:, :2]
        noise = fit.blurred(counts, quantise.rounding_widths(counts)) - counts
        self.assertAlmostEqual(float(noise[:, :2].std() / rounding.std()), 1, delta=0.1)
        self.assertFalse(noise[:, 2:].any())


class NetworkTest(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)
        self.sample = sample(NAMES)
        self.network = Network(NAMES, self.sample, [6, 10, 4], ["value", "win", "margin"])

    def assert_alike(self, outputs, share):
        expected = self.network(self.sample)
        self.assertLess((outputs - expected).square().mean().sqrt(), share * expected.std(0).mean())

    def test_widening_adds_units_and_changes_no_output(self):
        wider = self.network.widened(self.sample, [8, 16, 8])
        self.assertEqual([len(biases) for _, biases in wider.raw_maps()], [8, 8, 16, 8, 3])
        self.assert_alike(wider(self.sample), 1e-3)
        with self.assertRaises(SystemExit):
            self.network.widened(self.sample, [4, 16, 8])

    def test_more_inputs_in_another_order_change_no_output(self):
        more = Names(["parity", "empty", "territory", "reach"], ["area", "moved", "reach"])
        new = sample(more)
        new[:, more.columns(NAMES)] = self.sample
        self.assert_alike(self.network.with_inputs(more, self.sample, new)(new), 1e-3)

    def test_the_byte_layers_have_no_ceiling(self):
        maps, larger = self.network.raw_maps(), Network(NAMES, self.sample, [6, 10, 4], self.network.outputs)
        (*sides, (weights, biases), second, last), board = maps, 2 * len(NAMES.board)
        first = (torch.cat([weights[:, :board] * 100, weights[:, board:]], 1), biases * 100)
        larger.set_raw_maps([*((w * 100, b * 100) for w, b in sides), first, (second[0] / 100, second[1]), last])
        self.assert_alike(larger(self.sample), 1e-2)

    def test_a_stored_network_comes_back_nearly_whole(self):
        self.assert_alike(weights.network(weights.stored(self.network, self.sample), self.sample)(self.sample), 0.05)


class TableTest(unittest.TestCase):
    def test_a_small_buffer_gives_each_training_row_once(self):
        with tempfile.TemporaryDirectory() as folder, mock.patch.multiple(rows, BUFFER_BYTES=5000, RUN=4):
            samples = [ROOT / "tests/fixtures/format-1.samples"] * 100
            table = rows.Table(str(ROOT / "target/debug/otrera"), "value", NAMES, samples, [], Path(folder))
            table.rows = table.rows.copy()
            table.rows["value"] = range(len(table))
            seen = [
                torch.cat([part.numbers["value"] for part in parts(16, "cpu")])
                for parts in [table.shuffled, table.held_out]
            ]
        self.assertEqual(sorted(torch.cat(seen).tolist()), list(range(300)))
        self.assertNotEqual(seen[0].tolist(), sorted(seen[0].tolist()))
