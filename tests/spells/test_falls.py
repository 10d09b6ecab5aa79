"""The falls that a spell causes are part of its card."""

from rolls.models import Entry
from tests.log.test_joining import groups
from tests.moves import log, play
from tests.transfer.helpers import exported, send_campaign


def news(what):
    return list(Entry.objects.filter(kind="condition", what=what).values_list("pk", flat=True))


def fell_three(table, dice, **data):
    table.begin(dice, goblins=(5, 5, 5))
    table.add_spell(table.mira, "Blast", "30")
    dice(*[1, 2] * 3)
    return table.cast(table.mira, "Blast", *table.goblins(), **data)


def test_falls_and_rises_join_the_spell_and_can_be_exported(table, dice):
    spell = fell_three(table, dice)
    named = groups(table.ben)
    assert [named[pk] for pk in news("is down")] == [named[spell.pk]] * 3
    play(table.gm, "void", spell)
    named = groups(table.ben)
    assert [named[pk] for pk in news("is up again")] == [named[spell.pk]] * 3
    assert send_campaign(table.gm, exported(table.campaign)).campaign


def test_falls_say_nothing_of_a_secret_spell(table, dice):
    spell = fell_three(table, dice, audience="private")
    play(table.gm, "apply_roll", spell, to=[each.pk for each in table.goblins()])
    assert (log(table.ben).count("is down"), groups(table.ben)) == (3, {})
