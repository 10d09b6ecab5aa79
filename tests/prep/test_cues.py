"""Prepared calls, challenges and fights: their odds, their launch, and what becomes of them."""

import pytest
from django.forms import model_to_dict

from campaigns.models import Campaign, Character, new_id
from rolls.demo import create_demo
from rolls.models import Call, Challenge, Cue, Place, Round
from rolls.play.scene import Preparing
from rolls.play.visit import Visit
from rolls.prep.prepared import prepared
from tests.campaigns.pages import filled
from tests.group import Person
from tests.moves import CALLED_MODES, board, call, challenge, fresh, play, start_fight, tap, text, version_in
from tests.pages import soup
from tests.prep.making import (
    draft,
    every_kind,
    launch,
    not_launched,
    prepare_call,
    prepare_challenge,
    prepare_fight,
    rows,
    scene,
)


@pytest.fixture
def vault(group):
    return scene(group, on=True)


def asked(made=None):
    return sorted((made or Call.objects.first()).parts.values_list("character__name", flat=True))


def fighters():
    return sorted(Place.objects.values_list("character__name", flat=True))


def test_every_kind_says_what_it_is_and_this_partys_odds(group, vault):
    every_kind(group, vault)
    assert rows(group, vault) == [
        "Check The shaft | Climb or Sneak vs 11 or 14 · Whole party · Advantage · No automatic success · "
        "Hidden target | Mira 87% | Tam 0% untrained",
        "Group Spot vs General 11 | Whole party · Half must succeed | The group 98% | Mira 56% | Tam 95%",
        "Contest Strength | Whole party and Guard | Mira −1 | Tam +2 | Guard +1",
        "Sneak Sneak | Whole party against Guard with Spot | Mira +3 | Tam −2 untrained | Guard +2",
        "Obstacle The lock | Pick Locks vs General 11 · Whole party · A try takes 5 minutes"
        " | Mira 95% | Tam 67%",
        "Split task Spot vs General 11 | Whole party · 2 times | Mira 67% | Tam 95%",
        "Challenge The chase | 4 successes before 3 failures · Climb and Spot · Whole party | They win 97%",
        "Strength Combined strength vs Awkward 2 | Whole party | The group 56%",
        "Fight Guard ×3 | Foes: Surprised",
    ]


def test_every_kind_launches_with_one_tap_however_often_that_arrives(group, vault):
    cues = every_kind(group, vault)
    assert {each.what for each in cues} == {*CALLED_MODES, "challenge", "fight"}
    for cue in cues:
        assert [group.gm.post("launch_cue", cue, launches=0).status_code for _ in range(2)] == [204, 204]
    assert sorted(Call.objects.values_list("mode", flat=True)) == sorted([*CALLED_MODES, "split"])
    assert Call.objects.get(mode="strength").challenge == Challenge.objects.get(state="pending")
    assert dict(Challenge.objects.get().approaches.values_list("skill__name", "target")) == {
        "Climb": 11,
        "Spot": 9,
    }
    assert fighters() == ["Guard 1", "Guard 2", "Guard 3", "Mira", "Tam"]
    assert Character.objects.get(name="Guard 1").conditions == ["surprised"]
    assert board(group.gm).count("✓ Again") == len(cues)


def test_a_launch_makes_the_call_that_the_tables_form_makes_as_often_as_wanted(group, vault):
    terms = {"difficulty": 21, "audience": "private", "circumstances": "flanking", "helper_limit": 0}
    terms |= {"reason": "1234567890123456", "flat": -2, "with_attribute": group.attributes["Strength"].pk}
    cue = prepare_call(group, vault, "Spot", group.tam, **terms)
    call(group, "Spot", group.tam, **terms)
    for _ in range(2):
        launch(group, cue)
    made = [
        (model_to_dict(each, exclude=["digest", "threshold"]), asked(each)) for each in Call.objects.all()
    ]
    assert made == [made[0]] * 3


@pytest.mark.parametrize("ruleset", ["group", "d20_group"])
def test_a_form_that_is_opened_and_saved_changes_nothing(request, ruleset):
    group = request.getfixturevalue(ruleset)
    made = scene(group)
    if ruleset == "group":
        every_kind(group, made)
    else:
        prepare_call(group, made, "Spot", difficulty="", target=0, light="night", unskilled_penalty=0)
    for cue in made.cues.all():
        before = rows(group, made)
        play(group.gm, "edit_cue", cue, cue.what, **filled(group.gm.get("edit_cue", cue, cue.what)))
        assert Cue.objects.get(pk=cue.pk).setup == cue.setup
        assert rows(group, made) == before


def house(group, **rules):
    Campaign.objects.filter(pk=group.campaign.pk).update(house_rules=rules)


@pytest.mark.parametrize(
    ("ticked", "chance"), [([], "40%"), (["advantage"], "64%"), (["disadvantage"], "16%")], ids=str
)
def test_d20s_advantage_is_launched_as_it_was_ticked(d20_group, ticked, chance):
    group, made = d20_group, scene(d20_group)
    house(group, advantage=True)
    cue = prepare_call(group, made, "Spot", group.mira, difficulty=15, **dict.fromkeys(ticked, "on"))
    play(group.gm, "edit_cue", cue, "check", **filled(group.gm.get("edit_cue", cue, "check")))
    launch(group, cue)
    assert rows(group, made)[0].endswith(f"Mira {chance}")
    assert Call.objects.get().options == dict.fromkeys(ticked, 1)


def test_advantage_that_the_house_rules_lose_is_named_left_out_and_comes_back(d20_group):
    group, made = d20_group, scene(d20_group)
    house(group, advantage=True)
    cue = prepare_call(group, made, "Spot", advantage="on")
    before = rows(group, made)
    house(group)
    assert "Without Advantage (off in the house rules)." in rows(group, made)[0]
    assert "1 to check" in text(group.gm.get("prep"))
    launch(group, cue)
    assert Call.objects.get().options == {}
    house(group, advantage=True)
    assert rows(group, made) == before


def test_an_unskilled_penalty_follows_the_house_rule_unless_it_is_the_calls_own(d20_group):
    group, made = d20_group, scene(d20_group)
    for own in ("", 5, 0):
        prepare_call(group, made, "Climb", group.tam, unskilled_penalty=own)
    for penalty, chances in ((5, ["20%", "20%", "45%"]), (2, ["35%", "20%", "45%"])):
        house(group, unskilled=penalty)
        assert [row.split("| Tam ")[-1].split()[0] for row in rows(group, made)] == chances


def test_a_fight_shows_who_hits_how_often(d20_group):
    group, made = d20_group, scene(d20_group)
    for character, defence in ((group.mira, 14), (group.tam, 10), (group.guard, 12)):
        Character.objects.filter(pk=character.pk).update(defence=defence)
    prepare_fight(group, made, {group.guard: 2})
    assert rows(group, made) == ["Fight Guard ×2 | Mira hits 70% | Tam hits 30% | Guard hits 50% to 70%"]


def test_a_call_says_how_many_of_an_npc_roll(group, vault):
    spot = group.skills["Spot"].pk
    prepare_call(group, vault, "Sneak", mode="sneak", observers=group.guard.pk, observer_skill=spot)
    assert "against Guard with Spot" in board(group.gm)
    play(group.gm, "scene_cast", vault, **{f"count-{group.guard.pk}": 3})
    assert "against Guard ×3 with Spot" in board(group.gm)


def test_a_call_becomes_another_kind_and_an_old_form_asks_first(group, vault):
    cue, spot = prepare_call(group, vault, "Spot"), group.skills["Spot"].pk
    opened = version_in(group.gm.get("edit_cue", cue, "check"))
    form = filled(group.gm.get("edit_cue", cue, "check")) | {"mode": "group", "difficulty": 11}
    for _ in range(2):
        play(group.gm, "edit_cue", cue, "check", **form)
    assert "has changed" in text(tap(group.gm, "edit_cue", cue, "check", subject=spot, version=opened))
    assert fresh(cue).what == "group"


def test_a_form_sent_twice_prepares_one_and_its_preview_is_the_tables(group, vault):
    form = {"key": new_id(), "subject": group.skills["Spot"].pk, "difficulty": 11}
    for _ in range(2):
        play(group.gm, "new_cue", vault, "check", **form)
    assert (Cue.objects.count(), Call.objects.count()) == (1, 0)
    previews = (
        group.gm.get(*url, preview="chances", **form)
        for url in (["new_call", "check"], ["new_cue", vault, "check"])
    )
    assert len({each.text for each in previews}) == 1


def test_a_ruleset_prepares_only_what_it_can_play(d20_group):
    made = scene(d20_group)
    assert [d20_group.gm.get("new_cue", made, what).status_code for what in ("obstacle", "x")] == [404, 404]


def test_the_whole_party_is_the_party_of_the_day(group, vault):
    cues = prepare_call(group, vault, "Spot"), prepare_fight(group, vault, {group.guard: 1})
    group.gm.post("retire_character", group.tam)
    group.add_character("Pip", [0] * 4, {"Spot": 9}, player=Person(group.campaign, "Cy").member)
    assert rows(group, vault)[0].endswith("Mira 56% | Pip 95%")
    for cue in cues:
        launch(group, cue)
    assert (asked(), fighters()) == (["Mira", "Pip"], ["Guard", "Mira", "Pip"])


def test_with_no_party_all_can_be_prepared_and_a_call_says_that_there_is_nobody(group, vault):
    Character.objects.filter(is_npc=False).delete()
    cues = every_kind(group, vault)
    assert len(rows(group, vault)) == len(cues)
    assert not_launched(group, cues[0]) == "There is nobody to ask."


def test_a_fight_is_prepared_apart_from_the_one_that_is_on_and_joins_it(group, vault):
    start_fight(group, {group.guard: 2})
    assert "Guard 1" not in text(group.gm.get("new_cue", vault, "contest"))
    cue = prepare_fight(group, vault, {group.guard: 2})
    assert "Bring in" in board(group.gm)
    launch(group, cue)
    assert (Round.objects.count(), fighters()[3:]) == (1, ["Guard 4", "Mira", "Tam"])


def test_a_call_uses_an_action_only_if_a_fight_is_on_by_then(group, vault):
    cue = prepare_call(group, vault, "Climb", uses_action="on")
    launch(group, cue)
    start_fight(group)
    launch(group, cue)
    assert list(Call.objects.values_list("uses_action", flat=True)) == [True, False]


def test_strength_toward_a_challenge_waits_for_one(group, vault):
    cue = prepare_call(group, vault, None, mode="strength", strength_difficulty=2, challenge="newest")
    assert "No challenge is running" in not_launched(group, cue)


def test_a_new_name_is_followed(group, vault):
    prepare_call(group, vault, "Spot", group.guard)
    for view, row, name in (("skill", group.skills["Spot"], "Notice"), ("sheet", group.guard, "Sentry")):
        group.gm.post(view, row, **filled(group.gm.get(view, row)) | {"name": name})
    assert rows(group, vault) == ["Check Notice vs General 11 | Sentry | Sentry 56%"]


def test_one_who_is_named_and_loses_the_training_holds_it_up(group, vault):
    cue = prepare_call(group, vault, "Pick Locks", group.tam)
    assert " Send " in board(group.gm)
    Character.objects.filter(pk=group.tam.pk).update(levels={})
    assert "Tam can't roll that" in board(group.gm)
    assert "Tam can't roll that" in not_launched(group, cue)


def test_what_can_do_without_something_that_has_gone_says_so_and_launches(group, vault):
    ogre, spot = group.add_character("Ogre", [0] * 4, {}, is_npc=True), group.skills["Spot"]
    cues = [
        prepare_call(group, vault, "Climb", group.mira, group.tam),
        prepare_challenge(group, vault, "Climb", "Spot", **{f"target_{spot.pk}": 9}),
        prepare_fight(group, vault, {group.guard: 2, ogre: 1}),
    ]
    group.gm.post("retire_character", group.tam)
    group.gm.post("retire_skill", spot)
    group.gm.post("delete_character", ogre)
    for row, lack in zip(
        rows(group, vault), ("Tam (retired)", "Spot (retired)", "something that"), strict=True
    ):
        assert f"Without {lack}" in row
    for cue in cues:
        launch(group, cue)
    assert (asked(), fighters()) == (["Mira"], ["Guard 1", "Guard 2", "Mira"])
    assert Challenge.objects.get().approaches.get().skill.name == "Climb"


@pytest.mark.parametrize("gone", ["skill", "attribute", "character", "challenge's skill", "foe"])
def test_what_cannot_do_without_it_asks_to_be_fixed_and_never_widens(group, vault, gone):
    luck = group.campaign.attributes.create(name="Luck")
    group.attributes["Luck"] = luck
    group.add_skill("Swim", "Strength")
    cue, view, row = {
        "skill": lambda: (prepare_call(group, vault, "Spot"), "delete_skill", group.skills["Spot"]),
        "attribute": lambda: (prepare_call(group, vault, "Luck"), "delete_attribute", luck),
        "character": lambda: (prepare_call(group, vault, "Spot", group.tam), "delete_character", group.tam),
        "challenge's skill": lambda: (
            prepare_challenge(group, vault, "Swim"),
            "retire_skill",
            group.skills["Swim"],
        ),
        "foe": lambda: (prepare_fight(group, vault, {group.guard: 1}), "retire_character", group.guard),
    }[gone]()
    assert group.gm.post(view, row).status_code == 302
    assert "Pick" in not_launched(group, cue)
    assert "Without" in board(group.gm) and " Fix " in board(group.gm)
    assert soup(group.gm.get("edit_cue", cue, cue.what)).select(".field-error, .alert")


def test_what_is_brought_back_is_in_its_cues_again(group, vault):
    prepare_call(group, vault, "Spot", group.guard)
    before = rows(group, vault)
    for step in ("retire", "restore"):
        group.gm.post(f"{step}_skill", group.skills["Spot"])
        group.gm.post(f"{step}_character", group.guard)
        assert (rows(group, vault) == before) == (step == "restore")
        assert ("1 to check" in text(group.gm.get("prep"))) == (step == "retire")


def test_a_draft_from_the_table_goes_to_the_scene_that_is_on_or_makes_one(group):
    for key in [new_id()] * 2:
        assert draft(group, "Climb", key=key).status_code == 204
    assert "Drafts Challenge The chase" in board(group.gm) and "chase" not in group.ana.get("table").text
    roof = scene(group, "The roof", on=True)
    draft(group, "Spot", name="The leap")
    assert (Cue.objects.count(), Challenge.objects.count()) == (2, 0)
    launch(group, roof.cues.get())
    assert "The leap" in board(group.ana)


def test_keeping_a_draft_never_shows_players_a_change(group):
    chase = challenge(group, "Climb")
    assert "already started" in draft(group, "Climb", name="The butler", key=chase.pk).text
    draft(group, "Climb", name="The butler", url=("edit_challenge", chase))
    assert fresh(chase).name == "The chase"


def test_all_of_the_demos_adventure_is_ready_to_launch(db):
    create_demo()
    cues = list(Cue.objects.all())
    assert sorted(each.what for each in cues) == sorted(["check", "challenge", "sneak", "fight"] * 2)
    for cue in cues:
        gm = Person(cue.scene.campaign, new_id(), is_gm=True)
        assert not prepared(Preparing(Visit(gm.member), cue.scene), cue).left_out
        play(gm, "launch_cue", cue, launches=0)
