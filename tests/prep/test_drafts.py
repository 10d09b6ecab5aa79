"""The draft challenges of earlier releases become cues, in a database and in a file."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from django.forms import model_to_dict

from rolls.models import Challenge, Cue
from tests.group import Group
from tests.moves import board, challenge
from tests.prep.making import launch
from tests.server.stored import FOLDER
from tests.server.test_stored_databases import gms
from tests.transfer.helpers import exported, send_campaign


def all_about(made):
    approaches = made.approaches.values_list("skill__name", "target", "options")
    settings = model_to_dict(made, exclude=["campaign", "characters", "state"])
    return settings, list(approaches), [each.name for each in made.characters.all()]


@pytest.mark.parametrize(
    ("ruleset", "difficulty", "options"),
    [
        ("2d8", 21, {"allow_planning": "on"}),
        ("d20", 20, {"unskilled_penalty": 0}),
        ("d20", 20, {"unskilled_penalty": 7, "forbid_unskilled": "on"}),
    ],
)
def test_a_files_drafts_launch_as_the_challenges_that_they_were(db, ruleset, difficulty, options):
    group = Group(ruleset)
    own_targets = {f"target_{group.skills[name].pk}": each for name, each in (("Spot", 0), ("Sneak", 21))}
    texts = {name: f"Its {name}\nin two lines" for name in ("description", "notes", "win_text", "lose_text")}
    texts["stakes"] = "All"
    rare = dict.fromkeys(["no_repeat", "setbacks", "hidden_target"], "on") | options
    terms = {"difficulty": difficulty, "mode": "levels", "goal": 7, "max_failures": 2}
    terms["who"] = [group.mira.pk, group.guard.pk]
    drafts = [
        challenge(group, "Climb", "Spot", "Sneak", **terms, **own_targets, **texts, **rare),
        challenge(group, "Climb", name="Plain", difficulty="", target=13, order="turns"),
    ]
    expected = list(map(all_about, drafts))
    assert drafts[0].options.keys() == options.keys()
    Challenge.objects.update(state="draft")
    file = json.loads(exported(group.campaign)) | {"version": 3, "entries": []}
    del file["scenes"], file["cues"]

    campaign = group.gm.campaign = send_campaign(group.gm, json.dumps(file)).campaign
    assert not campaign.challenges.exists()
    assert "Drafts Challenge The chase" in board(group.gm)
    for cue in Cue.objects.all():
        launch(group, cue)
    assert list(map(all_about, campaign.challenges.order_by("created"))) == expected


def cues_and_challenges():
    return list(Cue.objects.values_list("pk", "scene__campaign")), set(Challenge.objects.values_list("state"))


@pytest.mark.one_database
def test_in_a_database(new_server, remote):
    server = new_server(env={"DATABASE_URL": ""})
    server.data_dir.mkdir()
    path = server.data_dir / "tableside.sqlite3"
    path.write_bytes(gzip.decompress((FOLDER / "1.2.0.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        drafts = database.execute("UPDATE rolls_challenge SET state = 'draft' RETURNING id").fetchall()
    server.start()
    cues, left = server.call(cues_and_challenges)
    assert (len(cues), left) == (len(drafts), set())
    cue_id, campaign_id = cues[0]
    [gm] = [each for each in server.call(gms) if each.campaign.pk == campaign_id]
    laptop = remote(server, gm)
    assert "Escape over the rooftops" in laptop.http.get(gm.url("table")).text
    assert laptop.post("launch_cue", cue_id, launches=0).status_code == 204
    assert server.call(cues_and_challenges)[1] == {("pending",)}
