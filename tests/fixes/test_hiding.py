"""A roll that was made in the open by a slip, and secret calls that are revealed."""

import json
from types import SimpleNamespace

import pytest
from django.test import Client

from campaigns.models import Weapon
from tests.fights.brawl import order
from tests.moves import board, call, challenge, fresh, log, missed, modifiers, play, refused, roll, tap, text
from tests.open_pages import Page
from tests.pages import soup


def test_a_hidden_roll_leaves_every_page_with_its_damage_and_its_fixes(group, dice, before):
    sabre = Weapon.objects.create(character=group.mira, skill=group.skills["Sword"], name="Sabre")
    dice(5, 6, 4)
    hit = roll(group, group.gm, group.mira, "Sword", target=9, reason="Ambush")
    damage = play(group.gm, "damage", group.mira, sabre, hit)
    fix = play(group.gm, "correct", hit, target=10)
    play(group.gm, "hide", hit)
    for person in (group.ana, group.ben):
        pages = [person.get("table"), person.get("history"), person.get("statistics")]
        pages += [person.get("recap", hit.session), person.get("history_csv")]
        pages += [person.get("session_markdown", hit.session), person.get("stream", after=before.pk)]
        shown = b"".join(page.getvalue() for page in pages).decode()
        assert [word for word in ("Ambush", "Sabre", "corrected") if word in shown] == []
        assert set(missed(person, before)) == {("gone", each.pk) for each in (hit, damage, fix)}
        assert person.get("entry", hit).status_code == 404
    assert "Ambush GM only" in log(group.gm)


def test_a_page_loaded_afterwards_has_missed_nothing(group, before):
    word = play(group.gm, "hide", roll(group, group.gm, group.mira, "Climb"))
    assert group.ben.get("log")["Stream-Cursor"] == word.pk
    assert f'data-after="{word.pk}"' in group.ben.get("table").text
    assert missed(group.ben, word) == []


@pytest.mark.parametrize(("audience", "own_card"), [("private", "Success"), ("gm", "Only the GM sees")])
def test_the_roller_keeps_what_the_new_audience_allows(group, dice, before, audience, own_card):
    dice(5, 6, 3)
    entry = roll(group, group.ana, group.mira, "Climb", target=9, hero="on")
    for _ in range(2):
        play(group.gm, "hide", entry, audience=audience)
    assert own_card in log(group.ana)
    assert [name for name, _ in missed(group.ana, entry)] == ["redraw"]
    assert missed(group.ben, before) == [("gone", entry.pk)]
    assert fresh(group.mira).hero_points == 1
    play(group.gm, "reveal", entry)
    assert "Success" in log(group.ben)


def test_those_who_never_saw_it_are_sent_nothing(group, before):
    play(group.gm, "hide", roll(group, group.ana, group.mira, "Climb", audience="private"))
    assert missed(group.ben, before) == []


def test_only_the_gm_hides(group):
    assert tap(group.ana, "hide", roll(group, group.ana, group.mira, "Climb")).status_code == 403


def test_what_it_did_to_a_challenge_stands(group, dice):
    chase = challenge(group, "Climb", goal=3)
    dice(2, 3, 6, 6)
    failed = play(group.ana, "attempt", chase, group.mira, group.skills["Climb"])
    play(group.gm, "hide", play(group.gm, "attempt", chase, group.mira, group.skills["Climb"]))
    assert "1 of 3 successes" in board(group.ben)
    assert "Too late" in refused(group.ana, "late_hero", failed)


def test_what_it_did_to_a_fight_stands(group, dice):
    play(group.gm, "start_fight")
    dice(9, 4, 7, 5, 6, 5, 6)
    initiative = play(group.ana, "declare", group.mira, actions=2)
    ambusher = play(group.gm, "declare", group.guard)
    action = roll(group, group.gm, group.mira, "Sword")
    for entry in (initiative, ambusher, action):
        play(group.gm, "hide", entry)
    assert order(group.ana) == ["9 Mira ✓", "*4 Mira", "– Tam"]
    assert modifiers(roll(group, group.ana, group.mira, "Sword"))["2 actions this round"] == -2
    assert "no action left" in refused(group.ana, "roll", group.mira, group.skills["Sword"])


def test_a_whole_secret_call_is_revealed_at_once(group):
    secret = call(group, "Spot", target=11, audience="secret")
    assert "Reveal all 2 of this call" in text(group.gm.get("entry", group.campaign.entries.first()))
    assert log(group.ana) == ""
    assert tap(group.ana, "reveal_rolls", secret).status_code == 403
    play(group.gm, "reveal_rolls", secret)
    assert log(group.ana).count("vs 11") == 2
    assert "already" in refused(group.gm, "reveal_rolls", secret)


def test_showing_it_again_brings_back_its_damage_and_keeps_its_target_hidden(group, dice):
    sabre = Weapon.objects.create(character=group.mira, skill=group.skills["Sword"], name="Sabre")
    asked = call(group, "Sword", group.mira, target=-77, hidden_target="on")
    dice(5, 6, 4)
    hit = play(group.gm, "answer", asked, group.mira)
    play(group.gm, "damage", group.mira, sabre, hit)
    play(group.gm, "hide", hit)
    assert "Show it again" in text(group.gm.get("entry", hit))
    play(group.gm, "reveal", hit)
    assert ("Sabre damage" in log(group.ben), "77" in log(group.ben)) == (True, False)
    play(group.gm, "reveal", hit)
    assert "77" in log(group.ben)


def test_dice_that_were_seen_before_they_were_hidden_still_count_in_the_odds(group, dice):
    door = call(group, "Climb", mode="obstacle", target=14)
    dice(2, 3)
    play(group.gm, "hide", play(group.ana, "answer", door, group.mira))
    assert "Try again 0%" in board(group.ana)


def test_a_hidden_result_leaves_its_contests_outcome(group, dice):
    contest = call(group, "Spot", mode="contest")
    dice(7, 7, 2, 2)
    winning = play(group.ana, "answer", contest, group.mira)
    play(group.ben, "answer", contest, group.tam)
    outcome = play(group.gm, "reveal_call", contest)
    play(group.gm, "hide", winning)
    play(group.gm, "correct", winning, flat=1)
    assert "Spot: Mira wins Mira: hidden Tam: 12" in log(group.ben)
    assert "redraw" in dict(missed(group.ben, outcome))
    assert not fresh(outcome).voided
    play(group.gm, "reveal", winning)
    assert (fresh(outcome).text, outcome.voided) == ("Mira: 17\nTam: 12", False)
    assert log(group.ben).count("Mira wins") == 1


def test_the_words_of_a_hidden_initiative_leave_the_order(group):
    play(group.gm, "start_fight")
    play(group.gm, "hide", play(group.ana, "declare", group.mira, declared="Stab Tam"))
    assert ["Stab Tam" in order(each)[0] for each in (group.gm, group.ben)] == [True, False]


def test_voiding_a_hidden_roll_redraws_the_boards_on_which_it_counted(group, new_hub, committed):
    play(group.gm, "start_fight")
    initiative = play(group.ana, "declare", group.mira)
    ben = Page(group.ben, after=play(group.gm, "hide", initiative).pk)
    with committed():
        play(group.gm, "void", initiative)
    assert ben.names == ["ready", "nudge"]


def test_history_pages_on_from_a_roll_that_has_been_hidden(group, before):
    entry = roll(group, group.ana, group.mira, "Climb")
    play(group.gm, "hide", entry)
    assert "Dusk" in text(group.ben.get("history", before=entry.pk))


@pytest.mark.parametrize("audience", ["everyone", "gm"])
def test_a_voided_roll_that_is_shown_announces_no_result(group, dice, audience):
    dice(7, 7)
    entry = roll(group, group.gm, group.mira, "Climb", target=9, audience=audience)
    play(group.gm, "hide", entry)
    play(group.gm, "void", entry)
    assert play(group.gm, "reveal", entry).text == "It is void, and counts for nothing."


@pytest.mark.parametrize(("audience", "is_offered"), [("gm", False), ("private", True), ("everyone", True)])
def test_a_roll_that_was_made_blind_takes_no_hero_point_once_it_is_shown(group, dice, audience, is_offered):
    dice(2, 3)
    entry = roll(group, group.ana, group.mira, "Climb", target=30, audience=audience)
    play(group.gm, "hide", entry)
    play(group.gm, "reveal", entry)
    play(group.gm, "correct", entry, target=29)
    assert ("Add a hero point" in board(group.ana)) == is_offered
    if is_offered:
        dice(9)
    assert tap(group.ana, "late_hero", entry).status_code == (204 if is_offered else 409)


def test_the_table_screen_is_nudged_when_a_fix_to_a_hidden_roll_changes_it(group, dice, committed):
    group.campaign.screen_token = "tv"
    group.campaign.save()
    dice(6, 6)
    attempt = play(group.ana, "attempt", challenge(group, "Climb", goal=3), group.mira, group.skills["Climb"])
    word = play(group.gm, "hide", attempt)
    screen = Page(SimpleNamespace(client=Client(), url=lambda name: f"/screen/tv/{name}/"), after=word.pk)
    for target, heard in [(12, ["ready"]), (30, ["ready", "nudge"])]:
        with committed():
            play(group.gm, "correct", attempt, target=target)
        assert screen.names == heard


@pytest.mark.parametrize("secrecy", [{"audience": "private"}, {"hidden_target": "on"}])
def test_a_second_show_it_again_reveals_no_more_than_the_first(group, secrecy):
    asked = call(group, "Spot", group.mira, target=11, **secrecy)
    spot = play(group.ana, "answer", asked, group.mira)
    play(group.gm, "hide", spot, audience="gm")
    button = soup(group.gm.get("entry", spot)).select_one(f"[hx-post='{group.gm.url('reveal', spot)}']")
    for _ in range(2):
        play(group.gm, "reveal", spot, **json.loads(button.get("hx-vals", "{}")))
    assert (fresh(spot).hidden_from, spot.is_open) == ("", False)


def test_a_private_roll_is_not_offered_the_audience_that_it_has(group):
    private = roll(group, group.ana, group.mira, "Spot", audience="private")
    assert "Ana and the GM" not in text(group.gm.get("hide", private))
