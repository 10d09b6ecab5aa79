"""What a request may claim, and what the server works out for itself."""

from dataclasses import fields

import pytest
from django.test import Client

from campaigns.models import Member
from rolls.rules import RULESETS
from tests.campaigns.pages import shared_path
from tests.group import Group
from tests.moves import call, challenge, play, refused
from tests.secrets.probing import undone

FACTS = {
    **dict.fromkeys(["level", "total", "bonus", "result", "threshold", "actions", "tries", "helpers"], 20),
    **{"face-1": 8, "face-2": 8, "faces": 8, "dice": 8, "outcome": "critical", "who": "Gwen"},
    **{"unskilled_penalty": 0, "ignored": "exhausted", "allow_planning": "on", "hidden_target": "on"},
}
TERMS = {
    **dict.fromkeys(["target", "flat", "advantage", "situational"], 5),
    **{"difficulty": 3, "disadvantage": 0, "planning": "on", "circumstances": "flanking", "save": "save"},
    **{"auto_success": "False", "audience": "private", "reason": "Mine", "not_an_action": "on"},
    **{"noticing": "lit", "contrast": "high", "light": "night", "opposes_perception": "on"},
    **{"forbid_unskilled": "on", "all_fields": "on", "target_helps": "on", "target_hinders": "on"},
}


def rolled(group, queue, move, claims):
    with undone():
        queue(3)
        entry = play(group.ana, *move, **claims)
        return entry.record, entry.audience, entry.hidden_target, entry.who, entry.text


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_player_cannot_forge_a_total_the_dice_or_the_gms_terms(db, dice, ruleset):
    assert {field.name for field in fields(RULESETS[ruleset].options_type)} <= {*FACTS, *TERMS}
    group = Group(ruleset)
    # One die in either ruleset.
    group.mira.conditions = ["exhausted"] * (ruleset == "2d8")
    group.mira.save()
    spot = group.skills["Spot"]
    chase = challenge(group, "Spot", difficulty="", target=17)
    play(group.ben, "cast", group.tam, group.add_spell(group.tam, "Fire"), victims=group.mira.pk)
    save = group.campaign.calls.get()
    for move, claims in [
        (("roll", group.mira, spot), FACTS),
        (("answer", call(group, "Spot", target=17, flat=-2, light="shadows"), group.mira), FACTS | TERMS),
        (("answer", save, group.mira), FACTS | TERMS),
        (("attempt", chase, group.mira, spot), FACTS | TERMS),
    ]:
        assert rolled(group, dice, move, claims) == rolled(group, dice, move, {})
        assert "real dice" in refused(group.ana, *move, hand="on", **FACTS)


def test_a_link_to_a_seat_reaches_no_other_seat_of_the_same_person(world, elsewhere):
    """Ana plays under two GMs, and the second of them opens a link to her seat at their own table."""
    there = Member.objects.create(campaign=elsewhere.campaign, user=world.ana.user, name="Ana B")
    thief = Client()
    assert thief.post(shared_path(elsewhere.gm.post("seat_link", there))).status_code == 302
    assert thief.get(elsewhere.gm.url("table")).status_code == 200
    assert thief.get(world.ana.url("table")).status_code == 404
    assert thief.session["_auth_user_id"] != str(world.ana.user.pk)
    assert [each.campaign.pk in thief.get("/account/").text for each in (world, elsewhere)] == [False, True]
    assert world.ana.get("table").status_code == 200
