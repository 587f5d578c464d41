"""Fits a network to rows."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from training.network import Network
from training.quantise import rounding_widths
from training.rows import Rows, Table

Loss = Callable[[Tensor, Rows], Tensor]

# Enough for the forecasts to be learned, and too little to pull the shared layers away from the value.
WIN_WEIGHT = 0.03
MARGIN_WEIGHT = 0.002
# The weight of a value that is too low, where 0.5 would fit the mean. The best of several uncertain moves is worth more
# than the best of their means, so a network that fits the mean undervalues having the move, and the search plays worse.
EXPECTILE = 0.6
# In moves.
TEMPERATURE = 0.6
LEVEL_WEIGHT = 1.0
WARM_UP_STEPS = 50


def value_loss(outputs: Tensor, rows: Rows) -> Tensor:
    value, win, margin = outputs.unbind(-1)
    # Moves that were not played have a value but no result.
    has_result = ~rows.numbers["win"].isnan()
    forecasts = WIN_WEIGHT * functional.binary_cross_entropy_with_logits(
        win, rows.numbers["win"].nan_to_num(), reduction="none"
    ) + MARGIN_WEIGHT * functional.huber_loss(margin, rows.numbers["margin"].nan_to_num(), reduction="none", delta=4)
    shortfall = rows.numbers["value"] - torch.tanh(value / rows.numbers["scale"])
    weight = 2 * torch.where(shortfall > 0, EXPECTILE, 1 - EXPECTILE)
    return (weight * shortfall.square() + forecasts * has_result).mean()


def step_loss(outputs: Tensor, rows: Rows) -> Tensor:
    """The order of the steps matters most. Their level matters too, for the search compares it with values."""
    promise, target = outputs[..., 0], rows.numbers["promise"]
    order = functional.kl_div(
        functional.log_softmax(promise / TEMPERATURE, -1),
        torch.softmax(target / TEMPERATURE, -1),
        reduction="batchmean",
    )
    lead = target.amax(-1, keepdim=True) / rows.numbers["scale"]
    relevance = torch.softmax(target / (3 * TEMPERATURE), -1) / (1 + lead**2)
    return order + LEVEL_WEIGHT * (relevance * functional.huber_loss(promise, target, reduction="none")).sum(-1).mean()


def blurred(counts: Tensor, widths: Tensor) -> Tensor:
    """With noise like the engine's rounding, so that no network leans on small differences between large counts."""
    return counts + widths * (torch.rand(counts.shape, device=counts.device) - 0.5) if widths.any() else counts


def fit(
    network: Network, table: Table, sample: Tensor, loss: Loss, epochs: int, batch: int, rate: float
) -> list[tuple[float, float]]:
    """Returns each epoch's loss on the training rows and on those held out. The sample shows how large counts get."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network.to(device)
    # Muon is for matrices between layers. On them it learns faster than Adam.
    *inner, last = [parameter for parameter in network.parameters() if parameter.ndim == 2]
    others = [last, *(parameter for parameter in network.parameters() if parameter.ndim != 2)]
    optimisers = [torch.optim.Muon(inner, rate, weight_decay=0.02), torch.optim.AdamW(others, rate / 3, fused=True)]
    widths = rounding_widths(sample).to(device)
    history, steps, rows_seen = [], 0, 0
    for epoch in range(1, epochs + 1):
        losses = []
        for part in table.shuffled(batch, device):
            error = loss(network(blurred(part.inputs, widths)), part)
            network.zero_grad()
            torch.autograd.backward(error)
            steps += 1
            share = min(steps / WARM_UP_STEPS, 1 - rows_seen / (epochs * table.training_rows))
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * share
                optimiser.step()
            rows_seen += len(part)
            losses.append(error.detach())
        history.append((float(torch.stack(losses).mean()), held_out_loss(network, table, loss, batch, device)))
        print(f"epoch {epoch}/{epochs}: loss {history[-1][0]:.5f}, held out {history[-1][1]:.5f}", flush=True)
    network.cpu()
    return history


@torch.no_grad()
def held_out_loss(network: Network, table: Table, loss: Loss, batch: int, device: str) -> float:
    parts = [(float(loss(network(part.inputs), part)), len(part)) for part in table.held_out(batch, device)]
    return sum(error * rows for error, rows in parts) / sum(rows for _, rows in parts)
