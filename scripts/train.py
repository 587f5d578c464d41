#!/usr/bin/env python3
"""Trains the value and step networks on sample files, exports them, and checks the engine against PyTorch."""

import argparse
from pathlib import Path

import torch
from matplotlib.figure import Figure

from training import rows, weights
from training.fit import Loss, fit, step_loss, value_loss
from training.network import Network

# In moves, or in logits.
MAX_EXPORT_ERROR = 0.25

RATE = 0.02
# Lower, so that what the weights learned from earlier games is not lost.
START_RATE = 0.004

# For each network: its outputs, its usual widths, its loss, and the rows in a batch.
KINDS: dict[str, tuple[list[str], list[int], Loss, int]] = {
    "value": (["value", "win", "margin"], [24, 48, 16], value_loss, 4096),
    "step": (["promise"], [16, 32, 8], step_loss, 256),
}


def widths(text: str) -> list[int]:
    return [int(width) for width in text.split(",")]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("samples", nargs="+", type=Path, help="files from `otrera selfplay`")
    parser.add_argument("--out", required=True, type=Path, help="the weights file; the plot is put beside it")
    parser.add_argument("--engine", default="otrera")
    parser.add_argument(
        "--start", type=Path, help="weights to go on from, whose widths are kept unless wider are given"
    )
    parser.add_argument("--rate", type=float, help=f"the highest learning rate: {RATE}, or {START_RATE} with --start")
    parser.add_argument("--value-widths", type=widths, help="units for an amazon, then in the trunk, as in 24,48,16")
    parser.add_argument("--step-widths", type=widths, help="likewise; new networks are as wide as the built-in ones")
    parser.add_argument("--value-epochs", type=int, default=5)
    parser.add_argument("--step-epochs", type=int, default=4)
    parser.add_argument("--step-share", default="0.1", help="share of the positions that the step network sees")
    parser.add_argument("--td-lambda", default="0.7", help="how much of a target comes from later in its game")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


def plot(histories: dict[str, list[tuple[float, float]]], path: Path) -> None:
    figure = Figure(figsize=(9, 3.5), layout="constrained")
    for place, (kind, history) in enumerate(histories.items(), 1):
        axes = figure.add_subplot(1, len(histories), place, title=f"{kind} network", xlabel="epoch", ylabel="loss")
        axes.plot(range(1, len(history) + 1), history, label=["training", "held out"])
        axes.legend()
    figure.savefig(path)


@torch.no_grad()
def check_export(kind: str, network: Network, arguments: argparse.Namespace, device: torch.device) -> None:
    flags = ["--weights", str(arguments.out), "--share", "0.01"]
    sample = rows.read(arguments.engine, kind, arguments.samples[-1:], flags, device)
    by_engine = torch.stack([sample.numbers[f"engine_{output}"] for output in network.outputs], dim=-1)
    errors = (network(sample.inputs) - by_engine).abs()
    print(f"{kind}: the engine differs from PyTorch by {errors.mean():.4f} on average, and {errors.max():.4f} at most")
    if not errors.max() <= MAX_EXPORT_ERROR:
        raise SystemExit(f"error: that is more than {MAX_EXPORT_ERROR}")


def main() -> None:
    arguments = parse_arguments()
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(arguments.threads)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    rate = arguments.rate or (START_RATE if arguments.start else RATE)
    networks, histories = {}, {}
    for kind, (outputs, usual_widths, loss, batch) in KINDS.items():
        # The step network learns from the value network, which has been exported by then.
        taught = ["--share", arguments.step_share, "--weights", str(arguments.out)]
        flags = taught if kind == "step" else ["--lambda", arguments.td_lambda]
        data = rows.read(arguments.engine, kind, arguments.samples, flags, device)
        print(f"{kind}: {len(data)} positions, on the {device}", flush=True)
        asked_widths = getattr(arguments, f"{kind}_widths")
        if arguments.start:
            network = weights.read(arguments.start, kind, data)
            network = network.widened(data, asked_widths) if asked_widths else network
        else:
            network = Network(data, asked_widths or usual_widths, outputs)
        networks[kind] = network.to(device)
        histories[kind] = fit(network, data, loss, getattr(arguments, f"{kind}_epochs"), batch, rate)
        weights.write(networks, arguments.out)
    plot(histories, arguments.out.with_suffix(".svg"))
    for kind, network in networks.items():
        check_export(kind, network, arguments, device)


if __name__ == "__main__":
    main()
