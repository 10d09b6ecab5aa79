import pytest

from tests.moves import board, call, faces, fresh, log, play, refused, result, roll, tap
from tests.pages import soup


def test_a_reveal_redraws_the_roll_for_everyone(group, dice):
    dice(7, 6)
    secret = roll(group, group.gm, group.mira, "Spot", audience="gm", difficulty=14, hidden_target="on")
    news = play(group.gm, "reveal", secret)
    assert "Success vs 14 15" in log(group.ben)
    streamed = group.ben.get("stream", after=secret.pk, gm=0).content.decode()
    assert streamed.index(f'id="e{secret.pk}"') < streamed.index(f'id="e{news.pk}"')
    refused(group.gm, "reveal", secret)


def test_a_correction_keeps_the_dice_and_rolls_only_what_is_missing(group, dice):
    dice(2, 5, 7)
    entry = roll(group, group.ana, group.mira, "Climb", difficulty=14)
    play(group.gm, "correct", entry, difficulty=11, advantage=1)
    assert (faces(entry), entry.outcome, entry.faces) == ([2, 5, 7], "success", "8:2 8:5 8:7")
    assert "Was 10 against 14, failure; now 15 against 11, success." in log(group.ben)
    play(group.gm, "correct", entry, difficulty=11, all_fields="on")
    assert faces(entry) == [2, 5]
    play(group.gm, "correct", entry, difficulty=11, disadvantage=1, all_fields="on")
    assert (faces(entry), result(entry).total) == ([2, 5, 7], 10)


def test_the_correction_form_ticks_no_difficulty_beside_a_typed_target(group):
    form = soup(group.gm.get("correct", roll(group, group.gm, group.mira, "Climb", target=13)))
    assert form.select_one("[name=target]")["value"] == "13"
    assert not form.select("[name=difficulty][checked]")


def test_the_correction_form_starts_from_the_roll(group):
    entry = roll(group, group.ana, group.mira, "Climb", difficulty=21, flat=2, circumstances="darkness")
    form = soup(group.gm.get("correct", entry))
    checked = {each["name"]: each["value"] for each in form.select("[checked]")}
    assert (checked["difficulty"], checked["circumstances"], checked["auto_success"]) == (
        "21",
        "darkness",
        "",
    )
    assert form.select_one("[name=flat]")["value"] == "2"


def test_a_correction_uses_the_sheet_and_house_rules_of_the_time(group, dice):
    dice(4, 4)
    entry = roll(group, group.ana, group.mira, "Pick Locks", difficulty=11)
    group.campaign.house_rules, group.mira.levels = {"secondary": "full"}, {}
    group.campaign.save()
    group.mira.save()
    play(group.gm, "correct", entry, difficulty=11, flat=1)
    assert result(entry).total == 16


def test_a_correction_that_makes_a_bodge_gives_the_point_back(group, dice):
    dice(1, 1, 8, 1)
    entry = roll(group, group.ana, group.mira, "Climb", advantage=1, hero="on")
    play(group.gm, "correct", entry, all_fields="on")
    assert (fresh(entry).outcome, fresh(group.mira).hero_points) == ("bodge", 2)


def test_each_action_keeps_its_die_when_initiative_is_corrected(group, dice):
    play(group.gm, "start_fight")
    dice(3, 9, 5, 1)
    entry = play(group.ana, "declare", group.mira, actions=2)
    play(group.gm, "correct", entry, advantage=1)
    assert result(entry).totals == (5, 9)
    play(group.gm, "correct", entry, all_fields="on")
    assert result(entry).totals == (3, 9)


def test_a_void_strikes_the_roll_out_and_gives_everything_back(group, dice):
    asked = call(group, "Climb", group.mira)
    dice(4, 4, 4)
    entry = play(group.ana, "answer", asked, group.mira, hero="on")
    play(group.gm, "void", entry)
    assert soup(group.ben.get("log")).select_one(f"#e{entry.pk}.voided")
    assert "Roll Climb" in board(group.ana)
    refused(group.gm, "void", entry)
    refused(group.gm, "correct", entry)
    assert fresh(group.mira).hero_points == 2


@pytest.mark.parametrize("fix", ["correct", "void"])
def test_a_fix_shows_only_to_those_who_could_see_the_roll(group, fix):
    play(group.gm, fix, roll(group, group.ana, group.mira, "Spot", audience="private"))
    assert "The GM" in log(group.ana)
    assert log(group.ben) == ""


def test_a_blind_roller_learns_nothing_from_a_correction(group):
    entry = roll(group, group.ana, group.mira, "Spot", audience="gm")
    before = log(group.ana)
    play(group.gm, "correct", entry, flat=3)
    assert log(group.ana) == before


@pytest.mark.parametrize("fix", ["reveal", "correct", "void"])
def test_fixes_are_the_gms(group, fix):
    entry = roll(group, group.ana, group.mira, "Spot", audience="private")
    assert [tap(person, fix, entry).status_code for person in (group.ana, group.outsider)] == [403, 404]
    assert not soup(group.ana.get("entry", entry)).select("[hx-post$='/void/']")
    assert soup(group.gm.get("entry", entry)).select("[hx-post$='/void/']")


def test_the_correction_form_shows_the_roll_and_hides_nothing_that_it_had(group, dice):
    dice(4, 5)
    entry = roll(group, group.ana, group.mira, "Sword", difficulty=11, circumstances=["flanking"])
    form = soup(group.gm.get("correct", entry))
    assert form.select_one(".roll .total").text == str(result(entry).total)
    folded = {each["name"] for each in form.select(".fold input")}
    assert "auto_success" in folded
    assert not folded & {"circumstances", "flat", "situational"}
