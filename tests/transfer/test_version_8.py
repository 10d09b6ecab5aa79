"""What version 8 added to a campaign file works in the stored file."""

from tests.moves import fresh, play
from tests.prep.test_stored_files import FIXTURES
from tests.transfer.helpers import send_campaign


def test_someone_whom_a_plain_check_ended_without_can_be_asked_after_all(group):
    file = (FIXTURES / "campaign-v8.json").read_bytes()
    campaign = group.gm.campaign = send_campaign(group.gm, file).campaign
    asked = campaign.calls.get(reason="Lights on the marsh")
    assert not asked.pending
    play(group.gm, "excuse", asked, campaign.characters.get(name="Tam"), undo="on")
    assert fresh(asked).pending
