"""A fight that is open in a file or database of release 1.0.0 can be played on."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rolls.models import Place, Strike
from tests.fights.brawl import order
from tests.moves import board, newest, next_round, play
from tests.server.stored import FOLDER
from tests.server.test_stored_databases import gms
from tests.transfer.helpers import send_campaign


def test_in_a_file(group):
    file = json.loads((Path(__file__).parent.parent / "fixtures" / "campaign-v1.json").read_text())
    file["rounds"][0]["open"] = True
    [tam] = [each for each in file["characters"] if each["name"] == "Old Tam"]
    tam["is_npc"] = True
    for entry in file["entries"]:
        if (entry["kind"], entry["character"]) == ("initiative", tam["id"]):
            entry["audience"] = "gm"
    campaign = group.gm.campaign = send_campaign(group.gm, json.dumps(file).encode()).campaign
    assert sorted(" ".join(row.split()[1:]) for row in order(group.gm)) == [
        "Björn ✓ Axe",
        "Mira ✓ Dagger",
        "Old Tam unseen",
    ]
    assert "Mira" in board(group.gm)
    mira = campaign.characters.get(name="Mira")
    play(group.gm, "damage", mira, mira.weapons.get(), newest(what="Dagger", round__isnull=False))
    next_round(group)
    assert (newest(kind="initiative").who, newest(kind="initiative").audience) == ("Old Tam", "gm")


def fight_in_the_database():
    places = Place.objects.select_related("character")
    return (
        sorted(each.character.name for each in places),
        Strike.objects.count(),
        {each.campaign_id for each in places},
    )


@pytest.mark.one_database
def test_in_a_database(new_server, remote):
    server = new_server(env={"DATABASE_URL": ""})
    server.data_dir.mkdir()
    path = server.data_dir / "tableside.sqlite3"
    path.write_bytes(gzip.decompress((FOLDER / "1.0.0.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        [(round_id,)] = database.execute("UPDATE rolls_round SET open = 1 RETURNING id")
    server.start()
    names, strikes, [campaign_id] = server.call(fight_in_the_database)
    assert (names, strikes) == (["Björn", "Mira", "Old Tam"], 2)
    [gm] = [each for each in server.call(gms) if each.campaign.pk == campaign_id]
    laptop = remote(server, gm)
    assert laptop.post("next_round", round=round_id).status_code == 204
    assert "Initiative to come" in laptop.http.get(gm.url("table")).text
