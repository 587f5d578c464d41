"""The weights file, which holds the networks as integers."""

import json
import zlib
from pathlib import Path
from typing import Any

import torch

from training.network import Affine, Network
from training.rows import Rows

# The engine holds counts and hidden units in 256ths, and outputs in hundredths.
UNIT = 256
OUTPUT_UNIT = 100
MAX_WEIGHT = 32767
# Coarse enough that no sum leaves 32 bits.
MAX_SHIFT = 14

Json = dict[str, Any]


def header(text: str) -> str:
    return f"otrera-weights 1 {zlib.crc32(text.strip().encode()):08x}"


def quantise(affine: Affine, unit: int) -> Json:
    weights, biases = affine[0].double() * unit / UNIT, affine[1].double() * unit
    shift = min(int(torch.log2(MAX_WEIGHT / weights.abs().max())), MAX_SHIFT)
    return {
        "shift": shift,
        # The engine rounds down, so half a unit more makes that the nearest.
        "biases": ((biases + 0.5) * 2**shift).round().long().tolist(),
        "weights": (weights * 2**shift).round().long().tolist(),
    }


def dequantise(layer: Json, unit: int) -> Affine:
    weights, biases = (torch.tensor(layer[key]) / 2 ** layer["shift"] for key in ["weights", "biases"])
    return weights * UNIT / unit, (biases - 0.5) / unit


@torch.no_grad()
def stored(network: Network) -> Json:
    *hidden, last = network.raw_maps()
    replier, mover, *trunk = (quantise(affine, UNIT) for affine in hidden)
    return {
        "inputs": network.board_names,
        "outputs": network.outputs,
        "amazons": {"inputs": network.amazon_names, "replier": replier, "mover": mover},
        "layers": [*trunk, quantise(last, OUTPUT_UNIT)],
    }


def write(networks: dict[str, Network], path: Path) -> None:
    text = json.dumps({kind: stored(network) for kind, network in networks.items()}, separators=(",", ":"))
    partial = path.with_suffix(".partial")
    partial.write_text(f"{header(text)}\n{text}\n")
    partial.replace(path)


def read(path: Path, kind: str, rows: Rows) -> Network:
    """A network to go on training. It must have every input, in the engine's order, as the trainer writes them."""
    try:
        first, _, text = path.read_text(errors="replace").partition("\n")
    except OSError as error:
        raise SystemExit(f"error: {error}") from None
    if first.strip() != header(text):
        raise SystemExit(f"error: {path} is damaged, or is not a weights file of format 1")
    found = json.loads(text).get(kind)
    if not found or (found["inputs"], found["amazons"]["inputs"]) != (rows.board_names, rows.amazon_names):
        raise SystemExit(f"error: {path} has no {kind} network with this engine's inputs")
    layers: list[Json] = [found["amazons"]["replier"], found["amazons"]["mover"], *found["layers"]]
    *hidden, last = layers
    network = Network(rows, [len(layer["biases"]) for layer in hidden[1:]], found["outputs"])
    network.set_raw_maps([*(dequantise(layer, UNIT) for layer in hidden), dequantise(last, OUTPUT_UNIT)])
    return network
