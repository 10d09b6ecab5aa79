"""Twin evenings for a challenge with a turn a day."""

from tests.moves import challenge, play, roll
from tests.secrets.twins import assert_alike


def a_project_beside_secret_rolls(e):
    project = challenge(e, "Climb", order="daily", goal=9, notes=e.either("Rot", "Sabotage"))
    for day in range(2):
        if e.second:
            roll(e, e.gm, e.guard, "Spot", difficulty=9)
        yield f"a secret roll on day {day}"
        play(e.ana, "attempt", project, e.mira, e.skills["Climb"])
        yield f"the move of day {day}"
        e.wait(days=1)


def test_a_days_turn_tells_nothing_of_secret_rolls(db, monkeypatch):
    assert_alike(a_project_beside_secret_rolls, "2d8", monkeypatch)
