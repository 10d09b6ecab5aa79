"""A move hands the painter what it has read. The boards must come out as if that were read again."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rolls.log.live.hub import hub
from tests.fights.brawl import Brawl
from tests.moves import call, challenge, play, start_fight
from tests.open_pages import BoardPage, paint_marked_rooms
from tests.table.test_painting import assert_as_fresh

pytestmark = pytest.mark.usefixtures("new_hub")


@pytest.fixture
def painter_reads(django_capture_on_commit_callbacks):
    """Make some moves before the painter's turn, check the boards, and return the SQL that it ran."""

    def reads(group, *moves):
        pages = {person: BoardPage(person) for person in (group.gm, group.ana, group.ben)}
        for move in moves:
            with django_capture_on_commit_callbacks(execute=True):
                move()
        with CaptureQueriesContext(connection) as queries:
            paint_marked_rooms()
        sql = " ".join(query["sql"] for query in queries)
        assert all(page.is_open for page in pages.values())
        assert sql
        assert_as_fresh(pages, "after the moves")
        return sql

    return reads


@pytest.fixture
def brawl(db, dice):
    brawl = Brawl("2d8")
    brawl.begin(dice)
    return brawl


def test_an_answer_hands_over_its_call(group, painter_reads):
    asked = call(group, "Climb")
    assert "rolls_part" not in painter_reads(group, lambda: play(group.ana, "answer", asked, group.mira))


def test_the_last_answer_hands_over_that_its_call_is_gone(group, painter_reads):
    asked = call(group, "Climb", group.mira)
    sql = painter_reads(group, lambda: play(group.ana, "answer", asked, group.mira))
    assert f'"rolls_call"."id" = \'{asked.pk}\'' not in sql


def test_an_attempt_hands_over_its_challenge(group, painter_reads):
    chase, climb = challenge(group, "Climb", goal=9, max_failures=9), group.skills["Climb"]
    sql = painter_reads(group, lambda: play(group.ana, "attempt", chase, group.mira, climb))
    assert 'FROM "rolls_challenge"' not in sql


def test_an_initiative_roll_hands_over_its_fight(db, painter_reads):
    brawl = Brawl("2d8")
    start_fight(brawl, {brawl.goblin: 1})
    assert "rolls_place" not in painter_reads(
        brawl, lambda: play(brawl.ana, "declare", brawl.mira, actions=2)
    )


def test_an_attack_hands_over_its_fight(brawl, painter_reads):
    assert "rolls_place" not in painter_reads(brawl, lambda: brawl.attack(brawl.mira, brawl.goblin))


def test_damage_hands_over_its_fight_with_the_new_health(brawl, painter_reads, dice):
    dice(7, 7)
    hit = brawl.attack(brawl.goblin, brawl.tam, target=3)
    dice(3)
    assert "rolls_place" not in painter_reads(brawl, lambda: brawl.damage(hit))
    brawl.tam.refresh_from_db()
    assert brawl.tam.is_hurt


def test_a_change_before_the_painters_turn_discards_what_was_handed_over(brawl, painter_reads):
    sql = painter_reads(
        brawl,
        lambda: brawl.attack(brawl.mira, brawl.goblin),
        lambda: play(brawl.gm, "mark_down", brawl.tam),
    )
    assert "rolls_place" in sql


def test_a_room_keeps_nothing_once_it_is_painted(brawl, painter_reads):
    painter_reads(brawl, lambda: brawl.attack(brawl.mira, brawl.goblin))
    assert hub.rooms[brawl.campaign.pk].handover == {}
