"""What Prep costs the table."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rolls.models import Cue, Scene
from tests.moves import call, challenge, end_fight, play, roll, start_fight
from tests.open_pages import BoardPage
from tests.prep.making import every_kind, launch, prepare_call, scene


def queries_of(act):
    with CaptureQueriesContext(connection) as made:
        act()
    return [each["sql"] for each in made]


def about_prep(queries):
    return [sql for sql in queries if "rolls_scene" in sql or "rolls_cue" in sql]


@pytest.mark.parametrize("who", ["gm", "ana"])
def test_two_hundred_scenes_add_no_query_and_no_byte_to_the_table(group, who):
    cues = every_kind(group, scene(group, text="Fog", notes="A trap", on=True))
    scene(group, "The roof")

    def cost():
        pages = []
        return len(queries_of(lambda: pages.append(getattr(group, who).get("table")))), len(pages[0].content)

    few = [cost(), cost()][1]
    more = Scene.objects.bulk_create(
        Scene(campaign=group.campaign, position=position, name="More", notes="Words " * 500)
        for position in range(3, 201)
    )
    Cue.objects.bulk_create(Cue(scene=each, what=cue.what, setup=cue.setup) for each in more for cue in cues)
    assert cost() == few


def test_a_cue_costs_a_board_no_query_and_no_description_is_read(group):
    def cost():
        return [queries_of(lambda: group.gm.get("table")) for _ in range(2)][1]

    prepare_call(group, made := scene(group, on=True), "Spot")
    few = cost()
    prepare_call(group, made, "Spot", group.mira, group.guard)
    assert len(cost()) == len(few)
    assert not [sql for sql in few if '"campaigns_character"."description"' in sql]


def test_a_group_without_scenes_never_asks_for_them(group, new_hub, committed):
    def evening():
        with committed():
            BoardPage(group.gm)
            group.gm.get("table")
            group.gm.get("new_call", "sneak")
            play(group.ana, "answer", call(group, "Spot", target=9), group.mira)
            challenge(group, "Climb")
            start_fight(group, {group.guard: 2})
            end_fight(group)

    assert about_prep(queries_of(evening)) == []


def test_a_roll_and_a_players_table_never_ask_for_the_scene_that_is_on(group, new_hub, committed):
    scene(group, on=True)
    pages = BoardPage(group.gm), BoardPage(group.ana)

    def move():
        with committed():
            roll(group, group.ana, group.mira, "Climb")
            group.ana.get("table")

    assert about_prep(queries_of(move)) == []
    assert all(page.is_open for page in pages)


def test_an_open_board_keeps_up_with_its_scene(group, new_hub, committed):
    page, made = BoardPage(group.gm), []
    for step in (
        lambda: made.append(scene(group, text="Fog", on=True)),
        lambda: made.append(prepare_call(group, made[0], "Spot", group.guard)),
        lambda: launch(group, made[1]),
        lambda: play(group.gm, "read_aloud", made[0]),
        lambda: group.gm.post("retire_character", group.guard),
        lambda: group.gm.post("delete_scene", made[0]),
    ):
        before = page.parts.get("part-scene-")
        with committed():
            step()
        assert page.parts == BoardPage(group.gm).parts
        assert page.parts.get("part-scene-") != before
