from random import Random
from types import SimpleNamespace

import pytest

from rolls.rules.dice import RandomDice
from tests.moves import play


def seed_dice(monkeypatch):
    monkeypatch.setattr("rolls.rules.dice.secrets", SimpleNamespace(randbelow=Random(1).randrange))


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """Seed the dice, since a stray bodge changes what is allowed. Rules and real servers roll freely."""
    if "db" in request.fixturenames:
        seed_dice(monkeypatch)


@pytest.fixture
def dice(monkeypatch):
    """`dice(4, 5)` queues the next faces that the server rolls. Faces left unrolled fail the test."""
    queued = []
    random = RandomDice.roll

    def roll(self, sides):
        return tuple(queued.pop(0) for _ in sides) if queued else random(self, sides)

    monkeypatch.setattr(RandomDice, "roll", roll)
    yield lambda *faces: queued.extend(faces)
    assert queued == []


@pytest.fixture
def before(group):
    """The last entry that a sleeping page has."""
    return play(group.gm, "note", text="Dusk")
