"""One change to a character's health, and a whole history of them."""

from random import Random

import pytest

from rolls.rules.health import Change, Health, changed, replayed, with_full
from tests.rules.health_cases import run_health

FALL = ["damage", 10, "all"]


@pytest.mark.parametrize(
    ("changes", "armour", "expected"),
    [
        ([["damage", 7, "half"]], 1, (8, 0, "up", [])),
        ([["damage", 3, "double"], ["damage", 9, "none"]], 2, (6, 0, "up", [])),
        ([["temporary", 4], ["temporary", 2], ["damage", 6, "all"], ["heal", 9]], 1, (10, 0, "up", [])),
        ([FALL, ["temporary", 3], ["damage", 2, "all"]], 0, (0, 1, "dying", [])),
        ([FALL, ["save", 1], ["damage", 1, "all"], ["heal", 5], ["full", 3]], 0, (0, 0, "dead", [3, 4])),
        ([FALL, *[["save", 10]] * 4, ["damage", 1, "all"], ["save", 9]], 0, (0, 0, "dying", [4])),
        ([FALL, ["save", 1], ["save", 20], FALL, ["save", 1]], 0, (0, 0, "dying", [])),
        ([["save", 12], FALL, ["heal", 0], ["full", 20]], 0, (0, 0, "dying", [0])),
        ([["full", 15]], 0, (15, 0, "up", [])),
        ([["damage", 6, "all"], ["full", 15]], 0, (4, 0, "up", [])),
        ([["damage", 6, "all"], ["full", 3], ["full", 15]], 0, (15, 0, "up", [])),
    ],
)
def test_changes_from_ten_health(changes, armour, expected):
    assert tuple(run_health([], full=10, changes=changes, armour=armour, dying=True).values()) == expected


def test_marking_down_changes_no_health_and_starts_no_dying():
    marked = changed(Health(10, 6), Change("down", dying=True))
    assert (marked.now, marked.state) == (6, "down")
    assert changed(marked, Change("up", 1)).now == 6


@pytest.mark.parametrize("mark", ["", "down", "dying", "stable", "dead"])
def test_the_fallen_stay_as_they_are_when_their_health_is_removed_and_typed_again(mark):
    fallen = Health(10, 0, mark=mark)
    assert with_full(with_full(fallen, 0), 12).state == fallen.state


def test_histories_from_before_version_1_5_replay_as_they_did_then():
    """The expected health is worked out as 1.4 did it, where a new full health was not recorded."""
    random = Random(25)
    for _ in range(500):
        history, lost, mark = [], 0, ""
        for _ in range(random.randrange(8)):
            full, sort = (
                random.choice([0, 4, 9, 9, 9]),
                random.choice(["damage", "damage", "healing", "up", "down"]),
            )
            amount, armour = (0 if sort in ("up", "down") else random.randint(1, 9)), random.randrange(3)
            history.append((full, Change(sort, amount, armour=armour)))
            taken = max(amount - armour, 0) if sort == "damage" else 0
            healing = amount if sort == "healing" else 0
            lost = max(min(min(lost, full) + taken - healing, full), 0)
            overruled = healing if mark == "down" else taken
            mark = sort if sort in ("up", "down") else "" if overruled else mark
        full = random.choice([0, 4, 9, 20])
        health = replayed(history, full)
        assert (health.now, health.state) == (
            max(full - lost, 0),
            mark or ("down" if 0 < full <= lost else "up"),
        )
