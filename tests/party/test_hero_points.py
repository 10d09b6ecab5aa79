import pytest

from tests.moves import board, challenge, faces, fresh, log, play, refused, result, roll, tap


def test_a_point_is_kept_on_a_bodge(group, dice):
    dice(1, 1, 1)
    entry = roll(group, group.ana, group.mira, "Climb", difficulty=11, hero="on")
    assert (entry.outcome, fresh(group.mira).hero_points) == ("bodge", 2)


def test_no_point_left_rolls_nothing(group, dice):
    dice(4, 4, 4)
    roll(group, group.ben, group.tam, "Spot", hero="on")
    assert (
        refused(group.ben, "roll", group.tam, group.skills["Spot"], hero="on")
        == "Tam has no hero point left."
    )


def test_a_point_spent_afterwards_keeps_the_d8s(group, dice):
    dice(1, 2, 6)
    entry = roll(group, group.ana, group.mira, "Climb", difficulty=11)
    assert "Add a hero point" in board(group.ana)
    assert tap(group.ben, "late_hero", entry).status_code == 403
    assert tap(group.outsider, "late_hero", entry).status_code == 404
    play(group.ana, "late_hero", entry)
    assert (faces(entry), result(entry).total, entry.outcome) == ([1, 2, 6], 12, "success")
    assert fresh(group.mira).hero_points == 1
    assert "Mira spends a hero point on Climb" in log(group.ben)
    assert "already had" in refused(group.ana, "late_hero", entry)
    assert "Add a hero point" not in board(group.ana)


@pytest.mark.parametrize("reason", ["bodge", "another roll", "can't be spent", "another attempt"])
def test_the_chance_to_spend_it_afterwards_ends(group, dice, reason):
    chase = challenge(group, "Climb", goal=9)
    dice(*((1, 1) if reason == "bodge" else (2, 2)))
    entry = play(group.ana, "attempt", chase, group.mira, group.skills["Climb"])
    if reason == "another roll":
        roll(group, group.ana, group.mira, "Spot")
    if reason == "can't be spent":
        play(group.gm, "void", entry)
    if reason == "another attempt":
        play(group.ben, "attempt", chase, group.tam, group.skills["Climb"])
    assert reason in refused(group.ana, "late_hero", entry)
    assert fresh(group.mira).hero_points == 2


def test_a_secret_roll_does_not_end_the_chance(group, dice):
    dice(2, 2)
    entry = roll(group, group.ana, group.mira, "Climb", difficulty=11)
    roll(group, group.gm, group.mira, "Spot", audience="gm")
    assert "Add a hero point" in board(group.ana)
    play(group.ana, "late_hero", entry)


def test_the_gm_awards_takes_and_refills(group):
    play(group.gm, "hero_points", group.mira)
    play(group.gm, "hero_points", group.tam, take="on")
    refused(group.gm, "hero_points", group.tam, take="on")
    play(group.gm, "refill", number=2)
    assert [fresh(each).hero_points for each in (group.mira, group.tam, group.guard)] == [3, 2, 0]
    for line in ("Mira gains 1 hero point", "Tam loses 1 hero point", "refilled to 2"):
        assert line in log(group.ben)
    for person, status in ((group.ana, 403), (group.outsider, 404)):
        assert tap(person, "hero_points", group.mira).status_code == status
        assert tap(person, "refill", number=9).status_code == status


@pytest.mark.parametrize(("mode", "offered"), [("successes", False), ("levels", True)])
def test_a_success_is_offered_a_point_only_where_its_level_counts(group, dice, mode, offered):
    chase = challenge(group, "Climb", mode=mode, goal=9)
    dice(5, 5)
    play(group.ana, "attempt", chase, group.mira, group.skills["Climb"])
    assert ("Add a hero point" in board(group.ana)) is offered
