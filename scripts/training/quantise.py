"""Turns layers into the engine's integers, and back."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import linear

from training.network import Affine

Json = dict[str, Any]

MAX_BYTE = 255
MAX_BYTE_WEIGHT = 127
MAX_WORD = 32767
# Coarse enough that no sum leaves 32 bits.
MAX_SHIFT = 20
MAX_SUM = 2**31
# Rounding with feedback undoes much of the weights' rounding, so inputs may be finer than the weights.
ACTIVATION_GAIN = 1.6
# The room left above the largest value in the sample. A byte only saturates, but a unit's sum would wrap.
BYTE_HEADROOM = 1.3
SUM_HEADROOM = 2.0
# The share of a unit's care that goes to all rows alike, so that it stays right where the sample shows little.
EVEN_IMPORTANCE = 0.02
# Gains are in 256ths.
GAIN_UNIT = 256


def sum_scales(sums: Tensor) -> Tensor:
    """The finest scale at which each unit's sum fits."""
    return MAX_WORD / (SUM_HEADROOM * sums.abs().amax(0).clamp(min=1))


def largest_gains(inputs: Tensor) -> Tensor:
    return MAX_BYTE / (BYTE_HEADROOM * inputs.amax(0).clamp(min=1))


def rounding_widths(counts: Tensor) -> Tensor:
    """For each input, the width of the counts that share one byte, or 0 if each count has a byte of its own."""
    gains = largest_gains(counts.flatten(0, -2).float())
    return torch.where(gains < 1, 1 / gains, 0)


def needed_gains(affine: Affine, inputs: Tensor) -> Tensor:
    """What each input must be multiplied by, for its weights to fit bytes at the finest scales."""
    return (affine[0] * sum_scales(linear(inputs, *affine))[:, None]).abs().amax(0) / MAX_BYTE_WEIGHT


def count_gains(needed: Tensor, counts: Tensor) -> Tensor:
    """In 256ths. A gain magnifies the rounding of its weights, so it is small; and whole, if the count fits a byte."""
    gains = torch.minimum(needed.round().clamp(min=1), largest_gains(counts))
    return (torch.where(gains >= 1, gains.floor(), gains) * GAIN_UNIT).floor()


def activation_gains(affine: Affine, inputs: Tensor) -> Tensor:
    """For inputs that are rounded too. These make the two kinds of rounding equally large."""
    weights = (affine[0] * sum_scales(linear(inputs, *affine))[:, None]).square().mean(0).sqrt()
    balanced = ACTIVATION_GAIN * (weights / inputs.std(0).nan_to_num().clamp(min=0.01)).sqrt()
    return torch.minimum(torch.maximum(balanced, needed_gains(affine, inputs)), largest_gains(inputs))


def byte_layer(affine: Affine, inputs: Tensor, input_scales: Tensor, gradients: Tensor) -> Json:
    """Each unit gets the finest scale that its numbers fit. `gradients` say how much it matters in each row."""
    sums, weights = linear(inputs, *affine), affine[0] / input_scales
    scales = torch.minimum(MAX_BYTE_WEIGHT / weights.abs().amax(1), sum_scales(sums))
    input_bytes = (inputs * input_scales).floor().clamp(max=MAX_BYTE)
    rows, biases = [], []
    for unit, scale in enumerate(scales):
        importance = gradients[:, unit].square() + 1e-12
        importance = importance / importance.sum() + EVEN_IMPORTANCE / len(inputs)
        importance /= importance.sum()
        centred = (input_bytes - importance @ input_bytes) * importance.sqrt()[:, None]
        rows.append(round_with_feedback(weights[unit] * scale, (centred.T @ centred).double()))
        biases.append(round(float(importance @ (sums[:, unit] * scale - input_bytes @ rows[-1]))))
    return {
        # Sums wrap in 16 bits, so a bias may too.
        "biases": [(bias + MAX_WORD + 1) % 2**16 - MAX_WORD - 1 for bias in biases],
        "weights": torch.stack(rows).long().tolist(),
        "unit_scales": scales.tolist(),
    }


def round_with_feedback(weights: Tensor, covariance: Tensor) -> Tensor:
    """Rounds one weight at a time, and lets the later ones make up for its error (GPTQ: Frantar and others, 2022)."""
    # The inputs that vary least come last, since nothing can make up for their errors.
    covariance, left = covariance + 0.1 * torch.eye(len(weights)), list(range(len(weights)))
    order: list[int] = []
    remaining = covariance.clone()
    while left:
        order.insert(0, left.pop(int(remaining.diagonal()[left].argmin())))
        remaining -= torch.outer(remaining[order[0]], remaining[order[0]]) / remaining[order[0], order[0]]
    feedback = torch.linalg.cholesky(covariance[order][:, order].inverse(), upper=True)
    ordered = weights[order].double()
    for column, row in enumerate(feedback):
        rounded = ordered[column].round().clamp(-MAX_BYTE_WEIGHT, MAX_BYTE_WEIGHT)
        ordered = ordered - (ordered[column] - rounded) / row[column] * row
    return ordered.round().float()[torch.tensor(order).argsort()]


def from_byte_layer(layer: Json, input_scales: Tensor, inputs: Tensor) -> Affine:
    weights, biases, scales = (torch.tensor(layer[key]).float() for key in ["weights", "biases", "unit_scales"])
    weights = weights * input_scales
    # A bias that wrapped is found again by the mean sum, which is near zero.
    biases -= (linear(inputs, weights, biases).mean(0) / 2**16).round() * 2**16
    return weights / scales[:, None], biases / scales


def word_layer(affine: Affine, inputs: Tensor, input_scales: Tensor | int, scale: int) -> Json:
    weights, biases = affine[0].double() * scale / input_scales, affine[1].double() * scale
    largest = SUM_HEADROOM * scale * torch.cat([linear(inputs, *affine).flatten(), affine[1]]).abs().max()
    shift = min(int(torch.log2(MAX_WORD / weights.abs().max())), int(torch.log2(MAX_SUM / 2 / largest)), MAX_SHIFT)
    return {
        "shift": shift,
        # The engine rounds down, so half a unit more makes that the nearest.
        "biases": ((biases + 0.5) * 2**shift).round().long().tolist(),
        "weights": (weights * 2**shift).round().long().tolist(),
    }


def from_word_layer(layer: Json, input_scales: Tensor | int, scale: int) -> Affine:
    weights, biases = (torch.tensor(layer[key]) / 2 ** layer["shift"] for key in ["weights", "biases"])
    return weights * input_scales / scale, (biases - 0.5) / scale
