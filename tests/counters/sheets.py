"""Putting counters on a sheet, and reading them."""

from campaigns.models.counters import Counter, read_counters, store_counters
from tests.moves import fresh

ARROWS = Counter("Arrows", 12, 20)
GOLD = Counter("Gold", 150)
KI = Counter("Ki", 0, 2, "short")
SLOTS = Counter("Spell slots", 1, 3, "long")


def give(character, *counters):
    character.counters = store_counters(counters)
    character.save(update_fields=["counters"])


def counters(character):
    return read_counters(fresh(character).counters)


def numbers(character):
    return [each.number for each in counters(character)]
