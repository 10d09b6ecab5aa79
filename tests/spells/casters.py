"""A fight in which Mira and the goblins have spells, and ways to read a spell's card."""

from rolls.models import Entry, Place
from tests.fights.brawl import Brawl
from tests.moves import newest, play
from tests.pages import soup, words


class Casters(Brawl):
    """Saves are on Agility against 10: Mira has +2, Tam -2 and a goblin 0. A goblin has 20 health."""

    def __init__(self, ruleset):
        super().__init__(ruleset)
        self.goblin.health = 20
        self.goblin.save()
        self.fire = self.add_spell(self.mira, "Fire", "2d6")
        self.hex = self.add_spell(self.goblin, "Hex", "1d6")
        self.mend = self.add_spell(self.mira, "Mend", "1d4+Dexterity", effect="heal")

    def cast(self, caster, name, *victims, **data):
        spell = caster.weapons.get(name=name)
        play(self.controller(caster), "cast", caster, spell, victims=[each.pk for each in victims], **data)
        return newest(kind="damage")

    def save(self, spell, character, **data):
        play(self.controller(character), "answer", spell.call, character, **data)
        return save_of(spell, character)

    def goblins(self):
        return list(
            self.campaign.characters.filter(
                name__startswith="Goblin", pk__in=Place.objects.values("character")
            ).order_by("name")
        )


def save_of(spell, character):
    return Entry.objects.get(hit=spell, kind="check", character=character, voided=False)


def victims(person, spell):
    """Return the lines of the spell's card as the person sees them."""
    return [words(line) for line in soup(person.get("log")).select(f"#e{spell.pk} .recipient")]
