"""No tap does more than a bounded amount for a crowd, and whatever is stored can still be finished."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Character, new_id
from rolls.calls import services as calls
from rolls.models import Call, Entry, Kind, Part
from rolls.play.batches import MOST_AT_ONCE
from tests.moves import (
    board,
    call,
    fresh,
    log,
    newest,
    next_round,
    play,
    refused,
    start_fight,
    tap,
    this_round,
)
from tests.open_pages import BoardPage

MANY = MOST_AT_ONCE + 2
TWO_TO_GO = f"One tap does {MOST_AT_ONCE} at most. Tap again for the other 2."


def orcs(group, count=MANY, **fields):
    fields = {"campaign": group.campaign, "is_npc": True, **fields}
    return Character.objects.bulk_create(Character(name=f"Orc {n:03}", **fields) for n in range(count))


def notice(response):
    assert response.status_code == 204
    trigger = response["HX-Trigger"]
    return "" if trigger == "done" else json.loads(trigger)["done"]["notice"]


def count(kind, **wanted):
    return Entry.objects.filter(kind=kind, **wanted).count()


def second_round(group, fighters):
    """Every other one is unseen. Returns what the GM is told as the round begins."""
    start_fight(group, {fighters[0]: 1}, all_fields="on")
    for index, each in enumerate(fighters[1:]):
        start_fight(group, {each: 1}, unseen="on" * (1 - index % 2))
    return notice(tap(group.gm, "next_round", round=this_round()))


def test_the_rest_are_rolled_a_batch_a_tap_and_a_repeat_rolls_no_more(group):
    asked, key = call(group, "Spot", *orcs(group), group.mira), new_id()
    assert notice(tap(group.gm, "roll_rest", asked, npcs="on", key=key)) == TWO_TO_GO
    play(group.gm, "roll_rest", asked, npcs="on", key=key)
    assert count(Kind.CHECK) == MOST_AT_ONCE
    assert notice(tap(group.gm, "roll_rest", asked, npcs="on")) == ""
    assert count(Kind.CHECK) == MANY


def test_a_secret_call_leaves_the_rest_of_a_crowd_on_the_gms_board_alone(group):
    who, before = [each.pk for each in orcs(group, is_npc=False, player=group.ana.member)], board(group.ana)
    sent = tap(group.gm, "new_call", "check", subject=group.skills["Spot"].pk, who=who, audience="secret")
    assert notice(sent) == f"{MOST_AT_ONCE} have rolled. Roll for the other 2 on the board."
    assert "Roll for the rest" in board(group.gm)
    assert board(group.ana) == before
    asked, waiting = Call.objects.get(), who[-1]
    assert tap(group.ana, "answer", asked, waiting).status_code == 404
    play(group.gm, "roll_rest", asked)
    assert (count(Kind.CHECK, audience="gm", seat=None), fresh(asked).pending) == (MANY, False)


def test_a_secret_split_task_reads_back_none_of_the_calls_that_it_makes(group):
    who, spot = [each.pk for each in orcs(group, 3)], group.skills["Spot"].pk
    with CaptureQueriesContext(connection) as queries:
        play(group.gm, "new_call", "split", subject=spot, who=who, things=4, audience="secret")
    assert [query["sql"] for query in queries if 'FROM "rolls_part"' in query["sql"]] == []
    assert (count(Kind.CHECK), Call.objects.filter(pending=True).count()) == (4, 0)


def test_a_contest_is_revealed_only_once_all_of_a_crowd_have_rolled(group):
    contest = call(group, "Spot", *orcs(group), mode="contest")
    assert notice(tap(group.gm, "reveal_call", contest)).startswith("Not revealed yet")
    assert (count(Kind.CHECK), count(Kind.CONTEST)) == (MOST_AT_ONCE, 0)
    assert len(play(group.gm, "reveal_call", contest).text.splitlines()) == MANY


def test_a_calls_rolls_are_revealed_a_batch_a_tap(group):
    asked = call(group, "Spot", *orcs(group), audience="secret")
    play(group.gm, "roll_rest", asked)
    assert notice(tap(group.gm, "reveal_rolls", asked)) == TWO_TO_GO
    assert notice(tap(group.gm, "reveal_rolls", asked)) == ""
    assert count(Kind.CHECK, audience="everyone") == MANY


def test_a_new_call_has_a_limit_that_a_stored_one_is_finished_past(group, monkeypatch):
    stored = call(group, "Spot", group.guard)
    Part.objects.bulk_create(Part(call=stored, character=each) for each in orcs(group, 2))
    monkeypatch.setattr(calls, "MAX_CAST", 2)
    monkeypatch.setattr(calls, "MAX_PENDING_CAST", 5)
    assert "at most 2 characters" in refused(group.gm, "repeat_call", stored)
    split = {"subject": group.skills["Spot"].pk, "things": 2}
    assert "at most 5 characters in all" in refused(group.gm, "new_call", "split", **split)
    monkeypatch.setattr(calls, "MAX_CAST_AT_ONCE", 3)
    assert "send at most 1 at a time" in refused(group.gm, "new_call", "split", **split)
    call(group, "Spot")
    play(group.gm, "roll_rest", stored)
    assert not fresh(stored).pending


def test_npcs_declare_a_batch_a_tap_reading_the_round_once_and_the_unseen_stay_so(group):
    assert second_round(group, orcs(group)) == TWO_TO_GO
    with CaptureQueriesContext(connection) as queries:
        current = play(group.gm, "declare_rest").round_id
    assert sum('FROM "rolls_round"' in each["sql"] for each in queries) == 1
    seen = [count(Kind.INITIATIVE, round=current, audience=each) for each in ("everyone", "gm")]
    assert seen == [MANY // 2] * 2


@pytest.mark.parametrize("move", ["roll_rest", "declare_rest"])
def test_the_button_gets_a_new_key_for_the_next_batch(group, new_hub, committed, move):
    crowd = orcs(group, MOST_AT_ONCE * 3)
    about = [call(group, "Spot", *crowd)] if move == "roll_rest" else []
    if not about:
        second_round(group, [*crowd, group.guard])
    page = BoardPage(group.gm)
    for _ in range(2):
        heard = len(page.events)
        with committed():
            play(group.gm, move, *about)
        assert any(group.gm.url(move, *about) in each.data for each in page.events[heard:])


def test_one_answer_in_a_crowd_keeps_the_gms_count_true(group, new_hub, committed):
    crowd = orcs(group)
    asked, page = call(group, "Spot", *crowd), BoardPage(group.gm)
    with committed():
        play(group.gm, "answer", asked, crowd[-1])
    assert f"{MANY - 1} have yet to roll" in "".join(page.parts.values())


def test_a_crowds_conditions_end_with_the_round_in_one_line_that_players_do_not_see(group):
    crowd = orcs(group, conditions=["slowed", "surprised"])
    Character.objects.filter(pk=group.mira.pk).update(conditions=["surprised"])
    start_fight(group)
    next_round(group)
    assert [fresh(each).conditions for each in (crowd[-1], group.mira)] == [["slowed"], []]
    assert (count(Kind.CONDITION), newest(kind=Kind.CONDITION).what) == (2, "are no longer surprised")
    assert f"Orc 000, Orc 001 and {MANY - 2} others" in log(group.gm)
    assert "Orc" not in log(group.ana)
