"""The networks in floating point."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from training.rows import Names

# The most that the engine's later layers hold. The byte layers have a scale for each unit instead.
MAX_ACTIVATION = 8191 / 256

# Outputs are in moves, which are several times the size of a unit that trains well.
OUTPUT_GAIN = 4.0
# A sum over four amazons is about twice the size of one.
SUM_GAIN = 0.5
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

    def __init__(self, names: Names, sample: Tensor, widths: list[int], outputs: list[str]) -> None:
        super().__init__()
        self.names, self.outputs = names, outputs
        board, amazons = self.split(sample)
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
        amazons = counts[:, 2 * len(self.names.board) :].reshape(len(counts), 2, 4, -1).permute(1, 2, 0, 3)
        return counts[:, : 2 * len(self.names.board)].float(), list(amazons.contiguous().float())

    def amazon_maps(self) -> list[Affine]:
        return [layer.affine() for layer in self.amazon if isinstance(layer, Whitened)]

    def trunk_maps(self) -> list[Affine]:
        *hidden, last = [(layer.weight, layer.bias) for layer in self.trunk if isinstance(layer, nn.Linear)]
        return [*hidden, (last[0] * OUTPUT_GAIN, last[1] * OUTPUT_GAIN)]

    def forward(self, counts: Tensor) -> Tensor:
        board, amazons = self.split(counts)
        *contexts, values = linear(board, *self.board.affine()).tensor_split([self.units, 2 * self.units], -1)
        sides = zip(amazons, self.amazon_maps(), contexts, strict=True)
        sums = [(linear(side, *affine) + context).relu().sum(0) for side, affine, context in sides]
        values = values + linear(torch.cat(sums, -1), self.sums.weight * SUM_GAIN)
        return self.finish(values).reshape(*counts.shape[:-1], -1)

    def finish(self, first_units: Tensor) -> Tensor:
        """The outputs, from the sums of the trunk's first layer."""
        values, (*hidden, last) = first_units.relu(), self.trunk_maps()
        for affine in hidden:
            values = activate(linear(values, *affine))
        return linear(values, *last)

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
        own, board = len(self.names.amazon), 2 * len(self.names.board)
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
    def widened(self, sample: Tensor, widths: list[int]) -> "Network":
        """The same function with more units. The new ones are random, and no old unit listens to them yet."""
        if len(widths) != len(self.widths) or any(new < old for new, old in zip(widths, self.widths, strict=True)):
            raise SystemExit(f"error: a network of widths {self.widths} cannot grow into {widths}")
        wider = Network(self.names, sample, widths, self.outputs)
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

    @torch.no_grad()
    def with_inputs(self, names: Names, old: Tensor, new: Tensor) -> "Network":
        """The nearest function of other inputs, by least squares. `old` and `new` are rows of the same positions."""
        other = Network(names, new, self.widths, self.outputs)
        (old_board, old_amazons), (board, amazons) = self.split(old), other.split(new)
        *sides, (weights, biases) = self.raw_maps()[: FIRST_TRUNK_LAYER + 1]
        maps = [
            least_squares(with_board(own, board), linear(with_board(old_own, old_board), *affine))
            for own, old_own, affine in zip(amazons, old_amazons, sides, strict=True)
        ]
        for_board, for_sums = weights.tensor_split([old_board.shape[1]], 1)
        for_board, biases = least_squares(board, linear(old_board, for_board, biases))
        other.set_raw_maps([*maps, (torch.cat([for_board, for_sums], 1), biases), *self.trunk_maps()])
        return other


def with_board(amazons: Tensor, board: Tensor) -> Tensor:
    """A row for each amazon of each position: its own counts, then the board's."""
    return torch.cat([amazons, board.expand(len(amazons), -1, -1)], -1).flatten(0, 1)


def least_squares(inputs: Tensor, outputs: Tensor) -> Affine:
    centred = (inputs - inputs.mean(0)).double()
    # The ridge shares a weight between inputs that are copies of each other.
    gram = centred.T @ centred + 1e-4 * len(inputs) * torch.eye(inputs.shape[1])
    weights = torch.linalg.solve(gram, centred.T @ outputs.double()).T.float()
    return weights, outputs.mean(0) - weights @ inputs.mean(0)


def activate(values: Tensor) -> Tensor:
    return nn.functional.hardtanh(values, 0, MAX_ACTIVATION)
