"""Fits the arrow policy: tables whose entries add up to a score for each arrow of a step."""

import numpy as np

from training.quantise import Json
from training.rows import HELD_OUT

# In moves. An arrow this far behind the best should be chosen 1/e times as often.
TEMPERATURE = 0.25
# So many rows' worth of doubt holds a rare entry near zero.
SHRINKAGE = 8
ROUNDS = 6


class Arrows:
    """The rows of `otrera features arrow`, in which the arrows of one step are neighbours."""

    def __init__(self, header: Json, rows: np.ndarray) -> None:
        self.lengths: dict[str, int] = dict(header["tables"])
        self.entries = dict(zip(self.lengths, np.array(rows["inputs"].T), strict=True))
        self.starts, self.step = np.flatnonzero(rows["is_first"]), np.cumsum(rows["is_first"] > 0) - 1
        self.target, self.by_engine = self.softmax(rows["value"] / TEMPERATURE), np.array(rows["engine_score"])
        self.is_training = self.step < len(self.starts) - len(self.starts) // HELD_OUT - 1

    def softmax(self, logits: np.ndarray) -> np.ndarray:
        shares = np.exp(logits - np.maximum.reduceat(logits, self.starts)[self.step])
        return np.asarray(shares / np.add.reduceat(shares, self.starts)[self.step])

    def loss(self, logits: np.ndarray, rows: np.ndarray) -> float:
        return float(-(self.target * np.log(self.softmax(logits)))[rows].sum() / max(self.target[rows].sum(), 1))

    def fit(self) -> tuple[Json, list[tuple[float, float]]]:
        """Newton's method, a table at a time. Returns the tables in hundredths, and each round's two losses."""
        tables = {name: np.zeros(length) for name, length in self.lengths.items()}
        logits, history = np.zeros(len(self.step)), []
        for _ in range(ROUNDS):
            for name, table in tables.items():
                entries, chance = self.entries[name], self.softmax(logits)
                slope = np.bincount(entries, (self.target - chance) * self.is_training, len(table))
                curvature = np.bincount(entries, chance * (1 - chance) * self.is_training, len(table))
                change = ((slope - SHRINKAGE * table) / (curvature + SHRINKAGE)).clip(-1, 1)
                table += change
                logits += change[entries]
            history.append((self.loss(logits, self.is_training), self.loss(logits, ~self.is_training)))
        return {
            name: (100 * TEMPERATURE * table).round().astype(int).tolist() for name, table in tables.items()
        }, history

    def agrees_with_engine(self, tables: Json) -> bool:
        scores = sum(np.array(tables[name])[entries] for name, entries in self.entries.items())
        return bool(np.allclose(scores, 100 * self.by_engine, atol=0.1))
