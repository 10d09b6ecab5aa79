import pytest

from rolls.rules import RULESETS, IllegalMove
from rolls.rules.checks import Aptitude, Check
from rolls.rules.dice import RealDice
from rolls.rules.inputs import Damage, Initiative
from rolls.rules.values import Modifier
from tests.rules.inputs import DAMAGE, INITIATIVE

ZERO = Modifier("Agility")
CLIMB = Aptitude("Climb", 1, ZERO)
SWORD = Aptitude("Sword", 1, ZERO, attack=True)
BRAWLING = Aptitude("Brawling", 1, ZERO, attack=True, brawling=True)
AGILITY = Aptitude("Agility", 0, ZERO, bare=True)
PLAIN, BETTER, WORSE = "2d8", "3d8, drop the lowest", "3d8, drop the highest"


def plan(aptitude, conditions="", **options):
    return RULESETS["2d8"].plan(Check(aptitude, 11, options, conditions=tuple(conditions.split())))


def at(*circumstances):
    return {"circumstances": circumstances}


@pytest.mark.parametrize(
    ("aptitude", "conditions", "options", "dice", "flat"),
    [
        (SWORD, "aiming", {}, BETTER, 0),
        (CLIMB, "aiming", {}, PLAIN, 0),
        (SWORD, "aiming", at("aiming"), BETTER, 0),
        (SWORD, "aiming", at("dodging"), PLAIN, 0),
        (SWORD, "", at("flanking"), PLAIN, 1),
        (SWORD, "exhausted", at("flanking"), "d8", 0),
        (CLIMB, "grappled", {}, WORSE, 0),
        (BRAWLING, "grappled", {}, PLAIN, 0),
        (AGILITY, "grappled", {"save": "dodge"}, WORSE, 0),
        (AGILITY, "grappled", {"save": "save"}, PLAIN, 0),
        (BRAWLING, "grappling", {}, BETTER, 0),
        (SWORD, "grappling", {}, PLAIN, 0),
        (SWORD, "", at("thrust"), BETTER, 0),
        (AGILITY, "stunned", {"save": "save"}, WORSE, 0),
        (CLIMB, "waking surprised", {}, WORSE, -1),
        (SWORD, "", at("long_range", "darkness", "concealed"), WORSE, -2),
        (SWORD, "slowed", at("darkness"), WORSE, -1),
        (SWORD, "slowed", at("long_range"), WORSE, 0),
        (AGILITY, "exhausted", {}, "d8", 0),
        (CLIMB, "stunned exhausted", {"ignored": ["stunned", "exhausted"]}, PLAIN, 0),
    ],
)
def test_on_checks(aptitude, conditions, options, dice, flat):
    planned = plan(aptitude, conditions, **options)
    assert (str(planned.throw), planned.bonus - aptitude.level) == (dice, flat)


def test_what_has_no_effect_stays_listed_with_the_reason():
    listed = plan(CLIMB, "aiming stunned exhausted", ignored=["stunned"], situational=2).modifiers
    assert {each.label: each.note for each in listed if each.note} == {
        "Aiming": "only helps attacks",
        "Stunned": "switched off by the GM",
        "Exhausted": "keeps one d8",
        "Situational": "+2 has no effect on one die",
    }


@pytest.mark.parametrize(
    ("kind", "conditions", "options", "faces", "total"),
    [
        ("melee", ["aiming"], {}, [2, 5, 1], 8),
        ("spell", ["aiming"], {}, [2, 5, 1], 8),
        ("ranged", ["aiming"], {}, [2, 5], 7),
        ("melee", [], at("dodging"), [2, 5], 2),
        ("ranged", [], at("dodging"), [2, 5], 7),
        ("ranged", ["stunned"], {}, [2, 5], 2),
        ("melee", ["slowed", "grappled", "exhausted"], at("flanking", "darkness"), [2, 5], 7),
        ("melee", [], DAMAGE.carried_over({"advantage": 1, "situational": 2, "flat": 3}), [2, 5, 1], 8),
    ],
)
def test_on_damage(kind, conditions, options, faces, total):
    assert (
        DAMAGE.roll(Damage(2, 6, kind=kind, options=options, conditions=conditions), RealDice(faces)).total
        == total
    )


def test_only_whole_round_effects_reach_initiative():
    assert INITIATIVE.roll(Initiative(2, conditions=("surprised",)), RealDice([9, 3, 4, 10])).totals == (3, 4)
    assert INITIATIVE.roll(Initiative(2, conditions=("slowed", "aiming")), RealDice([9, 3])).totals == (9, 3)


def test_planning_where_it_does_not_help_needs_the_gms_leave():
    locks = Aptitude("Pick Locks", 1, ZERO, planning_helps=False, intelligence=2)
    assert plan(locks, planning=True, allow_planning=True).bonus == 3
    with pytest.raises(IllegalMove, match="Planning doesn't help with Pick Locks"):
        plan(locks, planning=True)


def test_a_save_keeps_two_dice_even_on_an_untrained_skill():
    dodge = Aptitude("Dodge", 0, ZERO)
    assert [str(plan(dodge, save=save).throw) for save in ("", "dodge")] == ["d8", PLAIN]
