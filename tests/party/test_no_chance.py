"""Nobody meets a chance of 0% without the reason, and a way to mend it."""

import pytest

from campaigns.models import Campaign, Character
from tests.moves import board, call, challenge, play, text
from tests.pages import soup, words

WHY = "Untrained: one die, not two. The target is out of reach."
BLANK = "Your sheet is blank, so most checks will fail."


def blank(character, **fields):
    Character.objects.filter(pk=character.pk).update(scores={}, levels={}, **fields)


def test_a_blank_sheet_is_pointed_out_before_any_check(group):
    assert BLANK not in text(group.ana.get("table"))
    blank(group.mira)
    link = soup(group.ana.get("table")).select_one("#skills a")
    assert BLANK in words(link) and link["href"] == group.ana.url("sheet", group.mira)
    Campaign.objects.update(sheets_locked=True)
    assert f"{BLANK} Ask the GM" in text(group.ana.get("table"))


def test_a_blank_sheet_is_left_alone_where_being_untrained_costs_nothing(d20_group):
    blank(d20_group.mira)
    Campaign.objects.update(house_rules={"unskilled": 0})
    assert BLANK not in text(d20_group.ana.get("table"))


@pytest.mark.parametrize(
    ("settings", "fields", "remedy"),
    [
        ({"guide_levels": 20}, {}, "Train it on your sheet"),
        ({"guide_levels": 10}, {"hero_points": 0}, "Ask the GM for another way."),
        ({"sheets_locked": True}, {"hero_points": 0}, "Ask the GM for another way."),
        ({"sheets_locked": True}, {"levels_unspent": 1}, "Spend a level"),
    ],
)
def test_a_call_says_why_and_offers_what_the_player_may_do(group, settings, fields, remedy):
    Campaign.objects.update(**settings)
    Character.objects.filter(pk=group.mira.pk).update(**fields)
    call(group, "Brawling", group.mira, target=11)
    assert board(group.ana).endswith(f"{WHY} {remedy}")


def test_a_choice_of_skills_explains_the_one_without_a_chance(group):
    call(group, "Spot", group.mira, target=11, or_skill_1=group.skills["Brawling"].pk)
    assert f"Brawling. {WHY}" in board(group.ana)


def test_a_challenge_and_the_roll_form_give_the_chance_with_a_hero_point(group):
    # One d8 and a d10, less 1, reach 11 in 28 ways of 80.
    said = f"{WHY} A hero point gives 35%. Train it on your sheet"
    challenge(group, "Climb", "Brawling")
    assert f"Brawling. {said}" in board(group.ana)
    form = group.ana.get("roll", group.mira, group.skills["Brawling"], preview="odds", target=11)
    assert said in text(form)


def test_a_trained_skill_is_not_blamed_on_training(group):
    call(group, "Spot", group.mira, difficulty=21)
    assert "The target is out of reach." in board(group.ana)
    assert "Train" not in board(group.ana)


@pytest.mark.parametrize("is_blank", [False, True])
def test_the_words_give_no_hidden_target_away(group, is_blank):
    if is_blank:
        blank(group.mira)
    shown = set()
    for target in (3, 11, 40):
        asked = call(group, "Brawling", group.mira, target=target, hidden_target="on")
        shown.add((board(group.ana), text(group.ana.get("answer", asked, group.mira, preview="odds"))))
        play(group.gm, "cancel_call", asked)
    [(on_board, _)] = shown
    assert ("Train it on your sheet" in on_board) == is_blank


def test_the_gm_is_told_who_has_no_chance_in_a_challenge(group):
    blank(group.mira)
    asked = {"name": "Chase", "skills": group.skills["Spot"].pk, "difficulty": 11, "goal": 2, "order": "any"}
    assert "No chance for Mira" in text(group.gm.get("new_challenge", preview="odds", **asked))
