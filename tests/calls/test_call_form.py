"""The GM's form: the chances that it shows, its ways to call, and the options that it keeps back."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from rolls.calls.preview import MOST_JUDGED
from rolls.models import Call
from tests.moves import board, call, log, play, tap, text
from tests.pages import soup


def preview(group, mode="check", skill=None, field="who", **data):
    """The words on each of a field's choices, and the line for the whole call."""
    subject = {"subject": group.skills[skill].pk} if skill else {}
    response = group.gm.get("new_call", mode, preview="chances", **subject, **data)
    names = dict(group.campaign.characters.values_list("pk", "name"))
    marks = soup(response).select(f"[data-field={field}]")
    return {names.get(each["data-value"], each["data-value"]): each["data-words"] for each in marks}, text(
        response
    )


def test_each_name_gets_the_chance_that_its_prompt_will_show(group):
    terms = {"difficulty": 12, "advantage": 1}
    chances, _ = preview(group, skill="Climb", **terms)
    assert chances == {"Mira": "79%", "Tam": "0% untrained", "Guard": "0% untrained"}
    assert not Call.objects.exists()
    call(group, "Climb", **terms)
    assert "Roll Climb 79%" in board(group.ana)


def test_someone_who_cannot_roll_does_not_spoil_the_others_chances(group):
    chances, _ = preview(group, skill="Sword", difficulty=12, who=[group.tam.pk])
    assert chances == {"Mira": "77%", "Tam": "can’t roll", "Guard": "56%"}


def test_it_counts_a_choice_an_attribute_and_what_a_way_of_calling_adds(group):
    def hers(mode="check", **data):
        return preview(group, mode, "Spot", difficulty=11, **data)[0]["Mira"]

    assert (hers(), hers("obstacle"), hers("split"), hers("contest")) == ("56%", "56%", "67%", "+2")
    assert hers(or_skill_1=group.skills["Climb"].pk, or_target_1=9) == "84%"
    assert hers(with_attribute=group.attributes["Dexterity"].pk) == "77%"


def test_observers_show_what_they_add_with_their_own_skill(group):
    adds, _ = preview(group, "sneak", "Sneak", "observers", observer_skill=group.skills["Spot"].pk)
    assert adds == {"Mira": "+2", "Tam": "+8", "Guard": "+2"}


def test_a_group_check_shows_the_chance_of_those_picked(group):
    pair = [group.mira.pk, group.guard.pk]
    # 1 - (7/16)²
    assert preview(group, "group", "Spot", difficulty=11, who=pair)[1] == "The group’s chance: 81%"
    assert preview(group, "group", "Spot", difficulty=11, all_fields="on")[1] == ""


def test_strength_has_its_own_difficulties_each_with_the_groups_chance(group, dice):
    chances, _ = preview(group, "strength", field="strength_difficulty")
    assert chances == {"0": "77%", "2": "56%", "4": "33%", "6": "16%", "9": "2%"}
    strengths, line = preview(group, "strength", target=3, who=["all", group.guard.pk])
    assert (strengths["Mira"], line) == ("Strength −1", "The group’s chance: 56%")
    lift = call(group, mode="strength", strength_difficulty=4)
    assert "vs Heavy 4" in board(group.gm)
    heave = play(group.ana, "roll_strength", lift, group.mira)
    assert "Heavy" in log(group.ben)
    assert soup(group.gm.get("correct", heave)).select_one("[name=difficulty][checked]")["value"] == "4"


def test_bad_input_gets_its_reason_and_no_chances(group):
    chances, line = preview(group, skill="Spot", target=1000)
    assert (chances, "199" in line) == ({}, True)


def test_a_crowd_is_judged_only_so_far_and_the_picked_come_first(group):
    def queries():
        with CaptureQueriesContext(connection) as made:
            preview(group, skill="Spot", difficulty=11)
        return len(made)

    queries()
    for_three = queries()
    orcs = [group.add_character(f"Orc {n:02}", [0] * 4, {}, is_npc=True) for n in range(MOST_JUDGED + 5)]
    assert queries() == for_three
    chances, _ = preview(group, skill="Spot", difficulty=11, who=[orcs[-1].pk])
    assert len(chances) == MOST_JUDGED and {"Mira", orcs[-1].name} <= chances.keys()
    assert (
        "who" not in soup(group.gm.get("new_call", "check")).select_one("[name=mode][checked]")["data-idle"]
    )
    assert preview(group, "group", "Spot", difficulty=11, who=[each.pk for each in orcs])[1] == ""


def test_a_ruleset_offers_only_the_kinds_that_it_has(d20_group):
    kinds = soup(d20_group.gm.get("new_call", "check")).select("[name=mode]")
    assert [each["value"] for each in kinds] == ["check", "group", "contest", "sneak"]
    spot = d20_group.skills["Spot"].pk
    assert tap(d20_group.gm, "new_call", "check", mode="obstacle", subject=spot).status_code == 422


def kept_back(group, skill):
    form = soup(group.ana.get("roll", group.mira, group.skills[skill]))
    controls = (each for niche in form.select("[data-niche]") for each in form.select(niche["data-niche"]))
    return " ".join(each.text for each in controls)


def test_an_attacks_circumstances_are_kept_back_from_other_skills(group):
    assert "Thrust" in kept_back(group, "Spot") and "Darkness" not in kept_back(group, "Spot")
    assert kept_back(group, "Sword") == ""


def test_light_is_kept_back_where_nothing_is_noticed(d20_group):
    assert ("Night" in kept_back(d20_group, "Climb"), kept_back(d20_group, "Spot")) == (True, "")


def test_a_split_tasks_prompts_say_which_they_are(group, dice):
    dice(*[4, 1, 4, 1, 4, 2] * 2)
    first = call(group, "Spot", mode="split", target=9, things=3)
    assert "1 of 3" in board(group.ben)
    assert 0 < board(group.ana).index("2 of 3") < board(group.ana).index("3 of 3")
    play(group.gm, "repeat_call", first)
    assert board(group.gm).count(" of 3") == 6
