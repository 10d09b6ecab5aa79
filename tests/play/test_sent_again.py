"""Forms that are sent a second time, or long after they were opened."""

import json

import pytest

from campaigns.models import Campaign, new_id
from rolls.models import Call, Entry
from tests.moves import challenge, fresh, play, roll, tap, text, version_in


def moves(group):
    return {
        "note": (group.ana, ["note"], {"text": "Frist"}, {"text": "First"}),
        "roll": (group.ana, ["roll", group.mira, group.skills["Climb"]], {"target": 9}, {"target": 12}),
        "dice": (group.ana, ["free_roll"], {"formula": "d6"}, {"formula": "d8"}),
        "call": (group.gm, ["new_call", "check"], {"subject": group.skills["Spot"].pk}, {"reason": "Why"}),
        "tactics": (group.gm, ["tactics"], {"number": 1}, {"number": 2}),
    }


@pytest.mark.parametrize("move", ["note", "roll", "dice", "call", "tactics"])
def test_a_form_that_is_changed_after_a_lost_reply_says_that_the_first_went_through(group, move):
    def made():
        return Entry.objects.count() + Call.objects.count()

    person, url, first, change = moves(group)[move]
    key = new_id()
    assert [tap(person, *url, key=key, **first).status_code for _ in range(2)] == [204, 204]
    changed = tap(person, *url, key=key, **first | change)
    assert (changed.status_code, made()) == (409, 1)
    assert "Your first try went through" in changed.text
    play(person, *url, key=json.loads(changed["HX-Trigger"])["rekey"]["key"], **first | change)
    assert made() == 2


def test_another_skill_tapped_after_a_lost_reply_is_not_dropped_in_silence(group):
    chase, key = challenge(group, "Climb", "Spot", goal=9), new_id()
    play(group.ana, "attempt", chase, group.mira, group.skills["Climb"], key=key)
    assert "went through" in tap(group.ana, "attempt", chase, group.mira, group.skills["Spot"], key=key).text


def test_an_old_challenge_form_undoes_nothing_without_asking(group):
    chase = challenge(group, "Climb")
    form = {"name": "The chase", "difficulty": 11, "skills": group.skills["Climb"].pk}
    opened = version_in(group.gm.get("edit_challenge", chase))
    play(group.gm, "edit_challenge", chase, version=opened, goal=7, **form)
    stale = tap(group.gm, "edit_challenge", chase, version=opened, goal=3, **form)
    assert ("changed since you opened it" in text(stale), fresh(chase).goal) == (True, 7)
    play(group.gm, "edit_challenge", chase, version=version_in(stale), goal=3, **form)
    assert fresh(chase).goal == 3


def test_an_old_correction_asks_but_a_retry_does_not(group):
    entry, key = roll(group, group.ana, group.mira, "Climb", target=9), new_id()
    opened = version_in(group.gm.get("correct", entry))
    for _ in range(2):
        play(group.gm, "correct", entry, key=key, version=opened, target=12)
    assert tap(group.gm, "correct", entry, version=opened, target=9, flat=1).status_code == 422
    assert Entry.objects.filter(kind="fix").count() == 1


def test_real_dice_that_are_changed_after_a_lost_reply_are_not_dropped_in_silence(group):
    Campaign.objects.update(real_dice=True)
    url, form = ("roll", group.mira, group.skills["Climb"]), {"key": new_id(), "hand": "on", "face-2": 2}
    play(group.ana, *url, **form, **{"face-1": 1})
    assert "went through" in tap(group.ana, *url, **form, **{"face-1": 7}).text


def test_an_old_tactics_form_asks_before_it_replaces_a_newer_modifier(group):
    opened = version_in(group.gm.get("tactics"))
    play(group.gm, "tactics", number=3)
    assert tap(group.gm, "tactics", number=1, version=opened).status_code == 422
