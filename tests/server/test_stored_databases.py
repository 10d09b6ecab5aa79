"""Every release must open the databases of the earlier ones."""

import gzip
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.test import Client

from campaigns.backend import BACKEND
from campaigns.models import Character, Member, Weapon
from rolls.log.cards import render_update
from rolls.log.visibility import Sight
from rolls.models import Entry
from rolls.rules import RULESETS
from rolls.rules.values import notation
from tests.remote_group import RemotePerson
from tests.server.stored import FOLDER


def sign_in(member):
    client = Client()
    client.force_login(member.user, backend=BACKEND)
    return RemotePerson(
        SimpleNamespace(campaign=member.campaign, user=member.user, member=member, client=client)
    )


def gms():
    return [sign_in(member) for member in Member.objects.filter(is_gm=True)]


def every_card():
    return [
        render_update(entry, Sight.ALL, RULESETS[entry.campaign.ruleset]) for entry in Entry.objects.all()
    ]


def party_colours():
    party = Character.objects.filter(is_npc=False, retired=False)
    return list(party.values_list("campaign", "dice_colour"))


def formulas():
    return dict(Weapon.objects.values_list("pk", "formula"))


def stored_formula(weapon):
    """Before 1.5, a weapon had four numbers in place of a formula."""
    if "formula" in weapon:
        return weapon["formula"]
    return notation(weapon["count"], weapon["sides"], weapon["keep"], weapon["bonus"])


def newcomers():
    return Member.objects.filter(is_newcomer=True).count()


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.gz")), ids=lambda file: file.name)
def test_it_opens_and_play_goes_on(file, new_server, remote):
    server = new_server(env={"DATABASE_URL": ""})
    server.data_dir.mkdir()
    (server.data_dir / "tableside.sqlite3").write_bytes(gzip.decompress(file.read_bytes()))
    with closing(sqlite3.connect(server.data_dir / "tableside.sqlite3")) as stored:
        stored.row_factory = sqlite3.Row
        weapons = [dict(row) for row in stored.execute("SELECT * FROM campaigns_weapon")]
    server.start()
    assert server.call(formulas) == {each["id"]: stored_formula(each) for each in weapons}
    before = server.call(every_card)
    assert len(before) > 20
    colours = server.call(party_colours)
    assert len(set(colours)) == len(colours) > 2
    assert all(colour for _, colour in colours)
    assert server.call(newcomers) == 0
    for gm in server.call(gms):
        laptop = remote(server, gm)
        for page in ("table", "party", "history", "statistics"):
            assert laptop.http.get(gm.url(page)).status_code == 200
        assert laptop.post("note", text="Years later", audience="everyone").status_code == 204
    assert len(server.call(every_card)) == len(before) + 2
