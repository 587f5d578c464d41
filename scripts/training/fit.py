"""Fits a network to rows."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from training.network import Network
from training.rows import Rows

Loss = Callable[[Tensor, Rows], Tensor]

# Enough for the forecasts to be learned, and too little to pull the shared layers away from the value.
WIN_WEIGHT = 0.03
MARGIN_WEIGHT = 0.002
LEARNING_RATE = 6e-3
HELD_OUT = 50


def value_loss(outputs: Tensor, rows: Rows) -> Tensor:
    value, win, margin = outputs.unbind(-1)
    # Moves that were not played have a value but no result.
    has_result = ~rows.numbers["win"].isnan()
    forecasts = WIN_WEIGHT * functional.binary_cross_entropy_with_logits(
        win, rows.numbers["win"].nan_to_num(), reduction="none"
    ) + MARGIN_WEIGHT * functional.huber_loss(margin, rows.numbers["margin"].nan_to_num(), reduction="none", delta=4)
    return functional.mse_loss(torch.tanh(value / rows.scale), rows.numbers["value"]) + (forecasts * has_result).mean()


def step_loss(outputs: Tensor, _rows: Rows) -> Tensor:
    return -functional.log_softmax(outputs[..., 0], dim=-1)[:, 0].mean()


def fit(network: Network, rows: Rows, loss: Loss, epochs: int, batch: int) -> list[tuple[float, float]]:
    """Returns each epoch's loss on the training rows and on those held out."""
    # Rows of one game are alike, so the held-out ones are whole games from the end.
    split = len(rows) - max(len(rows) // HELD_OUT, 1)
    held_out = rows.take(slice(split, None))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    steps = epochs * -(-split // batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps + 1, pct_start=0.1)
    history = []
    for epoch in range(1, epochs + 1):
        losses = []
        for index in torch.randperm(split, device=rows.inputs.device).split(batch):
            part = rows.take(index)
            error = loss(network(part.inputs), part)
            optimiser.zero_grad()
            torch.autograd.backward(error)
            optimiser.step()
            schedule.step()
            losses.append(error.detach())
        with torch.no_grad():
            history.append((float(torch.stack(losses).mean()), float(loss(network(held_out.inputs), held_out))))
        print(f"epoch {epoch}/{epochs}: loss {history[-1][0]:.5f}, held out {history[-1][1]:.5f}", flush=True)
    return history
