"""Reads the rows that `otrera features` makes from sample files."""

import json
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

AMAZONS = 8


@dataclass(frozen=True)
class Rows:
    """A value row is one position. A step row is a group of steps from one position."""

    board_names: list[str]
    amazon_names: list[str]
    inputs: Tensor
    numbers: dict[str, Tensor]
    scale: float

    def __len__(self) -> int:
        return len(self.inputs)

    def take(self, index: Tensor | slice) -> "Rows":
        numbers = {name: column[index] for name, column in self.numbers.items()}
        return replace(self, inputs=self.inputs[index], numbers=numbers)


def read(engine: str, kind: str, files: list[Path], flags: list[str], device: torch.device) -> Rows:
    with subprocess.Popen([engine, "features", kind, *flags, "--", *files], stdout=subprocess.PIPE) as process:
        assert process.stdout
        first, body = process.stdout.readline(), process.stdout.read()
    if process.returncode or not body:
        raise SystemExit(f"error: no {kind} rows could be read from the samples")
    header = json.loads(first)
    row = np.dtype(
        [
            ("inputs", "u1", len(header["board"]) + AMAZONS * len(header["amazon"])),
            *((name, "<f4") for name in header["numbers"]),
        ]
    )
    table = np.frombuffer(body, row).reshape((-1, header["group"]) if kind == "step" else -1)
    return Rows(
        board_names=header["board"],
        amazon_names=header["amazon"],
        inputs=torch.from_numpy(table["inputs"].copy()).to(device),
        numbers={name: torch.from_numpy(table[name].copy()).to(device) for name in header["numbers"]},
        scale=header["scale"],
    )
