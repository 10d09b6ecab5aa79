import pytest

from tests.moves import board, call, faces, fresh, log, modifiers, play, refused, tap, text


@pytest.fixture
def lock(group, dice):
    dice(2)  # A threshold of 5.
    return call(group, "Pick Locks", mode="obstacle", target=18, reason="The vault", try_length=5)


def test_more_tries_climb_the_ladder_on_the_same_dice(group, dice, lock):
    dice(3, 4)
    assert play(group.ana, "answer", lock, group.mira).outcome == "failure"
    second = play(group.ana, "answer", lock, group.mira)
    assert (faces(second), modifiers(second)["2 tries"], second.faces, second.chance) == ([3, 4], 2, "", None)
    last = play(group.ana, "answer", lock, group.mira, tries=3)
    assert (modifiers(last)["5 tries"], last.outcome) == (4, "success")
    assert "Took 15 minutes, 25 in all" in log(group.ben)
    assert not fresh(lock).pending


def test_a_helper_and_a_second_try_add_up(group, dice, lock):
    play(group.ana, "help", lock, group.mira)
    dice(2, 2)
    found = modifiers(play(group.ben, "answer", lock, group.tam, tries=2))
    assert (found["2 tries"], found["Help from Mira"]) == (2, 2)


def test_another_character_takes_the_same_dice_and_rolls_only_what_is_missing(group, dice, lock):
    dice(3, 4, 6, 1)
    play(group.ana, "answer", lock, group.mira)
    entry = play(group.gm, "answer", lock, group.tam, advantage=1, hero="on")
    assert (faces(entry), entry.faces) == ([3, 4, 6, 1], "8:6 10:1")
    assert faces(play(group.ana, "answer", lock, group.mira)) == [3, 4]


def odds(group, person, obstacle, **choices):
    return text(person.get("answer", obstacle, group.mira, preview="odds", **choices))


def test_a_players_chance_is_the_average_over_the_thresholds_and_the_gms_is_the_real_one(group, lock):
    # Mira has +7 against 18. At +2 she needs 9, which is 36 in 64; at +4 she needs 7, which is 49.
    assert odds(group, group.ana, lock, tries=3) == "56% 2d8, +9 vs 18"
    assert odds(group, group.ana, lock, tries=5) == "61% 2d8, +9 to +11 vs 18"
    assert odds(group, group.ana, lock, tries=11) == "77% 2d8, +11 vs 18"
    assert odds(group, group.gm, lock, tries=4) == "56% 2d8, +9 vs 18"
    assert odds(group, group.gm, lock, tries=5) == "77% 2d8, +11 vs 18"
    assert "threshold" not in board(group.ana)
    assert "Secret threshold 5" in board(group.gm)


def test_remembered_dice_count_as_they_fell(group, dice, lock):
    dice(2, 3)
    play(group.ana, "answer", lock, group.mira)
    assert "Try again 0%" in board(group.ana)
    assert "Same dice: 14. You need 18." in board(group.ana)
    assert "With a hero point add a die: 70%" in board(group.ana)
    assert odds(group, group.ana, lock, tries=3) == "0% Same dice: 14, or 16 at best. You need 18."
    assert "Roll for Mira 0%" in board(group.gm)
    # The third die is new, and a 6, 7 or 8 beside the 3 will do.
    assert odds(group, group.gm, lock, advantage=1).startswith("38% 3d8")


def test_bonuses_that_were_seen_rule_thresholds_out_even_after_a_void_or_reset(group, dice, lock):
    dice(3, 4)
    attempt = play(group.ana, "answer", lock, group.mira, tries=4)
    # Four tries earned +2, so the threshold is one of 5 to 11.
    assert odds(group, group.ana, lock) == "14% Same dice: 16, or 18 at best. You need 18."
    play(group.gm, "reset_obstacle", lock)
    play(group.gm, "void", attempt)
    assert odds(group, group.ana, lock, tries=4) == "56% 2d8, +9 vs 18"


def test_under_a_hidden_target_the_prompt_stops_before_what_is_needed(group, dice):
    door = call(group, "Pick Locks", mode="obstacle", target=19, hidden_target="on")
    dice(2, 3)
    play(group.ana, "answer", door, group.mira)
    assert odds(group, group.ana, door, tries=3) == "+9 to +11 Same dice: 14, or 16 at best."


def test_dice_that_fail_whatever_is_added_say_so(group, dice):
    door = call(group, "Pick Locks", mode="obstacle", target=9)
    dice(1, 2)
    play(group.ana, "answer", door, group.mira)
    assert odds(group, group.ana, door) == "0% Same dice: automatic failure, whatever is added."


def test_a_reset_forgets_dice_and_tries(group, dice, lock):
    dice(3, 4, 2, 2)
    play(group.ana, "answer", lock, group.mira)
    for person, status in ((group.ana, 403), (group.outsider, 404)):
        assert tap(person, "reset_obstacle", lock).status_code == status
    play(group.gm, "reset_obstacle", lock)
    entry = play(group.ana, "answer", lock, group.mira)
    assert (faces(entry), "2 tries" in modifiers(entry)) == ([2, 2], False)


def test_a_void_forgets_dice_that_no_other_attempt_used(group, dice, lock):
    dice(3, 4, 2, 5)
    play(group.ana, "answer", lock, group.mira)
    play(group.gm, "void", play(group.gm, "answer", lock, group.tam, advantage=1))
    assert faces(play(group.gm, "answer", lock, group.tam, advantage=1)) == [3, 4, 5]


def test_the_gm_can_rule_tries_out(group, dice):
    door = call(group, "Climb", mode="obstacle", target=30, one_try="on")
    dice(3, 4)
    assert "9 tries" not in modifiers(play(group.ana, "answer", door, group.mira, tries=9))
    refused(group.ana, "answer", door, group.mira)


@pytest.mark.parametrize("forget", ["nothing", "void", "reset"])
def test_a_character_rolls_only_so_often_at_an_obstacle(group, dice, lock, monkeypatch, forget):
    monkeypatch.setattr("rolls.calls.kinds.obstacle.MAX_ROLLS_EACH", 2)
    dice(2, 3, *[2, 3] * (forget == "reset"))
    play(group.ana, "answer", lock, group.mira)
    last = play(group.ana, "answer", lock, group.mira)
    if forget == "void":
        play(group.gm, "void", last)
    elif forget == "reset":
        play(group.gm, "reset_obstacle", lock)
    assert "at most 2 times" in refused(group.ana, "answer", lock, group.mira)
    assert play(group.ben, "answer", lock, group.tam).character == group.tam


def test_a_full_obstacle_still_shows_and_can_be_cancelled(group, dice, lock, monkeypatch):
    dice(2, 3)
    play(group.ben, "answer", lock, group.tam)
    play(group.ben, "answer", lock, group.tam)
    monkeypatch.setattr("rolls.calls.kinds.obstacle.MAX_ROLLS", 3)
    last = play(group.ana, "answer", lock, group.mira)
    assert tap(group.ana, "answer", lock, group.mira, key=last.key).status_code == 204
    assert "at most 3 rolls" in refused(group.ana, "answer", lock, group.mira)
    # As one from before the limit would be.
    monkeypatch.setattr("rolls.calls.kinds.obstacle.MAX_ROLLS", 1)
    assert "The vault" in board(group.ana)
    play(group.gm, "cancel_call", lock)
    assert not fresh(lock).pending


def test_a_players_limit_counts_no_hidden_rolls(group, dice, lock, monkeypatch):
    monkeypatch.setattr("rolls.calls.kinds.obstacle.MAX_ROLLS", 1)
    dice(2, 3)
    play(group.gm, "hide", play(group.ben, "answer", lock, group.tam))
    play(group.ana, "answer", lock, group.mira)
    assert "at most 1 rolls" in refused(group.ana, "answer", lock, group.mira)
