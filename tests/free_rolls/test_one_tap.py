"""The last formulas, and a character's saved rolls."""

import json

import pytest

from rolls.models import Entry, SavedRoll
from rolls.models.saved_rolls import MAX_SAVED_ROLLS
from tests.moves import play, refused, tap
from tests.pages import soup


def offered(response):
    return [json.loads(each["hx-vals"])["formula"] for each in soup(response).select("[hx-vals*=formula]")]


def typed(response):
    return soup(response).select_one("[name=formula]").get("value")


def save(group, formula, **more):
    return tap(group.ana, "free_roll", group.mira, formula=formula, save="on", **more)


def test_my_own_last_formulas_are_offered_once_each_and_without_their_words(group):
    for formula in ("d4", "d6", "d8", "d10", "d12 poison", "D8"):
        play(group.ana, "free_roll", group.mira, formula=formula, audience="gm")
    play(group.ben, "free_roll", formula="7d7")
    play(group.gm, "free_roll", group.mira, formula="9d9", audience="gm")
    assert offered(group.ana.get("free_roll", group.mira)) == ["d8", "d12", "d10", "d6"]
    assert offered(group.gm.get("free_roll")) == ["9d9"]


def test_others_secret_rolls_push_none_of_mine_out(group, monkeypatch):
    monkeypatch.setattr("rolls.free_rolls.panel._LOOK_BACK", 1)
    play(group.ana, "free_roll", formula="d6")
    play(group.gm, "free_roll", formula="d8", audience="gm")
    assert offered(group.ana.get("free_roll")) == ["d6"]


def test_a_stored_formula_that_is_now_refused_is_not_offered(group):
    play(group.ana, "free_roll", formula="d20")
    Entry.objects.update(what="-d20")
    assert offered(group.ana.get("free_roll")) == []


def test_a_roll_is_saved_once_and_rolls_with_its_words(group):
    label = "\"Sting\" <b>&amp; 'co' \\ +1"
    save(group, f"1W20 + 5 # {label}")
    form = save(group, "1d20+5", reason=label, audience="private")
    assert (offered(form), typed(form), Entry.objects.count()) == ([f"1d20+5 # {label}"], None, 0)
    assert soup(form).select_one("[name=audience][checked]")["value"] == "private"
    entry = play(group.ana, "free_roll", group.mira, formula=offered(form)[0], reason="at the troll")
    assert (entry.what, entry.text) == ("1d20+5", f"{label}, at the troll")
    assert offered(group.ana.get("free_roll", group.mira)) == offered(form)
    assert offered(group.ben.get("free_roll", group.tam)) == []


@pytest.mark.parametrize(("formula", "reason"), [("5d10>7", ""), ("", ""), ("d6 dagger", "x" * 200)])
def test_what_cannot_be_rolled_is_not_saved(group, formula, reason):
    assert (save(group, formula, reason=reason).status_code, SavedRoll.objects.count()) == (422, 0)


def test_saved_rolls_have_a_limit(group):
    for number in range(MAX_SAVED_ROLLS):
        group.mira.saved_rolls.create(formula=f"d6+{number}")
    assert "at most 20" in refused(group.ana, "free_roll", group.mira, formula="d8", save="on")
    assert save(group, "d6+1").status_code == 200


@pytest.mark.parametrize(("before", "after"), [("", "d4 # sling"), ("2d", "2d")])
def test_forgetting_loses_nothing_and_can_be_repeated(group, before, after):
    saved = group.mira.saved_rolls.create(formula="d4", label="sling")
    form = tap(group.ana, "free_roll", group.mira, forget=saved.pk, formula=before)
    assert (offered(form), typed(form)) == ([], after)
    assert tap(group.ana, "free_roll", group.mira, forget=saved.pk).status_code == 200


def test_a_duplicate_has_the_saved_rolls_in_their_order(group):
    for formula in ("d8", "d4", "d6"):
        group.guard.saved_rolls.create(formula=formula, label="bite")
    group.gm.post("duplicate_character", group.guard)
    for each in (group.guard, group.campaign.characters.get(name="Guard 2")):
        assert offered(group.gm.get("free_roll", each)) == ["d8 # bite", "d4 # bite", "d6 # bite"]


def test_nobody_touches_another_characters_rolls(group):
    saved = group.mira.saved_rolls.create(formula="d4")
    tap(group.ben, "free_roll", group.tam, forget=saved.pk)
    tap(group.ben, "free_roll", group.mira, forget=saved.pk)
    tap(group.ben, "free_roll", group.mira, formula="d6", save="on")
    assert list(SavedRoll.objects.all()) == [saved]
