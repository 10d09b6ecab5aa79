import pytest

from tests.play.table import board, call, faces, fresh, log, modifiers, play, refused, tap, text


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


def test_a_players_odds_keep_the_threshold_secret(group, lock):
    def odds(person, tries):
        return text(person.get("answer", lock, group.mira, preview="odds", tries=tries))

    assert odds(group.ana, 2) == odds(group.ana, 11)
    assert "Assumes fresh dice, and at most +2" in odds(group.ana, 2)
    assert odds(group.gm, 4) != odds(group.gm, 5)
    assert "threshold" not in board(group.ana)
    assert "Secret threshold 5" in board(group.gm)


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
