"""What befalls the party when foes come into a fight that is on."""

from tests.moves import fresh, start_fight


def test_foes_who_join_can_surprise_those_who_are_already_fighting(brawl, dice):
    brawl.begin(dice)
    start_fight(brawl, {brawl.guard: 1}, party_conditions="surprised")
    assert [fresh(each).conditions for each in (brawl.mira, brawl.tam)] == [["surprised"]] * 2
    assert fresh(brawl.goblin).conditions == []
