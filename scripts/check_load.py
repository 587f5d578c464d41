#!/usr/bin/env python3
"""Play many games at once against `otrera serve`, killing it now and then, and check that nothing is lost."""

import argparse
import http.client
import json
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]


class Server:
    def __init__(self, command: Sequence[str], data: str) -> None:
        self.command, self.port, self.peak_mb = [*command, "--data", data], 0, 0
        self.start()

    def start(self) -> None:
        command = [*self.command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        assert self.process.stdout
        self.port = urlsplit(self.process.stdout.readline().strip()).port or sys.exit("the server did not start")

    def kill(self) -> None:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.peak_mb = max(self.peak_mb, int(status.split("VmHWM:")[1].split()[0]) // 1024)
        self.process.kill()
        self.process.wait()


def lasting(game: Json) -> Json:
    """The game without its rank and the count of entries, which change as other games are entered."""
    return game | {"standing": game["standing"]["number"]} if game.get("standing") else game


@dataclass
class Player:
    """It plays Daily games at random, with no pause, and repeats any request that got no answer."""

    number: int
    connection: http.client.HTTPConnection
    # What the server last said of each game.
    games: dict[str, Json] = field(default_factory=dict)
    # From sending a move to having the reply, where the server was up throughout.
    waits: list[float] = field(default_factory=list)
    outages: int = 0
    refusals: int = 0

    def ask(self, route: str, body: Json | None = None) -> Json:
        while True:
            try:
                method, text = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
                self.connection.request(method, f"/api/{route}", text, {"Content-Type": "application/json"})
                response = self.connection.getresponse()
                reply: Json = json.load(response)
            except (OSError, http.client.HTTPException):
                self.connection.close()
                self.outages += 1
            else:
                if response.status == 200:
                    return reply
                assert response.status in (429, 503), f"{route}: {reply}"
                self.refusals += 1
            time.sleep(0.05)

    def change(self, game: Json, action: str, **details: str) -> Json:
        ply = len(game["moves"])
        changed = self.ask(f"games/{game['id']}/{action}", {"ply": ply, **details})
        assert changed["moves"][:-1] == game["moves"], f"a move was lost or doubled in {game['id']}"
        self.games[game["id"]] = changed
        return changed

    def play(self, stop: threading.Event) -> None:
        chance = random.Random(self.number)
        while not stop.is_set():
            game = self.ask("games", {"daily": True})
            while not (stop.is_set() or game["position"]["ending"]):
                start, steps = chance.choice(list(game["position"]["legal"].items()))
                landing, arrows = chance.choice(list(steps.items()))
                move = f"{start}-{landing}/{chance.choice(arrows.split())}"
                began, outages = time.monotonic(), self.outages
                game = self.change(game, "move", move=move)
                assert game["moves"][-1] == move
                if not game["position"]["ending"]:
                    game = self.change(game, "reply")
                    if outages == self.outages:
                        self.waits.append(time.monotonic() - began)
            if game["position"]["ending"]:
                self.games[game["id"]] = self.ask(f"games/{game['id']}/entry", {"name": game["id"]})

    def audit(self) -> None:
        for key, game in self.games.items():
            assert lasting(self.ask(f"games/{key}")) == lasting(game), f"game {key} is not as it was acknowledged"

    def leaderboards(self) -> dict[str, int]:
        scores = {}
        for board in self.ask("boards")["boards"]:
            for skip in range(0, board["entries"], 100):
                for entry in self.ask(f"boards/{board['date']}/{board['engine']}?skip={skip}")["entries"]:
                    assert entry["name"] not in scores, "a game is entered twice"
                    scores[entry["name"]] = entry["score"]
        return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="target/release/otrera serve", help="its command line")
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--kills", type=int, default=5)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as data, ThreadPoolExecutor(args.players) as pool:
        server, stop = Server(shlex.split(args.server), data), threading.Event()
        players = [Player(n, http.client.HTTPConnection("127.0.0.1", server.port)) for n in range(args.players)]
        try:
            playing = [pool.submit(player.play, stop) for player in players]
            for _ in range(args.kills):
                time.sleep(args.seconds / args.kills)
                server.kill()
                server.start()
            stop.set()
            for player, work in zip(players, playing, strict=True):
                work.result()
                player.audit()
            games = [game for player in players for game in player.games.values()]
            scores = {game["id"]: game["score"] for game in games if game["entry"]}
            assert players[0].leaderboards() == scores, "the leaderboards are not as they were acknowledged"
        finally:
            stop.set()
            server.kill()

    waits = [wait for player in players for wait in player.waits]
    median, tail = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    print(f"{sum(len(game['moves']) for game in games)} moves and {len(scores)} scores outlasted {args.kills} kills")
    print(f"Replies: median {median:.3f} s, 95th percentile {tail:.3f} s, longest {max(waits):.3f} s")
    print(f"Peak memory {server.peak_mb} MB; {sum(player.refusals for player in players)} refusals")


if __name__ == "__main__":
    main()
