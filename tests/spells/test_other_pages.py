"""Spells on open boards and in a campaign's file."""

from rolls.models import Entry
from tests.moves import play
from tests.open_pages import BoardPage
from tests.spells.casters import save_of
from tests.transfer.helpers import exported, send_campaign


def test_open_boards_stay_like_fresh_ones(table, dice, committed):
    table.begin(dice, goblins=(10,))
    people = (table.gm, table.ana, table.ben)
    pages = [BoardPage(person) for person in people]

    def after(move, *args):
        with committed():
            made = move(*args)
        assert [page.parts for page in pages] == [BoardPage(person).parts for person in people]
        return made

    spell = after(table.cast, table.goblin, "Hex", table.mira, table.tam)
    save = after(table.save, spell, table.tam)
    after(play, table.gm, "void", save)
    after(lambda: play(table.gm, "hide", spell, audience="gm"))
    after(play, table.gm, "void", spell)
    spell = after(table.cast, table.mira, "Fire", table.goblin)
    after(play, table.gm, "void", save_of(spell, table.goblin))
    after(play, table.gm, "roll_rest", spell.call)


def test_a_secret_spell_sends_its_victim_nothing(table, committed):
    table.add_spell(table.guard, "Curse", "1d6")
    page = BoardPage(table.ben)
    before = len(page.events)
    with committed():
        table.cast(table.guard, "Curse", table.tam)
    assert page.events[before:] == []


def test_a_spell_that_awaits_a_save_goes_on_after_an_import(table, dice):
    table.begin(dice, mira=(9, 9, 9))
    table.add_spell(table.mira, "Sleep", "")
    table.cast(table.mira, "Sleep", table.goblin)
    table.cast(table.mira, "Mend", friend=table.tam.pk)
    dice(1, 2)
    table.cast(table.mira, "Fire", table.tam)
    arrived = send_campaign(table.gm, exported(table.campaign))
    assert arrived.campaign, arrived.text

    table.gm.campaign = arrived.campaign
    spell = Entry.objects.get(campaign=arrived.campaign, what="Fire")
    dice(2, 3)
    play(table.gm, "roll_rest", spell.call)
    assert arrived.campaign.characters.get(name="Tam").health_now == 5
    assert [each["recipient"]["sort"] for each in Entry.objects.get(pk=spell.pk).listing] == ["damage"]
