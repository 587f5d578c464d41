"""The networks in floating point."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from training.rows import Rows

# The most that the engine's integers hold.
MAX_ACTIVATION = 8191 / 256

# Outputs are in moves, which are several times the size of a unit that trains well.
OUTPUT_GAIN = 4.0
# A sum over four amazons is about twice the size of one.
SUM_GAIN = 0.5
WHITENING_ROWS = 50_000
# Among the raw maps, after those for each side's amazons.
FIRST_TRUNK_LAYER = 2

Affine = tuple[Tensor, Tensor]


class Whitened(nn.Module):
    """A layer over counts. They overlap heavily, and what tells two moves apart lies in their small differences."""

    mean: Tensor
    whitening: Tensor

    def __init__(self, sample: Tensor, units: int) -> None:
        super().__init__()
        sample = sample.flatten(0, -2)
        variances, axes = torch.linalg.eigh(torch.cov(sample.T))
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("whitening", axes * (variances + 0.5).rsqrt() @ axes.T)
        self.layer = nn.Linear(sample.shape[-1], units)

    def affine(self) -> Affine:
        weights = self.layer.weight @ self.whitening
        return weights, self.layer.bias - weights @ self.mean

    def set_affine(self, weights: Tensor, biases: Tensor) -> None:
        self.layer.weight.copy_(weights @ self.whitening.inverse())
        self.layer.bias.copy_(biases + weights @ self.mean)


class Network(nn.Module):
    """The first width is that of each side's layer for amazons, and the others are the trunk's."""

    shown: Tensor

    def __init__(self, rows: Rows, widths: list[int], outputs: list[str]) -> None:
        super().__init__()
        self.board_names, self.amazon_names, self.outputs = rows.board_names, rows.amazon_names, outputs
        # A position has one value however it was reached, so only steps are told which amazon moved.
        sees_mover = "value" not in outputs
        self.register_buffer("shown", torch.tensor([sees_mover or name != "moved" for name in rows.amazon_names]))
        board, amazons = self.split(rows.inputs[:: len(rows) // WHITENING_ROWS + 1].cpu())
        self.widths = widths
        self.units, *trunk = widths
        self.amazon = nn.ModuleList(Whitened(side, self.units) for side in amazons)
        # The context of each side's amazons, and the board's part in the trunk.
        self.board = Whitened(board, 2 * self.units + trunk[0])
        self.sums = nn.Linear(2 * self.units, trunk[0], bias=False)
        self.trunk = nn.ModuleList(nn.Linear(*sizes) for sizes in pairwise([*trunk, len(outputs)]))

    def split(self, counts: Tensor) -> tuple[Tensor, list[Tensor]]:
        """The board's counts by position, and each side's by amazon and position."""
        counts = counts.flatten(0, -2)
        amazons = counts[:, len(self.board_names) :].reshape(len(counts), 2, 4, -1).permute(1, 2, 0, 3)
        return counts[:, : len(self.board_names)].float(), list(amazons.contiguous().float())

    def amazon_maps(self) -> list[Affine]:
        maps = [layer.affine() for layer in self.amazon if isinstance(layer, Whitened)]
        return [(weights * self.shown, biases) for weights, biases in maps]

    def trunk_maps(self) -> list[Affine]:
        *hidden, last = [(layer.weight, layer.bias) for layer in self.trunk if isinstance(layer, nn.Linear)]
        return [*hidden, (last[0] * OUTPUT_GAIN, last[1] * OUTPUT_GAIN)]

    def forward(self, counts: Tensor) -> Tensor:
        board, amazons = self.split(counts)
        *contexts, values = linear(board, *self.board.affine()).tensor_split([self.units, 2 * self.units], -1)
        sides = zip(amazons, self.amazon_maps(), contexts, strict=True)
        sums = [activate(linear(side, *affine) + context).sum(0) for side, affine, context in sides]
        values = values + linear(torch.cat(sums, -1), self.sums.weight * SUM_GAIN)
        for affine in self.trunk_maps():
            values = linear(activate(values), *affine)
        return values.reshape(*counts.shape[:-1], -1)

    def raw_maps(self) -> list[Affine]:
        """The engine's layers: the replier's amazons', the mover's, then the trunk's."""
        weights, biases = (part.tensor_split([self.units, 2 * self.units]) for part in self.board.affine())
        sides = [
            (torch.cat([own_weights, weights[side]], 1), own_biases + biases[side])
            for side, (own_weights, own_biases) in enumerate(self.amazon_maps())
        ]
        return [*sides, (torch.cat([weights[2], self.sums.weight * SUM_GAIN], 1), biases[2]), *self.trunk_maps()]

    @torch.no_grad()
    def set_raw_maps(self, maps: list[Affine]) -> None:
        own, board = len(self.amazon_names), len(self.board_names)
        replier, mover, (weights, biases), *later = maps
        for layer, side in zip(self.amazon, [replier, mover], strict=True):
            assert isinstance(layer, Whitened)
            layer.set_affine(side[0][:, :own], side[1])
        board_weights = torch.cat([replier[0][:, own:], mover[0][:, own:], weights[:, :board]])
        self.board.set_affine(board_weights, torch.cat([torch.zeros(2 * self.units), biases]))
        self.sums.weight.copy_(weights[:, board:] / SUM_GAIN)
        for layer, (weights, biases) in zip(self.trunk, later, strict=True):
            gain = OUTPUT_GAIN if layer is self.trunk[-1] else 1
            layer.load_state_dict({"weight": weights / gain, "bias": biases / gain})

    @torch.no_grad()
    def widened(self, rows: Rows, widths: list[int]) -> "Network":
        """The same function with more units. The new ones are random, and no old unit listens to them yet."""
        if len(widths) != len(self.widths) or any(new < old for new, old in zip(widths, self.widths, strict=True)):
            raise SystemExit(f"error: a network of widths {self.widths} cannot grow into {widths}")
        wider = Network(rows, widths, self.outputs)
        maps = [(weights.clone(), biases.clone()) for weights, biases in wider.raw_maps()]
        for layer, ((weights, biases), (new_weights, new_biases)) in enumerate(zip(self.raw_maps(), maps, strict=True)):
            columns = torch.arange(weights.shape[1])
            if layer == FIRST_TRUNK_LAYER:
                # The mover's sums come after the replier's, which have grown.
                columns[-self.units :] += wider.units - self.units
            new_weights[: len(biases)] = 0
            new_weights[: len(biases), columns] = weights
            new_biases[: len(biases)] = biases
        wider.set_raw_maps(maps)
        return wider


def activate(values: Tensor) -> Tensor:
    return nn.functional.hardtanh(values, 0, MAX_ACTIVATION)
