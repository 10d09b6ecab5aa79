import pytest

from campaigns.models import new_id
from rolls.models import Entry
from tests.moves import faces, fresh, log, modifiers, play, refused, result, roll, tap, text
from tests.pages import soup


def test_a_roll_is_the_dice_plus_the_sheet(group, dice):
    dice(4, 5)
    entry = roll(group, group.ana, group.mira, "Climb", difficulty=11)
    assert (result(entry).total, entry.outcome, entry.level, entry.chance) == (12, "success", 1, 43 / 64)
    assert modifiers(entry) == {"Climb level": 2, "Agility": 2, "Strength": -1}
    assert "Mira Climb" in log(group.ben)
    assert "4 5 +3 Success vs 11 12" in log(group.ben)


def test_stacked_sources_are_each_listed(group, dice):
    dice(2, 6, 5, 7)
    options = {
        "advantage": 2,
        "disadvantage": 1,
        "situational": 1,
        "flat": -2,
        "planning": "on",
        "hero": "on",
    }
    entry = roll(group, group.ana, group.mira, "Climb", target=20, **options)
    assert [(die.face, die.role) for die in result(entry).dice] == [
        (2, "dropped"),
        (6, "kept"),
        (5, "kept"),
        (7, "hero"),
    ]
    assert result(entry).total == 11 + 7 + 3 + 1 - 2 + 1
    for line in ("Advantage 2 advantages", "Disadvantage 1 disadvantage", "Planning +1", "Hero die +7"):
        assert line.replace(" ", "") in log(group.ben).replace(" ", "")
    assert fresh(group.mira).hero_points == 1


def test_the_card_names_the_rule_behind_a_natural_outcome(group, dice):
    dice(1, 2)
    roll(group, group.ana, group.mira, "Pick Locks", difficulty=3)
    page = soup(group.ana.get("log"))
    assert "A 3 on two dice fails" in page.text
    assert page.select_one(".entry-links a")["href"] == group.ana.url("rules") + "#automatic-failure"


@pytest.mark.parametrize(
    ("how", "outcome"), [({"difficulty": 21}, "failure"), ({"target": 21}, "auto_success")]
)
def test_only_the_named_impossible_switches_automatic_success_off(group, dice, how, outcome):
    dice(7, 8)
    assert roll(group, group.ana, group.mira, "Climb", **how).outcome == outcome


def test_with_no_target_only_the_result_shows(group, dice):
    dice(4, 5)
    entry = roll(group, group.ana, group.mira, "Climb")
    assert (entry.outcome, entry.level, entry.chance) == ("", None, None)


def test_the_form_shows_the_exact_chance_as_it_changes(group):
    def chance(**options):
        return text(group.ana.get("roll", group.mira, group.skills["Spot"], preview="odds", **options))

    assert chance(difficulty=11).startswith("56%")
    assert chance(difficulty=11, advantage=1).startswith("79%")
    assert chance(difficulty=11, hero="on").startswith("91%")
    assert "no target" in chance()
    assert not Entry.objects.exists()


def test_training_is_needed_unless_a_related_skill_stands_in(group, dice):
    assert refused(group.ben, "roll", group.tam, group.skills["Sword"]) == "Sword needs training."
    dice(6)
    entry = roll(group, group.ana, group.mira, "Dagger", difficulty=11)
    assert (result(entry).total, modifiers(entry)["Sword"]) == (11, 5)


def test_planning_is_only_for_skills_that_it_helps(group):
    assert "Planning" not in modifiers(roll(group, group.ana, group.mira, "Pick Locks", planning="on"))
    allowed = roll(group, group.gm, group.mira, "Pick Locks", planning="on", allow_planning="on")
    assert modifiers(allowed)["Planning"] == 1


def test_a_save_keeps_two_dice(group, dice):
    dice(3, 4)
    entry = roll(group, group.ben, group.tam, "Agility", save="dodge")
    assert (entry.what, result(entry).total) == ("Agility save", 5)


def test_d20_has_its_own_options(d20_group, dice):
    group = d20_group
    dice(10)
    extra = {
        "complementary": [group.skills["Pick Locks"].pk],
        "light": "night",
        "flat": 1,
        "advantage": 3,
        "hero": "on",
    }
    entry = roll(group, group.ana, group.mira, "Spot", difficulty=10, **extra)
    assert (faces(entry), result(entry).total, result(entry).target) == ([10], 10 + 2 + 1 + 1, 14)
    form = text(group.ana.get("roll", group.mira, group.skills["Spot"]))
    assert "Complementary skills" in form
    assert "Advantage" not in form
    assert "hero" not in form


def test_a_repeated_tap_is_one_roll_and_one_point(group):
    key = new_id()
    group.tam.hero_points = 1
    for _ in range(3):
        response = tap(group.ben, "roll", group.tam, group.skills["Spot"], key=key, hero="on", advantage=1)
        assert response.status_code == 204
    assert fresh(group.tam).hero_points == 1 - Entry.objects.get().hero_spent


def test_a_form_error_stands_beside_its_field_and_keeps_the_rest(group):
    key = new_id()
    response = tap(
        group.ana, "roll", group.mira, group.skills["Climb"], key=key, advantage=99, reason="The wall"
    )
    page = soup(response)
    assert response.status_code == 422
    assert "20" in page.select_one("#id_advantage_error").text
    assert [page.select_one(f"[name={name}]")["value"] for name in ("reason", "key")] == ["The wall", key]
    assert not Entry.objects.exists()


def test_only_its_player_and_the_gm_roll_for_a_character(group):
    climb = group.skills["Climb"]
    people = (group.ben, group.outsider, group.gm)
    assert [tap(person, "roll", group.mira, climb).status_code for person in people] == [403, 404, 204]
    assert tap(group.ana, "roll", group.guard, climb).status_code == 404


def test_a_roll_needs_its_key(group):
    assert group.ana.post("roll", group.mira, group.skills["Climb"]).status_code == 400


def test_too_many_moves_a_minute_are_refused(group, settings):
    settings.ROLLS_PER_MINUTE = 2
    assert [tap(group.ana, "note", text="Hi").status_code for _ in range(3)] == [204, 204, 429]
    play(group.ben, "note", text="Still here")


def test_later_changes_never_rewrite_a_roll(group, dice):
    dice(4, 5)
    roll(group, group.ana, group.mira, "Climb", difficulty=11)
    before = log(group.ben)
    group.mira.name, group.mira.levels = "Someone else", {}
    group.mira.save()
    group.skills["Climb"].delete()
    assert log(group.ben) == before
