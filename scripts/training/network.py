"""The networks in floating point, and their export as integers."""

import json
import zlib
from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor, nn

# The engine holds a hidden unit in 256ths, up to 8191 of them, and an output in hundredths.
HIDDEN_UNIT = 256
MAX_ACTIVATION = 8191 / HIDDEN_UNIT
OUTPUT_UNIT = 100
MAX_WEIGHT = 32767

# Outputs are in moves, which are several times the size of a unit that trains well.
OUTPUT_GAIN = 4.0


class Network(nn.Module):
    mean: Tensor
    whitening: Tensor

    def __init__(self, names: list[str], sample: Tensor, widths: list[int], outputs: list[str]) -> None:
        super().__init__()
        self.names, self.outputs = names, outputs
        sample = sample.reshape(-1, len(names)).float()
        # The counts overlap heavily, and what tells two moves apart lies in their small differences.
        variances, axes = torch.linalg.eigh(torch.cov(sample.T))
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("whitening", axes * (variances + 1).rsqrt() @ axes.T)
        self.layers = nn.ModuleList(nn.Linear(*sizes) for sizes in pairwise([len(names), *widths, len(outputs)]))

    def affine_maps(self) -> list[tuple[Tensor, Tensor]]:
        """Each layer's weights and biases, for raw counts going in and moves coming out."""
        maps: list[tuple[Tensor, Tensor]] = [
            (layer.weight, layer.bias) for layer in self.layers if isinstance(layer, nn.Linear)
        ]
        weights = maps[0][0] @ self.whitening
        maps[0] = weights, maps[0][1] - weights @ self.mean
        maps[-1] = maps[-1][0] * OUTPUT_GAIN, maps[-1][1] * OUTPUT_GAIN
        return maps

    def forward(self, counts: Tensor) -> Tensor:
        *hidden, last = self.affine_maps()
        values = counts.float()
        for weights, biases in hidden:
            values = nn.functional.hardtanh(nn.functional.linear(values, weights, biases), 0, MAX_ACTIVATION)
        return nn.functional.linear(values, *last)

    @torch.no_grad()
    def quantised(self) -> dict[str, object]:
        maps, layers, unit_in = self.affine_maps(), [], 1
        for number, (weights, biases) in enumerate(maps, 1):
            unit_out = OUTPUT_UNIT if number == len(maps) else HIDDEN_UNIT
            weights, biases = weights.double() * unit_out / unit_in, biases.double() * unit_out
            # As fine as 16 bits allow, but coarse enough that no sum leaves 32.
            shift = min(int(torch.log2(MAX_WEIGHT / weights.abs().max())), 14)
            layers.append(
                {
                    "shift": shift,
                    # The engine rounds down, so half a unit more makes that the nearest.
                    "biases": ((biases + 0.5) * 2**shift).round().long().tolist(),
                    "weights": (weights * 2**shift).round().long().tolist(),
                }
            )
            unit_in = unit_out
        return {"inputs": self.names, "outputs": self.outputs, "layers": layers}


def export(networks: dict[str, Network], path: Path) -> None:
    text = json.dumps({kind: network.quantised() for kind, network in networks.items()}, separators=(",", ":"))
    partial = path.with_suffix(".partial")
    partial.write_text(f"otrera-weights 1 {zlib.crc32(text.encode()):08x}\n{text}\n")
    partial.replace(path)
