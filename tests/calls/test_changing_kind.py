"""One form serves every kind of call, and reads only the fields of the picked kind."""

import pytest

from rolls.models import Call
from tests.campaigns.pages import errors, filled, fresh
from tests.moves import CALLED_MODES, board, log, play, tap
from tests.prep.making import every_kind, prepare_call, scene

ASSASSIN = "The assassin on the roof"


def form_for_every_kind(group, **changes):
    entered = {"subject": group.skills["Spot"].pk, "difficulty": 11, "strength_difficulty": 4}
    entered |= {"or_skill_1": group.skills["Climb"].pk, "observers": group.guard.pk, "try_length": 5}
    return filled(group.gm.get("new_call", "check")) | entered | {"reason": ASSASSIN} | changes


@pytest.mark.parametrize("mode", CALLED_MODES)
def test_each_kind_takes_its_own_fields_from_a_full_form(group, mode):
    play(group.gm, "new_call", "check", **form_for_every_kind(group, mode=mode))
    made = Call.objects.get()
    assert (made.mode, made.target) == (mode, {"strength": 4, "sneak": None}.get(mode, 11))
    has = (made.skill, made.offers_choice, made.observer_skill, made.try_length)
    expected = [mode != "strength", mode in ("check", "group"), mode == "sneak", mode == "obstacle"]
    assert list(map(bool, has)) == expected


def test_a_slip_in_another_kinds_field_stops_only_that_kind_and_is_kept(group):
    form = form_for_every_kind(group, things="lots")
    refusal = tap(group.gm, "new_call", "check", **form | {"mode": "split"})
    assert list(errors(refusal)) == ["things"]
    assert (filled(refusal)["mode"], filled(refusal)["try_length"]) == (["split"], "5")
    play(group.gm, "new_call", "check", **form)


@pytest.mark.parametrize("mode", ["obstacle", "contest", "sneak", "strength"])
def test_a_kind_that_is_always_public_waits_until_the_gm_picks_everyone(group, mode):
    form = form_for_every_kind(group, mode=mode, audience="secret")
    assert list(errors(tap(group.gm, "new_call", "check", **form))) == ["audience"]
    assert ASSASSIN not in board(group.ana) + log(group.ana)
    assert "data-words" in group.gm.get("new_call", "check", preview="chances", **form).text
    play(group.gm, "new_call", "check", **form | {"audience": "everyone"})
    assert ASSASSIN in board(group.ana)


def test_a_prepared_call_of_any_kind_is_saved_as_it_opened(group):
    for cue in every_kind(group, scene(group)):
        if cue.what in CALLED_MODES:
            play(group.gm, "edit_cue", cue, cue.what, **filled(group.gm.get("edit_cue", cue, cue.what)))
            assert (fresh(cue).what, fresh(cue).setup) == (cue.what, cue.setup)


def test_a_sneak_that_becomes_a_check_leaves_behind_what_every_sneak_has(d20_group):
    group = d20_group
    watch = {"observers": group.guard.pk, "observer_skill": group.skills["Spot"].pk}
    cue = prepare_call(group, scene(group), "Climb", mode="sneak", **watch)
    form = filled(group.gm.get("edit_cue", cue, "sneak"))
    play(group.gm, "edit_cue", cue, "sneak", **form | {"mode": "check"})
    assert (fresh(cue).what, fresh(cue).setup["options"]) == ("check", {})


def test_an_old_edit_button_opens_the_call_as_it_is_now(group):
    cue = prepare_call(group, scene(group), "Climb")
    form = filled(group.gm.get("edit_cue", cue, "check"))
    play(group.gm, "edit_cue", cue, "check", **form | {"mode": "split", "audience": "secret"})
    saved = fresh(cue).setup
    reopened = filled(group.gm.get("edit_cue", cue, "check"))
    assert (reopened["mode"], reopened["audience"]) == (["split"], ["secret"])
    play(group.gm, "edit_cue", cue, "check", **reopened)
    assert fresh(cue).setup == saved
