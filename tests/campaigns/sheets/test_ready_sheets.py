"""The ready-made characters and foes, and how they fit a campaign whose skills have changed."""

from campaigns.models import new_id
from campaigns.sheets.ready import make_from, ready_sheets
from tests.starter_groups import StarterGroup


def test_a_ready_foe_becomes_an_npc_once(db):
    group = StarterGroup("2d8")
    sheet, pk = ready_sheets(group.campaign, npcs=True)[0], new_id()
    foe = make_from(group.gm.member, sheet, pk=pk)
    assert make_from(group.gm.member, sheet, pk=pk) == foe
    assert (foe.is_npc, foe.name, foe.description) == (True, sheet.name, sheet.about)
    assert {weapon.name for weapon in foe.weapons.all()} == {weapon.name for weapon in sheet.weapons}
