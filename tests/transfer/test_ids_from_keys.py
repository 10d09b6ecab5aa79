"""A call or a challenge takes its form's key as its id, so the sender can give it the id of any other row."""

import pytest

from tests.moves import play, roll
from tests.transfer.helpers import exported, send_campaign


@pytest.mark.parametrize("rows", ["members", "skills", "characters", "entries"])
def test_an_export_imports_when_a_call_and_a_challenge_have_another_rows_id(group, rows):
    roll(group, group.ana, group.mira, "Climb")
    key, spot = getattr(group.campaign, rows).first().pk, group.skills["Spot"]
    play(group.gm, "new_challenge", key=key, name="The chase", skills=spot.pk, difficulty=11)
    play(group.gm, "new_call", "check", key=key, subject=spot.pk)
    play(group.ana, "answer", key, group.mira)
    play(group.ben, "attempt", key, group.tam, spot)

    copy = send_campaign(group.gm, exported(group.campaign)).campaign
    assert copy.entries.get(call=copy.calls.get()).character.name == "Mira"
    assert copy.entries.get(challenge=copy.challenges.get(), kind="check").character.name == "Tam"
