"""While a prepared call is edited, a look at another kind's tab undoes none of the changes."""

from tests.campaigns.pages import filled, fresh
from tests.moves import play
from tests.pages import soup
from tests.prep.making import prepare_call, scene


def there_and_back(group, cue, *others, **changes):
    """Edit the cue's form, visit the other tabs and return. A change to None unticks its field."""
    form = group.gm.get("edit_cue", cue, cue.what)
    for mode in (*others, cue.what):
        carried = soup(form).select_one(".call-kinds")["hx-params"].split(",")
        sent = {name: value for name, value in (filled(form) | changes).items() if value is not None}
        form = group.gm.get("edit_cue", cue, mode, **{name: sent[name] for name in carried if name in sent})
        changes = {}
    return form


def saved(group, cue, form):
    play(group.gm, "edit_cue", cue, cue.what, **filled(form))
    return fresh(cue).setup


def test_what_was_unticked_stays_unticked(group):
    cue = prepare_call(group, scene(group), "Climb", hidden_target="on", circumstances="aiming", flat=2)
    form = there_and_back(group, cue, "group", hidden_target=None, circumstances=None)
    setup = saved(group, cue, form)
    assert (setup["hidden_target"], setup["options"]) == (False, {"flat": 2})


def test_what_the_other_tab_lacks_or_leaves_alone_stays_as_it_was_saved(group):
    secrets = {"audience": "secret", "hidden_target": "on"}
    options = {"circumstances": "aiming", "flat": 2, "or_skill_1": group.skills["Spot"].pk}
    cue = prepare_call(group, scene(group), "Sneak", group.mira, **options, **secrets)
    for other in ("group", "contest", "sneak", "obstacle", "strength", "split"):
        assert saved(group, cue, there_and_back(group, cue, other)) == cue.setup, other
    assert saved(group, cue, there_and_back(group, cue, "sneak", "contest", "group")) == cue.setup


def test_a_difficulty_from_another_tab_replaces_the_saved_target(group):
    cue = prepare_call(group, scene(group), "Climb", target=13)
    form = group.gm.get("edit_cue", cue, "check", difficulty=14, target="")
    assert saved(group, cue, form)["target"] == 14


def test_a_problem_that_was_mended_is_not_shown_again(group):
    cue = prepare_call(group, scene(group), "Dagger")
    group.gm.post("retire_skill", group.skills["Dagger"])
    assert "Pick a skill or attribute." in group.gm.get("edit_cue", cue, "check").text
    form = there_and_back(group, cue, "group", subject=group.skills["Spot"].pk)
    assert "Pick a skill or attribute." not in form.text
