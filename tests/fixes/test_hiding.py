"""A roll that was made in the open by a slip, and secret calls that are revealed."""

import pytest

from campaigns.models import Weapon
from tests.moves import board, call, challenge, fresh, log, missed, modifiers, play, refused, roll, tap, text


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
    play(group.gm, "advance_round")
    dice(9, 4, 7, 5, 6, 5, 6)
    initiative = play(group.ana, "declare", group.mira, actions=2)
    ambusher = play(group.gm, "declare", group.guard)
    action = roll(group, group.gm, group.mira, "Sword")
    for entry in (initiative, ambusher, action):
        play(group.gm, "hide", entry)
    assert board(group.ana) == "Round 1 9Mira done 4Mira"
    assert modifiers(roll(group, group.ana, group.mira, "Sword"))["2 actions this round"] == -2
    assert "no action left" in refused(group.ana, "roll", group.mira, group.skills["Sword"])


def test_a_whole_secret_call_is_revealed_at_once(group):
    secret = call(group, "Spot", target=11, audience="secret")
    assert "Reveal all 2 of this call" in text(group.gm.get("entry", group.campaign.entries.first()))
    assert log(group.ana) == ""
    assert tap(group.ana, "reveal_rolls", secret).status_code == 403
    play(group.gm, "reveal_rolls", secret)
    assert log(group.ana).count("vs General 11") == 2
    assert "already" in refused(group.gm, "reveal_rolls", secret)
