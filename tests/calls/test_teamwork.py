from rolls.models import Call
from tests.moves import board, call, log, modifiers, play, refused, result, roll, tap
from tests.pages import soup, words


def test_a_player_offers_help_from_their_own_phone(group):
    asked = call(group, "Spot", group.mira, difficulty=11)
    assert "Offer to help" in board(group.ben)
    assert tap(group.ana, "help", asked, group.tam).status_code == 403
    assert tap(group.outsider, "help", asked, group.tam).status_code == 404
    play(group.ben, "help", asked, group.tam)
    assert "Roll Spot 77%" in board(group.ana)
    assert modifiers(play(group.ana, "answer", asked, group.mira))["Help from Tam"] == 2


def test_the_gm_switches_helpers_on_and_off_by_their_totals(group):
    asked = call(group, "Spot", group.mira)
    play(group.gm, "help", asked, group.tam)
    switches = soup(group.gm.get("table")).select(f"#helpers-{asked.pk} button")
    assert {words(each): (each["aria-pressed"], each.has_attr("hx-vals")) for each in switches} == {
        "Tam +8": ("true", True),
        "Guard +2": ("false", False),
    }


def test_help_can_be_withdrawn(group):
    asked = call(group, "Spot", group.mira)
    play(group.ben, "help", asked, group.tam)
    play(group.ben, "help", asked, group.tam, stop="on")
    assert "Help from Tam" not in modifiers(play(group.ana, "answer", asked, group.mira))


def test_the_gm_adds_helpers_up_to_the_limit(group):
    asked = call(group, "Spot", group.mira, helper_limit=1)
    play(group.gm, "help", asked, group.guard)
    assert "limit is 1" in refused(group.ben, "help", asked, group.tam)
    assert "rolling" in refused(group.ana, "help", asked, group.mira)


def test_one_weak_helper_counts_for_nothing(group):
    asked = call(group, "Spot", group.tam)
    play(group.ana, "help", asked, group.mira)
    assert modifiers(play(group.ben, "answer", asked, group.tam))["Help from Mira"].startswith("0 of 1")


def test_d20_synergy_needs_the_skill_and_offers_the_best_the_lead(d20_group):
    group = d20_group
    assert "needs the skill" in refused(group.ben, "help", call(group, "Climb", group.mira), group.tam)
    asked = call(group, "Spot", group.mira)
    play(group.ben, "help", asked, group.tam)
    assert "Tam is better at it" in board(group.ana)
    play(group.ana, "lead", asked)
    refused(group.ana, "answer", asked, group.mira)
    assert modifiers(play(group.ben, "answer", asked, group.tam))["Synergy"] == "a fifth of Mira +2"


def test_d20_synergy_adds_a_fifth(d20_group):
    asked = call(d20_group, "Spot", d20_group.mira)
    play(d20_group.ben, "help", asked, d20_group.tam)
    assert modifiers(play(d20_group.ana, "answer", asked, d20_group.mira))["Synergy"] == 1


def test_combined_strength(group, dice):
    asked = call(group, None, group.mira, group.guard, mode="strength", target=3)
    play(group.ben, "help", asked, group.tam)
    dice(8, 8)
    entry = play(group.ana, "roll_strength", asked, group.mira)
    assert (result(entry).total, entry.outcome) == (2 + 1 + 0 + 16 - 9, "success")
    refused(group.ben, "roll_strength", asked, group.tam)
    refused(group.ana, "late_hero", entry)
    assert "Combined strength" in log(group.ben)


def test_a_split_task_picks_anew_for_each_thing(group, dice):
    dice(4, 2, 4, 1)
    call(group, "Spot", mode="split", things=2)
    first, second = Call.objects.order_by("created")
    refused(group.ana, "answer", first, group.mira)
    assert modifiers(play(group.ben, "answer", first, group.tam))["Split task"] == 1
    assert modifiers(play(group.ana, "answer", second, group.mira))["Split task"] == 1


def test_d20_has_no_2d8_teamwork(d20_group):
    for mode in ("strength", "split", "obstacle"):
        assert d20_group.gm.get("new_call", mode).status_code == 404


def test_combined_strength_names_its_roller_first(group):
    for name in ("Abel", "Bert"):
        group.add_character(name, [3, 0, 0, 0], {})
    heave = play(group.ben, "roll_strength", call(group, mode="strength", target=3), group.tam)
    assert (heave.who, heave.character) == ("Tam, Abel and 2 others", group.tam)


def test_a_player_rolls_combined_strength_as_the_character_that_they_are_playing(group):
    wolf = group.add_character("Wolf", [3, 0, 0, 0], {}, player=group.ana.member)
    call(group, mode="strength", target=3)
    assert f"/heave/{wolf.pk}/" in group.ana.get("table", **{"as": wolf.pk}).text


def test_combined_strength_that_the_gm_rolls_is_no_characters_roll(group, dice):
    dice(2, 3, 4, 4, 5)
    failed = roll(group, group.ana, group.mira, "Climb", target=14)
    heave = play(group.gm, "roll_strength", call(group, mode="strength", target=3), group.mira)
    assert (heave.who, heave.character) == ("Tam and Mira", None)
    assert "Rolled by the GM" in log(group.ana)
    play(group.ana, "late_hero", failed)
