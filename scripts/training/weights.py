"""The weights file, which holds the networks as integers."""

import json
import zlib
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import linear

from training import quantise
from training.network import Affine, Network, activate, with_board
from training.quantise import GAIN_UNIT, Json
from training.rows import AMAZONS, Names

FORMAT = 2
# The engine holds the later layers' units in 256ths, and outputs in hundredths.
UNIT = 256
OUTPUT_UNIT = 100
# What multiplies a sum over amazons is in 65536ths.
SCALE_UNIT = 2**16
# In moves. Beyond this, rounding matters less and less.
CLEAR_LEAD = 8


def header(version: int, text: str) -> str:
    return f"otrera-weights {version} {zlib.crc32(text.strip().encode()):08x}"


def write(pairs: list[Json], path: Path) -> None:
    text = json.dumps({"networks": pairs}, separators=(",", ":"))
    partial = path.with_suffix(".partial")
    partial.write_text(f"{header(FORMAT, text)}\n{text}\n")
    partial.replace(path)


def read(path: Path) -> list[Json]:
    """The pairs of a value and a step network, each with the positions that it serves."""
    try:
        first, _, text = path.read_text(errors="replace").partition("\n")
    except OSError as error:
        raise SystemExit(f"error: {error}") from None
    if first.strip() not in [header(version, text) for version in range(1, FORMAT + 1)]:
        raise SystemExit(f"error: {path} is damaged, or is not a weights file of format 1 or 2")
    found = json.loads(text)
    return [{"boards": "usual", "least_contested": 0} | pair for pair in found.get("networks", [found])]


def is_current(found: Json) -> bool:
    return "first" in found


def names(found: Json) -> Names:
    if is_current(found):
        return Names([name for name, _ in found["inputs"]], [name for name, _ in found["amazons"]["inputs"]])
    board = [name.removeprefix("mover.") for name in found["inputs"][1::2]]
    if found["inputs"] != [f"{side}.{name}" for name in board for side in ["replier", "mover"]]:
        raise SystemExit("error: the weights do not list their inputs as the trainer does")
    return Names(board, found["amazons"]["inputs"])


@torch.no_grad()
def stored(network: Network, sample: Tensor) -> Json:
    """The sample's rows show how large each number gets."""
    (board, amazons), (*sides, first) = network.split(sample), network.raw_maps()[:3]
    side_inputs = [with_board(side, board) for side in amazons]
    sums = [summed(linear(inputs, *affine)) for inputs, affine in zip(side_inputs, sides, strict=True)]
    inputs, own, width = torch.cat([board, *sums], 1), len(network.names.amazon), board.shape[1]
    *for_sides, for_first = gradients(network, board, side_inputs)

    needed = torch.maximum(*map(quantise.needed_gains, sides, side_inputs))
    for_board = torch.maximum(needed[own:], quantise.needed_gains(first, inputs)[:width]).reshape(-1, 2).amax(1)
    board_gains = quantise.count_gains(for_board, torch.maximum(board[:, ::2], board[:, 1::2]))
    amazon_gains = quantise.count_gains(needed[:own], torch.cat(amazons).flatten(0, 1))
    gains = torch.cat([amazon_gains, board_gains.repeat_interleave(2)]) / GAIN_UNIT
    layers = list(map(quantise.byte_layer, sides, side_inputs, [gains, gains], for_sides))

    unit_scales = torch.tensor([layer["unit_scales"] for layer in layers])
    sum_gains = quantise.activation_gains(first, inputs)[width:].reshape(2, -1)
    scales = (SCALE_UNIT * sum_gains / unit_scales).round().clamp(1, SCALE_UNIT - 1)
    input_scales = torch.cat([gains[own:], *scales / SCALE_UNIT * unit_scales])
    first_layer = quantise.byte_layer(first, inputs, input_scales, for_first)
    return {
        "inputs": list(zip(network.names.board, board_gains.long().tolist(), strict=True)),
        "outputs": network.outputs,
        "amazons": {
            "inputs": list(zip(network.names.amazon, amazon_gains.long().tolist(), strict=True)),
            "layers": layers,
            "scales": scales.T.long().tolist(),
        },
        "first": first_layer,
        "layers": stored_trunk(network.trunk_maps(), linear(inputs, *first).relu(), first_layer),
    }


def gradients(network: Network, board: Tensor, side_inputs: list[Tensor]) -> tuple[Tensor, ...]:
    """Of the main output, by the units of each side's layer for amazons and by those of the first layer."""
    *sides, first = network.raw_maps()[:3]
    with torch.enable_grad():
        units = [linear(inputs, *affine).requires_grad_() for inputs, affine in zip(side_inputs, sides, strict=True)]
        first_units = linear(torch.cat([board, *map(summed, units)], 1), *first)
        return torch.autograd.grad(
            torch.tanh(network.finish(first_units)[:, 0] / CLEAR_LEAD).sum(), [*units, first_units]
        )


def summed(units: Tensor) -> Tensor:
    """From a row for each amazon of a side to one for each position."""
    return units.relu().reshape(AMAZONS // 2, -1, units.shape[1]).sum(0)


def stored_trunk(maps: list[Affine], inputs: Tensor, first: Json) -> list[Json]:
    layers: list[Json] = []
    for affine in maps:
        input_scales = UNIT if layers else torch.tensor(first["unit_scales"])
        layers.append(quantise.word_layer(affine, inputs, input_scales, OUTPUT_UNIT if affine is maps[-1] else UNIT))
        inputs = activate(linear(inputs, *affine))
    return layers


def trunk_maps(layers: list[Json], first_scales: Tensor | int) -> list[Affine]:
    scales = [UNIT] * (len(layers) - 1) + [OUTPUT_UNIT]
    return list(map(quantise.from_word_layer, layers, [first_scales, *scales], scales))


@torch.no_grad()
def network(found: Json, sample: Tensor) -> Network:
    """A network to go on training. The sample has rows of its inputs."""
    amazons = found["amazons"]
    if not is_current(found):
        layers = [amazons["replier"], amazons["mover"], *found["layers"]]
        result = Network(names(found), sample, [len(layer["biases"]) for layer in layers[1:-1]], found["outputs"])
        result.set_raw_maps(trunk_maps(layers, UNIT))
        return result

    widths = [len(layer["biases"]) for layer in [amazons["layers"][0], found["first"], *found["layers"][:-1]]]
    result = Network(names(found), sample, widths, found["outputs"])
    board, sides = result.split(sample)
    board_gains = torch.tensor([gain / GAIN_UNIT for _, gain in found["inputs"]]).repeat_interleave(2)
    gains = torch.cat([torch.tensor([gain / GAIN_UNIT for _, gain in amazons["inputs"]]), board_gains])
    maps, sums, sum_scales = [], [], []
    for side, layer, scales in zip(sides, amazons["layers"], torch.tensor(amazons["scales"]).T, strict=True):
        inputs = with_board(side, board)
        maps.append(quantise.from_byte_layer(layer, gains, inputs))
        sums.append(summed(linear(inputs, *maps[-1])))
        sum_scales.append(scales / SCALE_UNIT * torch.tensor(layer["unit_scales"]))
    first = quantise.from_byte_layer(
        found["first"], torch.cat([board_gains, *sum_scales]), torch.cat([board, *sums], 1)
    )
    result.set_raw_maps([*maps, first, *trunk_maps(found["layers"], torch.tensor(found["first"]["unit_scales"]))])
    return result
