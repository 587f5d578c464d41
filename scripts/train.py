#!/usr/bin/env python3
"""Trains the two networks and the arrow policy on sample files, exports them, and checks the engine against them."""

import argparse
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from matplotlib.figure import Figure

from training import inputs, weights
from training.fit import Loss, fit, step_loss, value_loss
from training.network import Network
from training.policy import Arrows
from training.quantise import Json
from training.rows import Names, Table, read_rows

# The root of the mean square, as a share of the rows' scale. Rounding to bytes gives about a third of this.
MAX_EXPORT_ERROR = 0.05

RATE = 0.02
# Lower, so that what the weights learned from earlier games is not lost.
START_RATE = 0.004

# From the narrowest to the widest, which is the order in which the engine tries them.
BOARDS = ["usual", "medium", "any"]

# So many positions show how the inputs vary, and how large each unit gets.
SAMPLE = 80_000
# The arrow policy learns from all the positions of about so many games.
POLICY_GAMES = 3000


@dataclass(frozen=True)
class Kind:
    name: str
    inputs: Names
    outputs: list[str]
    widths: list[int]
    loss: Loss
    batch: int


VALUE = Kind("value", inputs.VALUE, ["value", "win", "margin"], [24, 48, 16], value_loss, 4096)
STEP = Kind("step", inputs.STEP, ["promise"], [16, 32, 8], step_loss, 256)


def numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("samples", nargs="+", type=Path, help="files from `otrera selfplay`")
    parser.add_argument("--out", required=True, type=Path, help="the weights file; the plot is put beside it")
    parser.add_argument("--engine", default="otrera")
    parser.add_argument(
        "--start", type=Path, help="weights to go on from, whose widths are kept unless wider are given"
    )
    parser.add_argument("--rate", type=float, help=f"the highest learning rate: {RATE}, or {START_RATE} with --start")
    parser.add_argument("--value-widths", type=numbers, help="units for an amazon, then in the trunk, as in 24,48,16")
    parser.add_argument("--step-widths", type=numbers, help="likewise, as in 16,32,8; new networks have those widths")
    parser.add_argument("--value-epochs", type=int, default=5)
    parser.add_argument("--step-epochs", type=int, default=4)
    parser.add_argument("--step-share", default="0.1", help="share of the positions that the step network sees")
    parser.add_argument("--td-lambda", default="0.5", help="how much of a target comes from later in its game")
    parser.add_argument("--hindsight", default="0.8", help="how much of that reaches the moves that were not played")
    parser.add_argument("--policy-only", action="store_true", help="keep the networks of --start as they are")
    parser.add_argument("--boards", choices=BOARDS, default="usual", help="which the new networks serve")
    parser.add_argument("--phases", type=numbers, help="the fewest contested squares of each phase, as in 60,35,0")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


def plot(histories: dict[str, list[tuple[float, float]]], path: Path) -> None:
    figure = Figure(figsize=(4.5 * len(histories), 3.5), layout="constrained")
    for place, (kind, history) in enumerate(histories.items(), 1):
        axes = figure.add_subplot(1, len(histories), place, title=kind, xlabel="epoch", ylabel="loss")
        for column, label in enumerate(["training", "held out"]):
            axes.plot(range(1, len(history) + 1), [losses[column] for losses in history], label=label)
        axes.legend()
    figure.savefig(path)


class Phase:
    """Trains the pair of networks for positions with from `least` to `most` contested squares."""

    def __init__(self, arguments: argparse.Namespace, least: int, most: int | None) -> None:
        self.arguments, self.pair = arguments, {"boards": arguments.boards, "least_contested": least}
        self.flags = ["--least-contested", str(least), *([] if most is None else ["--most-contested", str(most)])]
        self.flags += ["--threads", str(arguments.threads)]
        # The pair alone, for every position, so that the engine cannot choose another.
        self.file: Path = arguments.out.with_suffix(".pair")

    def table(self, kind: Kind, names: Names, *flags: str, files: slice = slice(None)) -> Table:
        samples, folder = self.arguments.samples[files], self.arguments.out.parent
        return Table(self.arguments.engine, kind.name, names, samples, [*self.flags, *flags], folder)

    def sample(self, kind: Kind, names: Names, *flags: str) -> Table:
        """About enough rows for a sample, from the last file."""
        games = sum(1 for _ in self.arguments.samples[-1].open("rb"))
        share = min(SAMPLE / games / (100 if kind.name == VALUE.name else 400), 1)
        return self.table(kind, names, "--share", f"{share:f}", *flags, files=slice(-1, None))

    def resumed(self, kind: Kind, start: Json) -> Network:
        names = weights.names(start)
        both = names | kind.inputs
        sample = self.sample(kind, both).sample(SAMPLE).inputs
        old, new = sample[..., both.columns(names)], sample[..., both.columns(kind.inputs)]
        network = weights.network(start, old)
        return network if names == kind.inputs else network.with_inputs(kind.inputs, old, new)

    def training_table(self, kind: Kind) -> Table:
        arguments = self.arguments
        if kind.name == STEP.name:
            # The step network learns from the value network, which has been exported by then.
            return self.table(kind, kind.inputs, "--share", arguments.step_share, "--weights", str(self.file))
        return self.table(kind, kind.inputs, "--lambda", arguments.td_lambda, "--hindsight", arguments.hindsight)

    def train(self, kind: Kind, start: Json | None) -> list[tuple[float, float]]:
        arguments, table = self.arguments, self.training_table(kind)
        print(f"{kind.name}, from {self.pair['least_contested']} contested squares: {len(table)} rows", flush=True)
        sample, widths = table.sample(SAMPLE).inputs, getattr(arguments, f"{kind.name}_widths")
        if start:
            network = self.resumed(kind, start)
            network = network.widened(sample, widths) if widths else network
        else:
            network = Network(kind.inputs, sample, widths or kind.widths, kind.outputs)
        rate, epochs = arguments.rate or (START_RATE if start else RATE), getattr(arguments, f"{kind.name}_epochs")
        history = fit(network, table, sample, kind.loss, epochs, kind.batch, rate)
        self.pair[kind.name] = weights.stored(network, sample)
        self.export()
        self.check_export(kind, network)
        return history

    def export(self) -> None:
        weights.write([self.pair | {"boards": "any", "least_contested": 0}], self.file)

    def arrows(self, games: int) -> Arrows:
        """From the positions of about so many games, valued by the pair as it now is."""
        self.export()
        arguments = self.arguments
        share = min(games / sum(1 for path in arguments.samples for _ in path.open("rb")), 1)
        flags = [*self.flags, "--share", f"{share:f}", "--weights", str(self.file)]
        return Arrows(*read_rows(arguments.engine, "arrow", arguments.samples, flags, arguments.out.parent))

    def train_policy(self) -> list[tuple[float, float]]:
        tables, history = self.arrows(POLICY_GAMES).fit()
        print(f"policy: loss {history[-1][0]:.3f}, held out {history[-1][1]:.3f}", flush=True)
        self.pair["policy"] = tables
        if not self.arrows(POLICY_GAMES // 10).agrees_with_engine(tables):
            raise SystemExit("error: the engine scores arrows differently from the trainer")
        return history

    @torch.no_grad()
    def check_export(self, kind: Kind, network: Network) -> None:
        rows = self.sample(kind, kind.inputs, "--weights", str(self.file)).sample(SAMPLE)
        by_engine = torch.stack([rows.numbers[f"engine_{output}"] for output in network.outputs], dim=-1)
        errors = network(rows.inputs) - by_engine
        typical = (errors / rows.numbers["scale"][..., None]).square().mean().sqrt()
        print(f"{kind.name}: the engine differs from PyTorch by {typical:.1%} of the scale")
        if not typical <= MAX_EXPORT_ERROR:
            raise SystemExit(f"error: that is more than {MAX_EXPORT_ERROR:.0%}")


def main() -> None:
    arguments = parse_arguments()
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(arguments.threads)
    earlier = weights.read(arguments.start) if arguments.start else []
    alike = [pair for pair in earlier if pair["boards"] == arguments.boards]
    bounds = sorted({0, *(arguments.phases or (pair["least_contested"] for pair in alike))}, reverse=True)
    pairs, histories = [pair for pair in earlier if pair not in alike and weights.is_current(pair["value"])], {}
    kinds = [
        replace(kind, inputs=kind.inputs | inputs.LEADS) if arguments.boards == "any" else kind
        for kind in [VALUE, STEP]
    ]
    nearest = sorted(earlier, key=lambda pair: abs(BOARDS.index(pair["boards"]) - BOARDS.index(arguments.boards)))
    for least, most in zip(bounds, [None, *(bound - 1 for bound in bounds)], strict=False):
        phase = Phase(arguments, least, most)
        start: Json = next((pair for pair in nearest if pair["least_contested"] <= least), {})
        for kind in kinds:
            if not arguments.policy_only:
                histories[f"{kind.name} from {least}"] = phase.train(kind, start.get(kind.name))
            elif weights.is_current(start.get(kind.name, {})):
                phase.pair[kind.name] = start[kind.name]
            else:
                raise SystemExit(f"error: --policy-only needs a --start of format 2 with a {kind.name} network")
        histories[f"policy from {least}"] = phase.train_policy()
        phase.file.unlink()
        pairs.append(phase.pair)
    weights.write(sorted(pairs, key=lambda pair: BOARDS.index(pair["boards"])), arguments.out)
    plot(histories, arguments.out.with_suffix(".svg"))


if __name__ == "__main__":
    main()
