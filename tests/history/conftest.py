import pytest

from rolls.history import index


@pytest.fixture
def short_stretches(monkeypatch):
    """Have every entry of a short log indexed, in several stretches."""
    monkeypatch.setattr(index, "STRETCH", 4)
    monkeypatch.setattr(index, "SLACK", 0)
