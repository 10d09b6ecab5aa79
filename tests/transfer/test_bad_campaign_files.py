"""A campaign file is untrusted: it is refused whole with a reason, or it can be played."""

import gzip
import json

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rolls.models.journal import TYPED_PAGE_LENGTH
from rolls.transfer import forms, reading
from rolls.transfer.schema import VERSION
from tests.transfer.helpers import exported, open_every_page, send_campaign


def edited(document, path, value):
    """In a path, an entry may be named by its kind."""
    *way, last = (int(step) if step.isdigit() else step for step in path.split("."))
    holder = document
    for step in way:
        by_kind = isinstance(holder, list) and isinstance(step, str)
        holder = next(row for row in holder if row["kind"] == step) if by_kind else holder[step]
    holder[last] = value(document) if callable(value) else value
    return json.dumps(document)


def assert_refused(person, file, message):
    result = send_campaign(person, file)
    assert (result.status, result.campaign) == (422, None)
    assert message in result.text


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("version", VERSION + 1, "from a newer Tableside"),
        ("format", "other", "not a campaign exported by Tableside"),
        ("campaign.ruleset", "gurps", "ruleset is none of 2d8, d20"),
        ("campaign.invite_token", "chosen", "unknown field `invite_token`"),
        ("campaign.house_rules", {"hero_die": 100}, "$.hero_die"),
        ("campaign.name", "a\0b", "NUL"),
        ("members.0.user", 1, "unknown field `user`"),
        ("members.1.id", lambda file: file["members"][0]["id"], "“members”, row 2: its id is used twice"),
        ("members.0.created", "9999-12-31T23:00:00Z", "not a believable time"),
        ("skills.0.name", "x" * 61, "$.skills[0].name"),
        (
            "skills.0.primary",
            lambda file: file["members"][0]["id"],
            "its primary is not an earlier attribute",
        ),
        ("characters.0.hero_points", 100, "$.characters[0].hero_points"),
        ("characters.0.levels", lambda file: {file["skills"][0]["id"]: -1}, "levels run from 0 to 99"),
        ("characters.0.conditions", ["cursed"], "a condition that this ruleset lacks"),
        ("weapons.0.kind", "laser", "$.weapons[0].kind"),
        ("challenges.0.goal", 0, "start at 1"),
        ("approaches.0.options", {"luck": 1}, "a key that this ruleset lacks"),
        ("calls.0.options", {"advantage": 10**30}, "a number beyond"),
        ("calls.0.skill", None, "needs a skill or attribute"),
        ("calls.0.closed", True, "a closed call can't be pending"),
        ("parts.0.role", "observer", "a check call has no observer"),
        ("parts.1.character", lambda file: file["parts"][0]["character"], "the same call and character"),
        ("rounds.0.open", True, "only one round"),
        ("rounds.0.ended", {"0" * 16: ["asleep"]}, "a condition that this ruleset lacks"),
        ("places.1.character", lambda file: file["places"][0]["character"], "the same character"),
        ("entries.2.number", 40, "without gaps"),
        ("entries.2.created", "2001-01-01T00:00:00Z", "dated before"),
        ("entries.0.redraws", lambda file: file["entries"][1]["id"], "its redraws is not an earlier"),
        ("entries.move.move.act", "cheat", "$.act"),
        ("entries.move.move.ending", "won", "no such move"),
        ("entries.move.move.options", {"planning": True}, "only numbers"),
        ("entries.move.move.who", "someone", "repeats a column"),
        ("entries.check.record", None, "rolls have a record"),
        ("entries.check.kind", "damage", "the input “damage”"),
        ("entries.check.level", 999, "differ from its record"),
        ("entries.check.faces", "8:9", "no such face"),
        ("entries.check.record.chance", "1/0", "not a fraction"),
        ("entries.check.record.check.house", {"secondary": 1}, "$.secondary"),
        ("entries.check.record.check.added", "lots", "Can’t read “lots”"),
        ("entries.check.record.extra_pool", {"Blessed d4": [0]}, "no such face"),
        ("entries.damage.record.damage.options", {"flat": "-1d4"}, "not taken off"),
        ("calls.0.options", {"flat": "+11d4"}, "at most 10 extra dice"),
        ("entries.free.record.free.formula", "9999999d6", "at most 100 dice"),
        ("entries.damage.record.damage.count", 10**9, "can't be rolled"),
        ("entries.initiative.record.initiative.actions", 0, "one initiative"),
        ("entries.strength.record.strength.strengths", [], "nobody adds"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_wrong_value_is_named(group, played_file, path, value, message):
    assert_refused(group.gm, edited(json.loads(played_file), path, value), message)


def test_private_comments_in_the_journal_have_a_limit(group, played_file):
    document = json.loads(played_file)
    document["typed_pages"][0]["text"] = "a" * (TYPED_PAGE_LENGTH + 1)
    assert_refused(group.gm, json.dumps(document), "its text is too long")


def test_a_link_cannot_reach_into_another_campaign(played, d20_group):
    file = edited(json.loads(exported(played.campaign)), "entries.check.character", d20_group.guard.pk)
    assert_refused(played.gm, file, "its character is not an earlier character in this file")


def test_damaged_and_foreign_files(group):
    file = exported(group.campaign)
    assert_refused(group.gm, file[:-200], "damaged or cut short")
    assert_refused(group.gm, gzip.compress(file)[:-20], "damaged or cut short")
    assert_refused(group.gm, "Name,Spot\nMira,1", "Skills and characters are read from")
    for depth, message in ((100_000, "nested too deeply"), (20, "Expected")):
        rules = b'"house_rules":{"hero_die":' + b"[" * depth + b"]" * depth + b"}"
        assert_refused(group.gm, file.replace(b'"house_rules":{}', rules), message)


def test_limits_of_size(group, monkeypatch):
    monkeypatch.setattr(forms.CampaignForm, "max_mb", 1)
    monkeypatch.setattr(reading, "MAX_UNPACKED_MB", 2)
    monkeypatch.setattr(reading, "MAX_ROWS", 5)
    assert_refused(group.gm, b" " * (2**20 + 1), "An upload is at most")
    assert_refused(
        group.gm, gzip.compress(b" " * (2**21 + 1)), "Unpacked, the file is over the limit of 2 MB"
    )
    assert_refused(group.gm, exported(group.campaign), "over the limit of 5 rows")


def paths(value, start=""):
    steps = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for step in steps:
        if not (isinstance(step, str) and len(step) == 16):
            yield f"{start}{step}"
            yield from paths(value[step], f"{start}{step}.")


odd_values = st.sampled_from(
    [None, True, False, 0, 1, -1, 9999, 2**63, 0.5, "", "gm", "\0", [], [[]], {}, {"": 0}]
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.integers(0, 10**6), value=odd_values | st.text(max_size=5))
def test_any_one_change_is_refused_or_playable(group, played_file, place, value):
    document = json.loads(played_file)
    places = list(paths(document))
    with transaction.atomic():
        result = send_campaign(group.gm, edited(document, places[place % len(places)], value))
        assert result.status == (200 if result.campaign else 422)
        if result.campaign:
            open_every_page(group.gm, result.campaign)
        transaction.set_rollback(True)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([b"", b"{", b'{"format":"', b"\x1f\x8b", b"\xff\xfe"]), st.binary())
def test_any_bytes_are_refused(group, start, rest):
    assert send_campaign(group.gm, start + rest).status == 422
