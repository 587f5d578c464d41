"""Reads the rows that `otrera features` makes from sample files."""

import json
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor


@dataclass(frozen=True)
class Rows:
    """A value row is one position. A step row is a group of them, of which the first was played."""

    names: list[str]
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
    row = np.dtype([("inputs", "u1", len(header["inputs"])), *((name, "<f4") for name in header["numbers"])])
    table = np.frombuffer(body, row).reshape((-1, header["group"]) if kind == "step" else -1)
    # A position has one value however it was reached, so only steps are told which amazon moved.
    kept = [kind == "step" or not name.startswith("moved.") for name in header["inputs"]]
    return Rows(
        names=[name for name, keep in zip(header["inputs"], kept, strict=True) if keep],
        inputs=torch.from_numpy(table["inputs"].compress(kept, axis=-1)).to(device),
        numbers={name: torch.from_numpy(table[name].copy()).to(device) for name in header["numbers"]},
        scale=header["scale"],
    )
