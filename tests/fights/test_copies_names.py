from tests.fights.test_places import names
from tests.moves import play, start_fight


def test_no_copy_takes_the_name_of_a_party_member_who_is_away(brawl):
    recruit = brawl.add_character("Goblin 2", [0] * 4, {})
    play(brawl.gm, "away", recruit)
    start_fight(brawl, {brawl.goblin: 2})
    assert names(brawl.ana) == ["Goblin 1", "Goblin 3", "Mira", "Tam"]
