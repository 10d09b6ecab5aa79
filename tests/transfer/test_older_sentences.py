"""What releases up to 1.3.0 stored only as sentences has the same effect after an import or an upgrade."""

import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from rolls.fixes.audiences import hide
from rolls.fixes.services import add_hero_die, correct
from rolls.log.cards import card_for
from rolls.log.visibility import Sight
from rolls.models import Entry, Kind
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from rolls.rules import RULESETS
from tests import moves
from tests.history.evening import check, play
from tests.transfer.helpers import exported, send_campaign

LATE_HERO = "Hero point added after the roll"


def by_import(group, older):
    """Export the campaign with the `older` fields in some entries, and import it as a version 4 file."""
    file = json.loads(exported(group.campaign)) | {"version": 4}
    for row in file["entries"]:
        del row["listing"]
        row.update(older.get(row["id"], {}))
    return send_campaign(group.gm, json.dumps(file)).campaign


def by_migration(group, older):
    group.campaign.entries.update(listing=None)
    for pk, fields in older.items():
        Entry.objects.filter(pk=pk).update(**fields)
    migration = import_module("rolls.migrations.0016_sentences_become_fields")
    migration.upgrade_entries(apps, SimpleNamespace(connection=connection))
    return group.campaign


@pytest.fixture(params=[by_import, by_migration])
def upgrade(request):
    return request.param


def with_remarks(roll, *remarks):
    roll.refresh_from_db()
    record = {name: value for name, value in roll.record.items() if name not in ("late_hero", "corrected")}
    return {roll.pk: {"record": record | {"remarks": list(remarks)}}}


def gm_of(campaign):
    return Visit(campaign.members.get(is_gm=True))


def card_of(campaign, kind, seen=Sight.ALL):
    return card_for(campaign.entries.filter(kind=kind).earliest("number"), seen, RULESETS[campaign.ruleset])


def test_a_late_hero_point_still_counts_as_late_in_a_correction(group, upgrade):
    roll = check(group, group.ana, group.mira, "Climb", (2, 2), 12)
    play(group.ana, add_hero_die, [5], entry_id=roll.pk)
    campaign = upgrade(group, with_remarks(roll, LATE_HERO, "Corrected"))
    assert card_of(campaign, Kind.CHECK).tags == [LATE_HERO, "Corrected"]
    upgraded = campaign.entries.get(kind=Kind.CHECK)
    correct(Tap(gm_of(campaign), None), entry_id=upgraded.pk, target=12, options={})
    upgraded.refresh_from_db()
    assert upgraded.chance == roll.chance
    assert card_of(campaign, Kind.CHECK).tags == [LATE_HERO, "Corrected"]


def test_the_same_dice_still_have_no_chance_after_a_correction(group, upgrade):
    roll = check(group, group.ana, group.mira, "Climb", (2, 2), 12)
    campaign = upgrade(group, with_remarks(roll, "Same dice as before", "Took 10 minutes"))
    upgraded = campaign.entries.get(kind=Kind.CHECK)
    correct(Tap(gm_of(campaign), None), entry_id=upgraded.pk, target=5, options={})
    card = card_of(campaign, Kind.CHECK)
    assert (card.chance, card.tags) == (None, ["Took 10 minutes", "Same dice as before", "Corrected"])


def test_real_dice_are_remarked_on_once(group, upgrade):
    group.campaign.real_dice = True
    group.campaign.save()
    roll = check(group, group.ana, group.mira, "Climb", (2, 2), by_hand=True)
    campaign = upgrade(group, with_remarks(roll, "Entered by hand"))
    assert card_of(campaign, Kind.CHECK).tags == ["Entered by hand"]


def test_a_critical_under_a_hidden_target_stays_untold(d20_group, upgrade):
    roll = check(d20_group, d20_group.ana, d20_group.mira, "Climb", [2])
    modifiers = [{"label": "Doubled", "value": 4, "note": "a critical hit"}]
    record = {
        "result": {"dice": [{"sides": 6, "face": 4}], "modifiers": modifiers, "total": 8},
        "damage": {"count": 1, "sides": 6, "critical": True, "house": {"criticals": "degrees"}},
        "remarks": ["Critical success: double damage"],
    }
    damage = {"kind": "damage", "record": record, "hidden_target": True, "outcome": "", "level": None}
    campaign = upgrade(d20_group, {roll.pk: damage})
    for_player, for_gm = (card_of(campaign, Kind.DAMAGE, seen) for seen in (Sight.NO_TARGET, Sight.ALL))
    assert (for_player.total, for_player.tags) == (4, ["Before any critical"])
    assert (for_gm.total, for_gm.tags.count("Critical success: double damage")) == (8, 1)


def test_hiding_a_roll_takes_its_score_out_of_an_older_contest(group, dice, upgrade):
    contest = moves.call(group, "Spot", mode="contest")
    dice(7, 7, 2, 2)
    moves.play(group.ana, "answer", contest, group.mira)
    moves.play(group.ben, "answer", contest, group.tam)
    moves.play(group.gm, "reveal_call", contest)
    campaign = upgrade(group, {})
    hide(visit=gm_of(campaign), entry_id=campaign.entries.get(who="Mira").pk, audience="gm")
    assert card_of(campaign, Kind.CONTEST).text == "Mira: hidden\nTam: 12"


def test_an_older_round_lists_its_initiative_rolls(group, upgrade):
    news = moves.play(group.gm, "start_fight")
    campaign = upgrade(group, {news.pk: {"text": "Mira (9 and 3) · Goblin 2 (7)"}})
    assert card_of(campaign, Kind.ROUND).initiative_rolls == ["Mira (9 and 3)", "Goblin 2 (7)"]
