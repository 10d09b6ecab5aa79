"""Real campaigns move: the demo's today, and a stored export in every later release."""

import json
from pathlib import Path

import pytest

from campaigns.models import Campaign, Character, Member
from campaigns.support.limits import MAX_CHARACTERS, MAX_MEMBERS
from rolls.demo import create_demo
from rolls.rules import RULESETS
from rolls.transfer.schema import VERSION
from tests.moves import call, play
from tests.transfer.helpers import exported, open_every_page, rows_of, send_campaign, sheets_of

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_demo_comes_back_with_its_sheets_history_and_pending_challenges(group, ruleset):
    create_demo()
    demo = Campaign.objects.exclude(pk=group.campaign.pk).get(ruleset=ruleset)
    copy = send_campaign(group.gm, exported(demo)).campaign
    assert sheets_of(copy) == sheets_of(demo)
    assert rows_of(copy) == rows_of(demo)
    open_every_page(group.gm, copy)
    group.gm.campaign = copy
    assert demo.challenges.filter(state="pending")[0].name in group.gm.get("table").text


def test_a_campaign_that_play_has_filled_to_its_limits_comes_back(group):
    campaign = group.campaign
    Character.objects.bulk_create(
        Character(campaign=campaign, name=f"Orc {n}", is_npc=True) for n in range(MAX_CHARACTERS - 3)
    )
    Member.objects.bulk_create(
        Member(campaign=campaign, name=f"Guest {n}", removed=n >= MAX_MEMBERS - 3) for n in range(2500)
    )
    group.ana.post("new_character", name="Wren")
    assert send_campaign(group.gm, exported(campaign)).campaign.characters.count() == MAX_CHARACTERS + 1
    campaign.members.create(name="One too many")
    assert "at most 100 members" in send_campaign(group.gm, exported(campaign)).text


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_stored_file_of_every_version_opens_and_can_be_played_on(group, version):
    file = (FIXTURES / f"campaign-v{version}.json").read_bytes()
    stored, columns = json.loads(file), ("kind", "audience", "who", "what", "text", "outcome", "faces")
    assert stored["version"] == version
    campaign = group.gm.campaign = send_campaign(group.gm, file).campaign
    history = campaign.entries.order_by("number").values(*columns)
    assert list(history) == [{column: row[column] for column in columns} for row in stored["entries"]]
    assert sheets_of(campaign)[1]["Mira", False][0]["Pick Locks"] == 4
    open_every_page(group.gm, campaign)
    group.gm.post("note", text="Years later", audience="everyone", key="0123456789abcdef")
    assert campaign.entries.get(text="Years later").number == len(stored["entries"]) + 1


def test_a_call_that_its_rolls_have_ended_does_not_come_back_pending(group, dice):
    wall = call(group, "Climb", group.mira, mode="obstacle", target=5)
    dice(6, 5)
    play(group.ana, "answer", wall, group.mira)
    group.campaign.calls.update(pending=True)
    assert not send_campaign(group.gm, exported(group.campaign)).campaign.calls.get().pending
