"""Switching between the ways to call never makes a call more public than the GM has said."""

import pytest

from rolls.models import Call
from tests.campaigns.pages import errors, filled
from tests.moves import board, log, play, tap
from tests.pages import soup
from tests.prep.making import prepare_call, scene

ASSASSIN = "The assassin on the roof"


def switched(group, form, mode):
    """Tap a tab, which sends along the fields that the form names."""
    carried = soup(form).select_one(".call-kinds")["hx-params"].split(",")
    return group.gm.get("new_call", mode, **{k: v for k, v in filled(form).items() if k in carried})


def spot_form(group, audience):
    said = {"subject": group.skills["Spot"].pk, "difficulty": 11, "reason": ASSASSIN, "hidden_target": "on"}
    return group.gm.get("new_call", "check", audience=audience, **said)


@pytest.mark.parametrize("mode", Call.Mode.values)
@pytest.mark.parametrize("audience", ["private", "gm", "secret"])
def test_a_look_at_another_tab_keeps_the_audience_and_the_hidden_target(group, mode, audience):
    back = filled(switched(group, switched(group, spot_form(group, audience), mode), "check"))
    assert (back["audience"], back["hidden_target"]) == ([audience], ["on"])


@pytest.mark.parametrize("mode", ["obstacle", "contest", "sneak", "strength"])
def test_a_way_that_is_always_public_waits_until_the_gm_picks_everyone(group, mode):
    form = filled(switched(group, spot_form(group, "secret"), mode)) | {
        "target": 11,
        "observers": group.guard.pk,
    }
    refusal = tap(group.gm, "new_call", mode, **form)
    assert list(errors(refusal)) == ["audience"]
    assert ASSASSIN not in board(group.ana) + log(group.ana)
    back = filled(switched(group, refusal, "check"))
    assert (back["audience"], back["hidden_target"]) == (["secret"], ["on"])
    play(group.gm, "new_call", mode, **form | {"audience": "everyone"})
    assert ASSASSIN in board(group.ana)


def test_a_public_call_is_asked_nothing_more_on_such_a_tab(group):
    assert "audience" not in filled(switched(group, spot_form(group, "everyone"), "obstacle"))


def test_the_chances_show_before_the_audience_is_settled(group):
    said = {"subject": group.skills["Spot"].pk, "difficulty": 11, "audience": "secret"}
    assert soup(group.gm.get("new_call", "obstacle", preview="chances", **said)).select("[data-words]")


def test_a_prepared_call_that_is_being_made_secret_stays_so_after_another_tab(group):
    cue = prepare_call(group, scene(group), "Spot", flat=2)
    said = {"audience": "secret", "hidden_target": "on"}
    obstacle = filled(group.gm.get("edit_cue", cue, "obstacle", **said))
    back = filled(group.gm.get("edit_cue", cue, "check", **{name: obstacle[name] for name in said}))
    assert (back["audience"], back["hidden_target"], back["flat"]) == (["secret"], ["on"], "2")
