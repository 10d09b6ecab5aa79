from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Character
from campaigns.models.absences import MOST_KEPT
from rolls.challenges.state import challenge_state
from rolls.log.entries import open_session_id
from rolls.models import Entry, Place, PlaySession
from rolls.play.visit import Visit
from rolls.sessions.services import end_session
from tests.moves import (
    board,
    call,
    challenge,
    fresh,
    log,
    newest,
    play,
    refused,
    roll,
    start_fight,
    tap,
    text,
)
from tests.open_pages import BoardPage
from tests.pages import soup

pytestmark = pytest.mark.django_db


def leaves(group):
    play(group.ben, "away", group.tam)


def returns(group):
    play(group.gm, "away", group.tam, here="on")


def asked(made):
    return sorted(made.parts.values_list("character__name", flat=True))


def verdicts():
    return [each.text for each in Entry.objects.filter(kind="contest", voided=False)]


@pytest.fixture(params=["group", "d20_group"])
def any_group(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def later(monkeypatch):
    def wait(hours):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(hours=hours))

    return wait


def test_the_whole_party_leaves_out_whoever_is_away_until_they_are_back(group):
    assert "Away tonight" in text(group.ben.get("pad", group.tam))
    leaves(group)
    leaves(group)
    assert asked(call(group, "Spot")) == ["Mira"]
    assert "Away tonight" in text(group.gm.get("table"))
    assert "Tam" not in text(group.gm.get("odds", subject=group.skills["Spot"].pk))
    start_fight(group)
    assert [each.character for each in Place.objects.all()] == [group.mira]
    returns(group)
    assert asked(call(group, "Spot")) == ["Mira", "Tam"]


def test_only_the_gm_or_the_player_marks_and_only_one_of_the_party(group):
    assert tap(group.ana, "away", group.tam).status_code == 403
    assert "not in the party" in refused(group.gm, "away", group.guard)


def test_one_who_is_picked_by_name_may_roll_and_is_not_waited_for(group):
    leaves(group)
    alone, both = call(group, "Spot", group.tam), call(group, "Climb", group.mira, group.tam)
    assert "Roll Spot" in board(group.ben) and "Roll Climb" in board(group.ben)
    play(group.ben, "answer", alone, group.tam)
    play(group.ana, "answer", both, group.mira)
    returns(group)
    assert not (fresh(alone).pending or fresh(both).pending)
    refused(group.ben, "answer", both, group.tam)


def test_a_pending_call_waits_again_for_one_who_comes_back(group):
    made = call(group, "Spot")
    leaves(group)
    returns(group)
    play(group.ana, "answer", made, group.mira)
    assert fresh(made).pending
    leaves(group)
    assert not fresh(made).pending


def test_a_private_roll_of_another_changes_nothing_for_one_who_is_away(group):
    made = call(group, "Spot", audience="private")
    leaves(group)
    before = board(group.ben)
    play(group.ana, "answer", made, group.mira)
    assert (board(group.ben), fresh(made).pending) == (before, False)


def test_a_group_check_excuses_them_for_good(group, dice):
    made = call(group, "Spot", mode="group", target=11)
    dice(7, 7)
    play(group.ana, "answer", made, group.mira)
    hers = newest(kind="check")
    leaves(group)
    assert verdicts() == ["1 of 1 made it.\nExcused: Tam."]
    returns(group)
    play(group.gm, "away", group.mira)
    play(group.gm, "correct", hers, target=12)
    assert verdicts() == ["1 of 1 made it.\nExcused: Tam."]


def test_a_contest_is_revealed_without_them(group):
    made = call(group, "Spot", group.mira, group.tam, group.guard, mode="contest")
    play(group.ana, "answer", made, group.mira)
    assert "waiting for Tam" in refused(group.gm, "reveal_call", made)
    leaves(group)
    play(group.gm, "reveal_call", made)
    assert "Tam" not in verdicts()[0]


def test_combined_strength_does_without_them(group):
    made = call(group, mode="strength", target=10)
    leaves(group)
    assert "Tam" not in play(group.ana, "roll_strength", made, group.mira).who


def test_combined_strength_counts_one_who_is_picked_by_name_but_not_when_repeated(group):
    leaves(group)
    made = call(group, None, group.mira, group.tam, mode="strength", target=10)
    assert "Tam" in play(group.ana, "roll_strength", made, group.mira).who
    play(group.gm, "repeat_call", made)
    assert asked(group.campaign.calls.get(pending=True)) == ["Mira"]


@pytest.mark.parametrize("mode", ["contest", "sneak"])
def test_an_opposed_call_has_no_outcome_without_one_of_its_sides(group, mode):
    if mode == "contest":
        made = call(group, "Spot", group.tam, group.guard, mode=mode)
    else:
        watch = {"observers": [group.guard.pk], "observer_skill": group.skills["Spot"].pk}
        made = call(group, "Spot", group.tam, mode=mode, **watch)
    leaves(group)
    why = "go on without Tam"
    assert why in board(group.gm) and why in refused(group.gm, "reveal_call", made)
    play(group.gm, "roll_rest", made)
    play(group.gm, "reveal_call", made)
    assert "Tam" in verdicts()[0]


def test_a_sneak_is_revealed_without_one_of_several_sneakers(group):
    made = call(
        group, "Spot", mode="sneak", observers=[group.guard.pk], observer_skill=group.skills["Spot"].pk
    )
    leaves(group)
    play(group.ana, "answer", made, group.mira)
    play(group.gm, "reveal_call", made)
    assert "Mira" in verdicts()[0] and "Tam" not in verdicts()[0]


def test_an_obstacle_that_stands_again_is_open_to_one_who_was_away(group, dice):
    wall = call(group, "Spot", mode="obstacle", target=5)
    leaves(group)
    dice(7, 7)
    play(group.ana, "answer", wall, group.mira)
    assert not fresh(wall).pending
    play(group.gm, "void", newest(kind="check"))
    returns(group)
    assert (fresh(wall).pending, asked(wall)) == (True, ["Mira", "Tam"])


def test_only_the_latest_absences_are_kept(group):
    for _ in range(MOST_KEPT + 1):
        leaves(group)
        returns(group)
    assert len(fresh(group.tam).absences) == MOST_KEPT


def test_a_split_task_passes_to_someone_who_is_here(group):
    made = call(group, "Spot", mode="split")
    first = made.parts.get(role="actor").character
    play(group.gm, "away", first)
    assert made.parts.get(role="actor").character != first


def test_a_challenges_turns_go_on_without_them_and_stay_as_they_were(group, later):
    chase = challenge(group, "Spot", order="turns", goal=9)

    def standing():
        found = challenge_state(chase.pk).standing
        return found.turn, set(found.acted)

    play(group.ana, "pass_turn", chase, group.mira)
    leaves(group)
    assert standing() == (2, set())
    play(group.ana, "pass_turn", chase, group.mira)
    assert "Tam is away" in refused(group.ben, "pass_turn", chase, group.tam)
    later(24)
    assert standing() == (3, set())
    play(group.ben, "pass_turn", chase, group.tam)
    assert standing() == (3, {group.tam.pk})


def test_a_newcomer_joins_the_present_turn_and_opens_no_earlier_one(group):
    chase = challenge(group, "Spot", order="turns", goal=9)
    play(group.ana, "pass_turn", chase, group.mira)
    play(group.ben, "pass_turn", chase, group.tam)
    group.add_character("Wren", [0] * len(group.attributes), {}, player=group.ben.member)
    assert "To act: Mira, Tam and Wren." in board(group.ana)


def test_a_fight_waits_for_neither_their_initiative_nor_their_turn(any_group):
    group = any_group

    def fight():
        return Visit(group.gm.member).fight

    start_fight(group)
    play(group.ana, "declare", group.mira, actions=1)
    leaves(group)
    assert not fight().is_gathering
    returns(group)
    assert fight().is_gathering
    play(group.ben, "declare", group.tam, actions=1)
    first = fight().marked.who
    play(group.gm, "away", Character(pk=first))
    assert fight().order.actions[first][0].cause == "away"
    assert fight().marked.who != first
    play(group.gm, "away", Character(pk=first), here="on")
    assert fight().marked.who == first


def test_a_mark_made_before_play_lasts_the_evening_and_ends_with_it(group, later):
    leaves(group)
    later(17)
    roll(group, group.ana, group.mira, "Spot")
    later(5)
    assert fresh(group.tam).is_away
    end_session(by=group.gm.member, session=PlaySession.objects.get(), name="")
    assert fresh(group.tam).is_in_party


def test_a_mark_does_not_outlive_a_session_that_nobody_ended(group, later):
    roll(group, group.ana, group.mira, "Spot")
    leaves(group)
    later(12.1)
    assert (open_session_id(group.campaign.pk), fresh(group.tam).is_away) == (None, False)


def test_open_pages_know_when_a_mark_lapses_and_follow_the_sessions_end(group, committed):
    leaves(group)
    people = (group.gm, group.ana, group.ben)

    def due():
        pages = (soup(person.get("table")) for person in people)
        return [{each["datetime"] for each in page.select("time[data-due]")} for page in pages]

    challenge(group, "Spot", order="turns")
    roll(group, group.ana, group.mira, "Spot")
    assert due() == [{fresh(group.tam).back_at.isoformat()}] * 3
    pages = {person: BoardPage(person) for person in people}
    with committed():
        end_session(by=group.gm.member, session=PlaySession.objects.get(), name="")
    assert due() == [set()] * 3
    assert all(page.parts == BoardPage(person).parts for person, page in pages.items())


@pytest.fixture
def spare(group):
    tap(group.gm, "duplicate_character", group.tam)
    return Character.objects.get(name="Tam 2")


def test_a_character_that_nobody_picked_is_away_until_it_rolls_in_the_open(group, spare):
    assert asked(call(group, "Spot")) == ["Mira", "Tam"]
    assert "Away: not picked" in text(group.gm.get("table"))
    roll(group, group.gm, spare, "Spot", audience="gm")
    assert fresh(spare).is_in_reserve
    roll(group, group.gm, spare, "Spot", audience="everyone")
    tap(group.gm, "duplicate_character", group.mira)
    assert fresh(spare).is_in_party


def test_a_call_that_an_upgrade_left_waiting_only_for_it_can_be_finished(group, spare):
    made = call(group, "Spot", group.mira, group.tam, mode="group", target=11)
    play(group.ana, "answer", made, group.mira)
    made.parts.filter(character=group.tam).update(character=spare)
    assert "Tam 2 Away" in board(group.gm)
    play(group.gm, "excuse", made, spare)
    assert (fresh(made).pending, len(verdicts())) == (False, 1)


def test_revealing_its_roll_takes_it_in_too(group, spare):
    play(group.gm, "reveal", roll(group, group.gm, spare, "Spot", audience="gm"))
    assert fresh(spare).is_in_party


def test_picking_it_or_the_gms_word_takes_it_in(group, spare):
    tap(group.ana, "claim_character", spare)
    assert fresh(spare).is_in_party
    tap(group.ana, "give_back_character", spare)
    assert fresh(spare).is_in_reserve
    play(group.gm, "away", spare, here="on")
    tap(group.gm, "duplicate_character", group.mira)
    assert fresh(spare).is_in_party


def test_nobody_is_in_reserve_while_nobody_has_a_player(group, spare):
    for person in (group.ana, group.ben):
        tap(group.gm, "remove_member", person.member)
    assert asked(call(group, "Spot")) == ["Mira", "Tam", "Tam 2"]


def farewells():
    standing = Entry.objects.filter(outcome__in=Character.FAREWELLS, voided=False, audience="everyone")
    return [f"{each.who} {each.what}" for each in standing]


def test_a_retirement_is_news_until_it_is_taken_back(group, later):
    roll(group, group.ana, group.mira, "Spot")
    for character in (group.guard, group.tam, group.tam):
        tap(group.gm, "retire_character", character)
    assert farewells() == ["Tam retires"]
    assert "Tam retires" in log(group.ana)
    assert "Tam retires" in text(group.ana.get("recap", PlaySession.objects.get()))
    Campaign.objects.update(screen_token="television")
    assert "Tam retires" in text(Client().get(reverse("screen", args=["television"])))
    tap(group.gm, "restore_character", group.tam)
    assert farewells() == []
    tap(group.ben, "retire_character", group.tam)
    later(7 * 24)
    tap(group.ben, "restore_character", group.tam)
    assert (farewells(), newest().what) == (["Tam retires"], "is back in the party")


def test_a_death_is_news_until_it_is_taken_back(any_group):
    group = any_group
    for character in (group.guard, group.tam):
        play(group.gm, "mark_down", character, dead="on")
    assert farewells() == ["Tam is dead"]
    play(group.gm, "take_back_health", newest(outcome="dead"))
    assert farewells() == []
    play(group.gm, "put_back_health", newest(outcome="dead"))
    assert farewells() == ["Tam is dead"]
