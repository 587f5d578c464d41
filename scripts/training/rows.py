"""Reads the rows that `otrera features` makes from sample files. They wait on disk, and are read a part at a time."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

AMAZONS = 8
# Shuffling reads runs of this many rows from all over the file, until it has this many bytes.
RUN = 32
BUFFER_BYTES = 200 << 20
# One row in this many is held out.
HELD_OUT = 25


@dataclass(frozen=True)
class Names:
    """The inputs for each side, and for each amazon."""

    board: list[str]
    amazon: list[str]

    def __or__(self, other: "Names") -> "Names":
        return Names(list(dict.fromkeys(self.board + other.board)), list(dict.fromkeys(self.amazon + other.amazon)))

    def columns(self, some: "Names") -> list[int]:
        """Where a row of these inputs has each column of a row of `some`."""
        starts = [2 * len(self.board) + amazon * len(self.amazon) for amazon in range(AMAZONS)]
        board = [2 * self.board.index(name) + side for name in some.board for side in range(2)]
        return board + [start + self.amazon.index(name) for start in starts for name in some.amazon]


@dataclass(frozen=True)
class Rows:
    """A value row is one position. A step row is a group of steps from one position."""

    inputs: Tensor
    numbers: dict[str, Tensor]

    def __len__(self) -> int:
        return len(self.inputs)


def read_rows(engine: str, kind: str, files: list[Path], flags: list[str], folder: Path) -> tuple[Any, np.ndarray]:
    """The header, and the rows as records of `inputs` and the numbers that it names."""
    with tempfile.TemporaryFile(dir=folder) as file:
        failed = subprocess.run([engine, "features", kind, *flags, "--", *files], stdout=file).returncode
        size = file.seek(0, 2)
        file.seek(0)
        first = file.readline()
        if failed or len(first) == size:
            raise SystemExit(f"error: no {kind} rows could be read from the samples")
        header = json.loads(first)
        inputs = (
            len(header["tables"]) if kind == "arrow" else 2 * len(header["board"]) + AMAZONS * len(header["amazon"])
        )
        row = np.dtype([("inputs", "<i2", inputs), *((name, "<f4") for name in header["numbers"])])
        return header, np.memmap(file, row, "r", len(first))


class Table:
    def __init__(self, engine: str, kind: str, names: Names, files: list[Path], flags: list[str], folder: Path) -> None:
        inputs = ["--board", ",".join(names.board), "--amazon", ",".join(names.amazon)]
        header, rows = read_rows(engine, kind, files, [*inputs, *flags], folder)
        self.rows = rows.reshape((-1, header["group"]) if kind == "step" else -1)
        self.names = names
        # Rows of one game are alike, so the held-out ones are whole games from the end.
        self.training_rows = max(len(self) - len(self) // HELD_OUT - 1, 1)

    def __len__(self) -> int:
        return len(self.rows)

    def sample(self, most: int) -> Rows:
        """Rows from all over the table, with at most so many positions."""
        return self.convert(self.rows[:: self.rows.size // most + 1], "cpu")

    def held_out(self, batch: int, device: str) -> Iterator[Rows]:
        for start in range(min(self.training_rows, len(self) - 1), len(self), batch):
            yield self.convert(self.rows[start : start + batch], device)

    def shuffled(self, batch: int, device: str) -> Iterator[Rows]:
        """Every training row once."""
        runs = torch.randperm(-(-self.training_rows // RUN)) * RUN
        for starts in torch.split(runs, max(BUFFER_BYTES // (self.rows[:1].nbytes * batch), 1) * batch // RUN + 1):
            index = (starts.sort().values[:, None] + torch.arange(RUN)).flatten()
            buffer = self.rows.take(index[index < self.training_rows].numpy(), 0)
            for part in torch.randperm(len(buffer)).tensor_split(-(-len(buffer) // batch)):
                yield self.convert(buffer.take(part.numpy(), 0), device)

    def convert(self, rows: np.ndarray, device: str) -> Rows:
        columns = {name: torch.from_numpy(np.array(rows[name])).to(device) for name in rows.dtype.names or []}
        return Rows(columns.pop("inputs"), columns)
