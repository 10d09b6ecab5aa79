"""Comments in pasted text stay off the players' boards."""

from tests.moves import call, challenge

PASTED = "The mill %%the miller did it%%"


def test_a_calls_reason_and_a_challenges_texts_reach_players_without_comments(group):
    call(group, "Spot", reason=PASTED)
    chase = challenge(group, "Climb", name=PASTED, description=PASTED, stakes=PASTED)
    for page in (
        group.ana.get("table"),
        group.ana.get("challenge_story", chase),
        group.ana.get("challenge_for", chase, group.mira),
    ):
        assert "The mill" in page.text and "miller" not in page.text
