"""The form shows the whole party's chance, and says how it assumes that they play."""

from rolls.challenges import chances
from tests.moves import text


def preview(group, **more):
    skills = [group.skills[name].pk for name in ("Spot", "Climb")]
    terms = {"skills": skills, "difficulty": 11, "goal": 2, "max_failures": 1} | more
    return text(group.gm.get("new_challenge", preview="odds", **terms))


def test_in_turns_each_makes_their_best_attempt(group):
    shown = preview(group)
    # 43/64 for Mira, and then 61/64 for Tam.
    assert "The party wins 64% of the time" in shown
    assert "they act in this order" in shown and "Mira Climb 67% Tam Spot 95%" in shown


def test_without_turns_the_best_makes_them_all(group):
    shown = preview(group, order="any")
    assert "The party wins 91% of the time" in shown and "Mira" not in shown


def test_one_who_has_no_chance_passes(group):
    assert "Tam passes" in preview(group, skills=group.skills["Climb"].pk)


def test_the_unskilled_penalty_counts(d20_group):
    terms = {"skills": d20_group.skills["Climb"].pk, "difficulty": 10, "who": d20_group.tam.pk}
    assert "Tam Climb 20%" in preview(d20_group, **terms)
    assert "Tam Climb 45%" in preview(d20_group, **terms, unskilled_penalty=0)


def test_a_crowd_is_not_worked_out(group, monkeypatch):
    monkeypatch.setattr(chances, "MAX_OPTIONS", 3)
    monkeypatch.setattr(chances, "prepare", None)
    assert "too long to work out" in preview(group)
