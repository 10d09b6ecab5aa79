"""Editing counters, and carrying them to other sheets and campaigns."""

import json

import pytest

from campaigns.models import Campaign, Character
from campaigns.models.counters import MAX_COUNTERS, Counter, store_counters
from campaigns.spreadsheets import counters as cell
from tests.campaigns.pages import errors, filled
from tests.counters.sheets import ARROWS, GOLD, KI, SLOTS, counters, give, numbers
from tests.moves import play, tap, text
from tests.prep.test_adventures import copy
from tests.transfer.helpers import exported, send_campaign
from tests.transfer.test_bad_campaign_files import assert_refused, edited


def test_a_new_counter_starts_full_and_is_made_once(group):
    for _ in range(2):
        assert group.ana.post("new_counter", group.mira, name="Ki", full=2, rest="short").status_code == 200
    assert counters(group.mira) == [Counter("Ki", 2, 2, "short")]
    assert "Ki 2/2 Refilled by any rest" in text(group.ana.get("character", group.mira))


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"name": "gold"}, "name"),
        ({"name": " "}, "name"),
        ({"name": "Ki", "rest": "short"}, "full"),
        ({"name": "Ki", "number": 3, "full": 2}, "full"),
        ({"name": "Ki", "number": -1}, "number"),
    ],
)
def test_a_bad_counter_is_refused_beside_its_field(group, values, field):
    give(group.mira, GOLD)
    assert list(errors(group.ana.post("new_counter", group.mira, **values))) == [field]
    assert counters(group.mira) == [GOLD]


def test_a_sheet_has_room_for_only_so_many(group):
    give(group.mira, *(Counter(f"Rune {each}") for each in range(MAX_COUNTERS)))
    assert "at most" in text(group.ana.post("new_counter", group.mira, name="Gold"))


def test_an_edit_keeps_what_was_spent_while_its_form_was_open(group):
    give(group.mira, ARROWS, GOLD)
    form = filled(group.ana.get("counter", group.mira, ARROWS.key))
    play(group.gm, "step_counter", group.mira, ARROWS.key, take="on")
    group.ana.post("counter", group.mira, ARROWS.key, **form | {"name": "Bolts"})
    assert counters(group.mira) == [Counter("Bolts", 11, 20), GOLD]
    assert "renamed or deleted" in text(group.ana.post("counter", group.mira, ARROWS.key, **form))


def test_a_lower_full_number_takes_the_number_down_with_it(group):
    give(group.mira, ARROWS)
    form = filled(group.ana.get("counter", group.mira, ARROWS.key))
    group.ana.post("counter", group.mira, ARROWS.key, **form | {"full": 10})
    assert counters(group.mira) == [Counter("Arrows", 10, 10)]


def test_a_counter_is_deleted_once_and_not_from_a_locked_sheet(group):
    give(group.mira, ARROWS, GOLD)
    for _ in range(2):
        assert group.ana.post("delete_counter", group.mira, ARROWS.key).status_code == 200
    Campaign.objects.update(sheets_locked=True)
    assert group.ana.post("delete_counter", group.mira, GOLD.key).status_code == 403
    assert counters(group.mira) == [GOLD]


def test_a_duplicate_and_an_adventure_have_an_npcs_counters(group):
    give(group.guard, ARROWS)
    give(group.mira, GOLD)
    tap(group.gm, "duplicate_character", group.guard)
    assert [counters(each) for each in copy(group).characters.all()] == [[ARROWS], [ARROWS]]


def test_an_export_has_the_counters_and_its_rest_can_be_taken_back(group):
    give(group.mira, GOLD, SLOTS)
    play(group.gm, "rest")
    moved = group.gm.campaign = send_campaign(group.gm, exported(group.campaign)).campaign
    mira = Character.objects.get(campaign=moved, name="Mira")
    assert numbers(mira) == [150, 3]
    play(group.gm, "take_back_health", moved.entries.get(kind="health"))
    assert counters(mira) == [GOLD, SLOTS]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("characters.0.counters", [{"name": "Ki", "number": -1}], "number"),
        ("characters.0.counters", [{"name": "Ki", "rest": "long"}], "needs a full number"),
        ("characters.0.counters", [{"name": "Ki"}, {"name": "Ki"}], "the same name"),
        ("entries.health.move", {"act": "down"}, "refills"),
    ],
)
def test_a_file_with_a_bad_counter_or_rest_is_refused(group, path, value, message):
    give(group.mira, KI)
    play(group.gm, "rest")
    assert_refused(group.gm, edited(json.loads(exported(group.campaign)), path, value), message)


def test_a_spreadsheets_cell_holds_any_counters():
    stored = store_counters([ARROWS, SLOTS, Counter("Level 2", 3), Counter("Odd; 1/2;", 0, 4, "short")])
    assert cell.write(stored).startswith("Arrows 12/20; Spell slots 1/3, long rest; Level 2 3; ")
    assert cell.read(cell.write(stored)) == stored
    assert cell.read("Ki 0 / 2 Short rest;") == store_counters([KI])
    assert cell.read("") == []


@pytest.mark.parametrize(
    "text", ["Arrows", "Ki 3/2", "Ki 0/0", "Ki 2, long rest", "Ki 1; ki 2", "Gold 99999999"]
)
def test_a_cell_that_is_no_list_of_counters_is_refused(text):
    with pytest.raises(ValueError, match=r"counter|number"):
        cell.read(text)
