import pytest

from rolls.rules.dice import RandomDice
from tests.moves import play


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
