"""Cues store setups, which need no form. A setup that is not wholly understood is never launched."""

import pytest

from rolls.models import Call, Cue
from rolls.play.forms.casting import CastingForm
from rolls.prep.prepared import UNREADABLE
from rolls.prep.stored import read_setup
from rolls.rules import RULESETS
from tests.campaigns.pages import filled
from tests.moves import board, play, text
from tests.pages import soup
from tests.prep.making import (
    every_kind,
    launch,
    not_launched,
    prepare_call,
    prepare_challenge,
    prepare_fight,
    rows,
    scene,
)
from tests.transfer.helpers import exported, send_campaign

TEXTS = {"reason", "name", "description", "stakes", "win_text", "lose_text", "notes"}


@pytest.fixture
def vault(group):
    return scene(group, on=True)


def store(cue, setup):
    Cue.objects.filter(pk=cue.pk).update(setup=setup, launches=0)


def renamed(setup, name):
    return {f"old_{key}" if key == name else key: value for key, value in setup.items()}


def without(setup, name):
    return {key: value for key, value in setup.items() if key != name}


def test_cues_are_shown_checked_and_launched_without_their_forms(group, vault, monkeypatch):
    cues = every_kind(group, vault)
    before = rows(group, vault)
    monkeypatch.setattr(CastingForm, "__init__", lambda *args: pytest.fail("A form was made."))
    assert rows(group, vault) == before and "to check" not in text(group.gm.get("prep"))
    for cue in cues:
        launch(group, cue)
    assert board(group.gm).count("✓ Again") == len(cues)


def test_no_field_can_be_renamed_and_none_that_keeps_a_secret_can_be_missing(group, vault):
    for cue in every_kind(group, vault):
        secrets = cue.setup.keys() & {"version", "audience", "hidden_target", "who", "unseen"}
        damaged = [renamed(cue.setup, name) for name in cue.setup] + [
            without(cue.setup, name) for name in secrets
        ]
        assert read_setup(RULESETS["2d8"], cue.what, cue.setup)
        assert not [each for each in damaged if read_setup(RULESETS["2d8"], cue.what, each)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda setup: renamed(setup, "hidden_target"),
        lambda setup: setup | {"version": 2},
        lambda setup: setup | {"audience": "whisper"},
        lambda setup: setup | {"mode": "group"},
        lambda setup: setup | {"who": {"party": True, "except": []}},
        lambda setup: setup | {"options": {"light": "night"}},
        lambda setup: setup | {"options": {"advantage": 10**9}},
        lambda setup: [setup],
    ],
)
def test_a_cue_that_cannot_be_read_says_so_and_is_not_launched(group, vault, damage):
    cue = prepare_call(group, vault, "Spot", hidden_target="on", audience="private")
    store(cue, damage(cue.setup))
    assert not_launched(group, cue) == UNREADABLE
    assert f"{UNREADABLE} Fix" in board(group.gm) and "1 to check" in text(group.gm.get("prep"))


def test_an_unreadable_cue_moves_with_its_campaign_and_can_be_filled_in_again(group, vault):
    cue = prepare_call(group, vault, "Spot", hidden_target="on")
    store(cue, renamed(cue.setup, "hidden_target"))
    for file in (exported(group.campaign), group.gm.get("export_adventure").getvalue()):
        assert send_campaign(group.gm, file).campaign.scenes.get().cues.get().setup["old_hidden_target"]
    opened = group.gm.get("edit_cue", cue, "check")
    assert UNREADABLE in text(opened)
    play(group.gm, "edit_cue", cue, "check", **filled(opened) | {"subject": group.skills["Climb"].pk})
    launch(group, cue)
    assert Call.objects.get().skill.name == "Climb"


@pytest.mark.parametrize(
    ("mode", "change", "words"),
    [
        ("obstacle", {"audience": "gm"}, "Pick Everyone"),
        ("contest", {"audience": "secret"}, "Pick Everyone"),
        ("check", {"times": 3}, "has no times"),
        ("group", {"target": None}, "Pick a difficulty"),
    ],
)
def test_a_call_that_its_kind_cannot_honour_asks_to_be_fixed(group, vault, mode, change, words):
    cue = prepare_call(group, vault, "Spot", mode=mode)
    store(cue, cue.setup | change)
    assert words in not_launched(group, cue)
    assert words in text(group.gm.get("edit_cue", cue, mode))


def test_fix_shows_the_problem_beside_its_field(group, vault):
    cue = prepare_call(group, vault, "Spot")
    group.gm.post("retire_skill", group.skills["Spot"])
    assert (
        "Pick a skill or attribute."
        in soup(group.gm.get("edit_cue", cue, "check")).select_one("#div_id_subject").text
    )


def test_values_that_no_form_gives_are_shown_and_launched_or_refused(group, vault):
    guard, ruleset = group.guard.pk, RULESETS["2d8"]
    odd_values = [
        *(
            None,
            9,
            "x",
            guard,
            ["x"],
            [guard],
            {"characters": ["x"]},
            {"circumstances": ["x"], "advantage": 99},
        ),
        *([{"skill": guard}], [{"npc": group.mira.pk}]),
    ]
    cues = {cue.what: cue for cue in every_kind(group, vault)}
    for cue in (cues[what] for what in ("check", "sneak", "strength", "challenge", "fight")):
        names = sorted(cue.setup.keys() - TEXTS)
        changed = (cue.setup | {name: odd} for name in names for odd in odd_values if odd != cue.setup[name])
        for setup in (each for each in changed if read_setup(ruleset, cue.what, each)):
            store(cue, setup)
            assert group.gm.post("launch_cue", cue, launches=0).status_code in (204, 409)
            assert group.gm.get("edit_cue", cue, cue.what).status_code in (200, 422)
    assert group.gm.get("scene", vault).status_code == 200


def test_the_most_that_each_form_takes_can_be_read_back(group, vault):
    others = {
        f"or_skill_{row}": group.skills[name].pk for row, name in enumerate(("Climb", "Sneak", "Sword"), 1)
    }
    most = {"target": 199, "flat": -99, "helper_limit": 99, "reason": "x" * 200}
    prepare_call(group, vault, "Spot", **most, **others, or_target_1=-99)
    prepare_call(group, vault, "Spot", mode="obstacle", try_length=999, try_unit="day")
    prepare_call(group, vault, "Spot", mode="split", things=10)
    lengths = {
        "name": 60,
        "description": 500,
        "stakes": 200,
        "win_text": 500,
        "lose_text": 500,
        "notes": 2000,
    }
    texts = {name: "x" * length for name, length in lengths.items()}
    prepare_challenge(group, vault, "Spot", goal=100, max_failures=20, **texts)
    prepare_fight(group, vault, {group.guard: 20}, actions=RULESETS["2d8"].initiative.most_actions)
    assert "5 prepared" in text(group.gm.get("prep")) and "to check" not in text(group.gm.get("prep"))
