"""What a fight's buttons and names say."""

import pytest

from campaigns.models import Character, Weapon
from rolls.rules import RULESETS
from rolls.rules.inputs import Damage
from tests.fights.brawl import order
from tests.moves import newest, play, roll, start_fight, text
from tests.pages import soup
from tests.prep.making import prepare_fight, scene


def offered(person):
    return soup(person.get("table")).select_one(".offer .btn-primary small").text


def with_criticals(brawl, criticals):
    brawl.campaign.house_rules = {"criticals": criticals}
    brawl.campaign.save()
    Weapon.objects.filter(pk=brawl.sabre.pk).update(formula="1d8+3")
    return brawl


@pytest.mark.parametrize(
    ("criticals", "face", "formula"),
    [("attacks", 20, "2d8+3"), ("attacks", 19, "1d8+3"), ("degrees", 20, "(1d8+3)×2")],
)
def test_a_hits_button_and_dialog_say_what_they_roll(d20_brawl, dice, criticals, face, formula):
    brawl = with_criticals(d20_brawl, criticals)
    brawl.begin(dice)
    dice(face)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    assert offered(brawl.ana) == formula
    assert f"Sabre: {formula}" in text(brawl.ana.get("damage", brawl.mira, brawl.sabre, hit))


def test_a_critical_by_a_hidden_margin_shows_only_to_the_gm(d20_brawl, dice):
    brawl = with_criticals(d20_brawl, "degrees")
    brawl.begin(dice)
    dice(19)
    hit = brawl.attack(brawl.mira, brawl.goblin)
    assert offered(brawl.ana) == "1d8+3"
    assert "×2" not in text(brawl.ana.get("damage", brawl.mira, brawl.sabre, hit))
    assert "(1d8+3)×2" in text(brawl.gm.get("entry", hit))


@pytest.mark.parametrize(
    ("ruleset", "damage", "formula"),
    [
        ("2d8", Damage(1, 8, bonus=3, critical=True), "11"),
        ("2d8", Damage(1, 8, bonus=3, options={"advantage": 1}), "2d8+3"),
        ("2d8", Damage(1, 8, bonus=3, options={"disadvantage": 1}), "(1d8+3)/2"),
        ("2d8", Damage(3, 6, options={"disadvantage": 1}), "3d6kl2"),
        ("2d8", Damage(4, 6, keep=2, options={"disadvantage": 1}), "4d6dh1kh2"),
        ("d20", Damage(3, 6, keep=2, bonus=-1, critical=True), "3d6kh2+3d6kh2-1"),
    ],
)
def test_a_formula_follows_whatever_changes_the_dice(ruleset, damage, formula):
    assert RULESETS[ruleset].damage.formula(damage) == formula


def test_copies_of_a_numbered_npc_keep_the_numbers_apart(brawl, dice):
    Character.objects.filter(pk=brawl.goblin.pk).update(name="Guard 2")
    dice(5, 4)
    start_fight(brawl, {brawl.goblin: 2})
    assert [line.split(" unhurt")[0] for line in order(brawl.ana)[:2]] == ["5 Guard 2 #1", "4 Guard 2 #2"]


def test_adding_foes_folds_the_rare_options_away(brawl, dice):
    brawl.begin(dice)
    assert soup(brawl.gm.get("start_fight")).select_one("details:not([open]) [name=unseen]")


def test_a_prepared_fight_opens_on_the_rare_options_that_it_has(brawl):
    prepared = scene(brawl)
    for options, is_open in (({}, False), ({"unseen": "on"}, True)):
        cue = prepare_fight(brawl, prepared, {brawl.goblin: 2}, **options)
        assert soup(brawl.gm.get("edit_cue", cue, "fight")).details.has_attr("open") == is_open


def test_a_correction_writes_minus_signs_as_cards_do(brawl, dice):
    dice(4, 4)
    made = roll(brawl, brawl.ana, brawl.mira, "Climb", target=11)
    play(brawl.gm, "correct", made, target=-2, flat=-15, all_fields="on")
    assert "now −4 against −2" in newest().text


def test_a_weapons_dialog_leaves_out_the_description_of_its_skill(brawl, dice):
    kick = brawl.add_skill("Kick", "Strength", use="attack", description="Fight with your feet.")
    boot = Weapon.objects.create(character=brawl.mira, skill=kick, name="Boot")
    brawl.begin(dice)
    assert kick.description in text(brawl.ana.get("roll", brawl.mira, kick))
    dialog = text(brawl.ana.get("attack", brawl.mira, arm=boot.pk))
    assert "Mira: Boot" in dialog and kick.description not in dialog
