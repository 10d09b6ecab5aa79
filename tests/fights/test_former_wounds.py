"""Upgrading a database or a file from 1.4 changes nobody's health, even when a void replays their wounds."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from campaigns.models import Character, Member, new_id
from rolls.health import services
from rolls.models import Entry, Kind
from rolls.play.taps import Tap
from rolls.play.visit import Visit
from tests.server.stored import FOLDER
from tests.transfer.helpers import send_campaign

# Each history has wounds as (damage, healing, mark, full health then), the character's stored (health,
# health_lost, mark), and the health and state that 1.4 showed.
HISTORIES = [
    ([(7, 0, "", 9), (0, 2, "", 9)], (20, 5, ""), (15, "up")),
    ([(7, 0, "", 9)], (4, 7, ""), (0, "down")),
    ([(12, 0, "", 9), (0, 0, "up", 9)], (9, 9, "up"), (0, "up")),
]


def former_wounds(wounds, character_id, entry_ids):
    for (damage, healing, mark, full), entry_id in zip(wounds, entry_ids, strict=False):
        numbers = {"damage": damage, "healing": healing, "mark": mark, "armour": 0, "full": full}
        yield {"id": new_id(), "entry": entry_id, "character": character_id} | numbers


def before_and_after_a_void(character_id):
    character = Character.objects.get(pk=character_id)
    before = character.health_now, character.state
    visit = Visit(Member.objects.filter(campaign=character.campaign, is_gm=True).first())
    services.heal(Tap(visit, None), character=character, healing=1)
    services.take_back(visit=visit, entry=Entry.objects.filter(kind=Kind.HEALTH).latest("created"))
    character.refresh_from_db()
    return [before, (character.health_now, character.state)]


@pytest.mark.parametrize(("wounds", "stored", "shown"), HISTORIES)
def test_in_a_file(group, wounds, stored, shown):
    file = json.loads((Path(__file__).parents[1] / "fixtures" / "campaign-v5.json").read_text())
    character = file["characters"][0]
    character["health"], character["health_lost"], character["mark"] = stored
    entry_ids = [each["id"] for each in file["entries"] if not each["voided"]]
    rows = former_wounds(wounds, character["id"], entry_ids)
    file["wounds"] = [row | {"created": character["created"]} for row in rows]
    campaign = send_campaign(group.gm, json.dumps(file)).campaign
    assert before_and_after_a_void(campaign.characters.get(name=character["name"]).pk) == [shown, shown]


@pytest.mark.one_database
def test_in_a_database(new_server):
    server = new_server(env={"DATABASE_URL": ""})
    server.data_dir.mkdir()
    path = server.data_dir / "tableside.sqlite3"
    path.write_bytes(gzip.decompress((FOLDER / "1.4.0.sqlite3.gz").read_bytes()))
    expected = {}
    with closing(sqlite3.connect(path)) as database, database:
        characters = database.execute("SELECT id, campaign_id FROM campaigns_character").fetchall()
        for (wounds, stored, shown), (pk, campaign_id) in zip(HISTORIES, characters, strict=False):
            database.execute(
                "UPDATE campaigns_character SET health = ?, health_lost = ?, mark = ? WHERE id = ?",
                (*stored, pk),
            )
            entries = database.execute(
                "SELECT id FROM rolls_entry WHERE campaign_id = ? AND NOT voided ORDER BY number",
                [campaign_id],
            )
            database.executemany(
                "INSERT INTO rolls_wound "
                '(id, created, entry_id, character_id, damage, healing, mark, armour, "full") '
                "VALUES (:id, datetime(), :entry, :character, :damage, :healing, :mark, :armour, :full)",
                former_wounds(wounds, pk, [entry_id for (entry_id,) in entries]),
            )
            expected[pk] = [shown, shown]
    server.start()
    assert len(expected) == len(HISTORIES)
    assert {pk: server.call(before_and_after_a_void, pk) for pk in expected} == expected
