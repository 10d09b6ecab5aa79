"""Gives a character spells, counters and the wounds of a long career."""

from itertools import cycle

from campaigns.models import Character
from campaigns.models.counters import Counter, store_counters
from rolls.models import Kind, Wound

from .tables import teach_cure, teach_fire


def equip(character: Character) -> dict[str, str]:
    """Return the ids of a spell that forces a save, a spell that heals, and a counter."""
    fire, cure = teach_fire(character), teach_cure(character)
    arrows = Counter("Arrows", number=10, full=20, rest="short")
    character.counters = store_counters([arrows])
    character.save(update_fields=["counters"])
    return {"save_spell": fire.pk, "healing_spell": cure.pk, "counter_key": arrows.key}


def scar(character: Character) -> None:
    """Land every free roll of the past on the character, as damage and as healing in turn.

    That makes 2,500 wounds in a log of 100,000 rolls.
    """
    rolls = character.campaign.entries.filter(kind=Kind.FREE).order_by("number").values_list("pk", flat=True)
    landings = list(zip(rolls, cycle(["damage", "healing"])))
    Wound.objects.bulk_create(
        Wound(
            entry_id=roll, character=character, position=position, sort=sort, amount=3, full=character.health
        )
        for position, (roll, sort) in enumerate(landings[: len(landings) // 2 * 2], start=1)
    )
