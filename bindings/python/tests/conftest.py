import random
from pathlib import Path

import pytest

import otrera


@pytest.fixture
def project():
    return Path(__file__).parents[3]


@pytest.fixture
def engine():
    return otrera.Engine(threads=1, hash_mb=1)


@pytest.fixture(params=[(10, 10), (7, 5), (4, 12)], ids=str)
def game(request):
    """A random game, played to its end."""
    rng, game = random.Random(1), otrera.Game(start=otrera.Position.standard(*request.param))
    while moves := game.position.legal_moves():
        game = game.play(rng.choice(moves))
    return game
