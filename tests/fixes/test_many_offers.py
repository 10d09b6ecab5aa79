"""The GM's board counts the offers of a late hero point for which it has no room."""

from campaigns.models import Character
from tests.moves import board, play, text
from tests.open_pages import BoardPage


def test_the_rest_are_counted_and_listed(group, dice, committed):
    heroes = [group.add_character(f"Hero {number}", [0] * 4, {"Spot": 1}) for number in range(5)]
    Character.objects.update(hero_points=1)
    page = BoardPage(group.gm)
    for hero in heroes:
        dice(2, 3)
        with committed():
            play(group.gm, "roll", hero, group.skills["Spot"], target=15)
    assert board(group.gm).count("Add a hero point") == 3
    assert "Hero points to add (2 more)" in page.parts["part-offer-heroes"]
    listed = text(group.gm.client.get(group.gm.url("long_list", "late_heroes"), {"of": "heroes"}))
    assert [hero.name in listed for hero in heroes] == [True, True, False, False, False]
