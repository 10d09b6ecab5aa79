"""What version 6 added to a campaign file, and version 3 to an adventure, works in the stored files."""

import json

import pytest

from rolls.log.record import Record
from tests.conditions.giving import names
from tests.counters.sheets import ARROWS, KI, SLOTS, counters
from tests.moves import board, fresh, play
from tests.prep.test_stored_files import imported, stored
from tests.transfer.helpers import send_campaign
from tests.transfer.test_round_trip import FIXTURES


@pytest.fixture
def mira(group):
    group.gm.campaign = send_campaign(group.gm, (FIXTURES / "campaign-v6.json").read_bytes()).campaign
    return group.gm.campaign.characters.get(name="Mira")


def test_a_pending_save_takes_the_blessing_and_its_damage_takes_temporary_health_first(group, mira, dice):
    dice(4, 5, 6, 2)
    saves = mira.campaign.calls.get(mode="save")
    play(group.gm, "answer", saves, mira)
    save = mira.campaign.entries.get(call=saves, kind="check")
    assert [die.sides for die in Record.load(save.record).result.dice][-1] == 4
    assert (mira.temporary_health, mira.health_now) == (4, 9)
    assert (fresh(mira).temporary_health, fresh(mira).health_now) == (0, 6)


def test_conditions_keep_their_words_and_their_secrecy(group, mira):
    assert names(mira) == ["slowed", "blessed"]
    assert "Doomed" in board(group.gm)


def test_a_rest_can_still_be_taken_back(group, mira):
    assert [each.number for each in counters(mira)] == [12, 3]
    play(group.gm, "take_back_health", mira.campaign.entries.get(kind="health", who="The party"))
    assert counters(mira) == [ARROWS, SLOTS]


def test_an_adventures_npc_keeps_its_spell_and_its_counter(group):
    guard = imported(group, stored("adventure-v3")).characters.get(name="Guard")
    spell = guard.weapons.get(name="Fire pot")
    assert (spell.formula, spell.save_attribute.name, spell.save_target) == ("2d6+Strength", "Agility", 12)
    assert counters(guard) == [KI]


def test_a_character_that_was_never_picked_and_never_rolled_is_in_reserve(group):
    file = json.loads((FIXTURES / "campaign-v6.json").read_bytes())
    mira = next(each for each in file["characters"] if each["name"] == "Mira")
    file["characters"].append(mira | {"id": "f" * 16, "name": "Spare", "player": None})
    mira["player"] = None
    party = send_campaign(group.gm, json.dumps(file).encode()).campaign.characters
    assert party.get(name="Spare").is_in_reserve
    assert party.get(name="Mira").is_in_party
