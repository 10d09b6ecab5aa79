"""Run again, sent as it opens, makes the challenge that was played."""

from django.forms import model_to_dict

from benchmarks.forms import filled_in
from rolls.models import Challenge
from tests.moves import challenge, play


def sent_unchanged(group, name, chase):
    play(group.gm, name, chase, **filled_in(group.gm.get(name, chase).text))
    return Challenge.objects.first()


def targets(chase):
    return {each.skill.name: (each.target, each.options) for each in chase.approaches.all()}


def test_it_keeps_every_setting(group):
    texts = {name: f"Its {name}" for name in ("description", "stakes", "notes", "win_text", "lose_text")}
    ticks = dict.fromkeys(("no_repeat", "setbacks", "hidden_target"), "on")
    first = challenge(
        group,
        "Climb",
        "Spot",
        mode="levels",
        goal=7,
        flat=2,
        who=[group.mira.pk, group.guard.pk],
        **texts,
        **ticks,
    )
    again = sent_unchanged(group, "run_again", first)
    assert again != first
    assert model_to_dict(again, exclude=["id", "created"]) == model_to_dict(first, exclude=["id", "created"])


def test_it_keeps_the_skills_that_were_allowed_at_their_difficulties(group):
    first = challenge(group, "Climb")
    for name, difficulty in (("Spot", 9), ("Sneak", 21), ("Brawling", 11)):
        play(group.ana, "propose_skill", first, group.mira, subject=group.skills[name].pk)
        play(group.gm, "allow_skill", first, group.skills[name], difficulty=difficulty)
    wanted = {
        "Climb": (11, {}),
        "Spot": (9, {}),
        "Sneak": (21, {"auto_success": False}),
        "Brawling": (11, {}),
    }
    again = sent_unchanged(group, "run_again", first)
    assert targets(again) == wanted
    assert targets(sent_unchanged(group, "run_again", again)) == wanted


def test_a_typed_target_stays_apart_from_the_named_difficulty_of_that_number(group):
    first = challenge(group, "Climb", "Spot", difficulty=21, **{f"target_{group.skills['Spot'].pk}": 21})
    wanted = {"Climb": (21, {"auto_success": False}), "Spot": (21, {})}
    assert targets(sent_unchanged(group, "edit_challenge", first)) == wanted
    assert targets(sent_unchanged(group, "run_again", first)) == wanted


def test_closing_it_asks_by_its_name(group):
    assert "Close “The chase” for good" in group.gm.get("award", challenge(group, "Climb")).text
