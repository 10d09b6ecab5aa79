"""The d20 table of conditions, row by row."""

import pytest

from rolls.rules import RULESETS
from rolls.rules.checks import Aptitude, Check
from rolls.rules.inputs import Attack
from rolls.rules.values import Modifier

D20 = RULESETS["d20"]
SWORD = Aptitude("Sword", 1, Modifier("Strength"), attack=True, role="strength")
CLIMB = Aptitude("Climb", 1, Modifier("Strength"), role="strength")
REFLEX = Aptitude("Reflex", 1, Modifier("Dexterity"), save=True, role="dexterity")
STRENGTH = Aptitude("Strength", 0, Modifier("Strength"), bare=True, role="strength")
WISDOM = Aptitude("Wisdom", 0, Modifier("Wisdom"), bare=True)
# Own attacks, own checks, melee attacks on them, other attacks on them, and whether they are helpless.
TABLE = {
    "blinded restrained": (-1, 0, 1, 1, False),
    "frightened poisoned": (-1, -1, 0, 0, False),
    "prone": (-1, 0, 1, -1, False),
    "invisible": (1, 0, -1, -1, False),
    "dodging": (0, 0, -1, -1, False),
    "stunned paralysed unconscious": (0, 0, 1, 1, True),
    "charmed concentrating deafened grappled": (0, 0, 0, 0, False),
}
ROWS = {key: row for keys, row in TABLE.items() for key in keys.split()}


def plan(aptitude, *own, theirs=(), melee=True, used=True, **options):
    options = D20.against(options, Attack(own, theirs, melee=melee))
    return D20.plan(Check(aptitude, 2, options, {"advantage": used, "criticals": "always"}, own))


def edge(*args, **kwargs):
    throw = plan(*args, **kwargs).throw
    return 0 if throw.count == 1 else -1 if throw.keep_low else 1


@pytest.mark.parametrize("key", D20.conditions)
def test_each_condition_does_what_its_row_says(key):
    on_them = [edge(SWORD, theirs=(key,), melee=melee) for melee in (True, False)]
    is_helpless = D20.conditions[key].skips_turn
    assert (edge(SWORD, key), edge(CLIMB, key), *on_them, is_helpless) == ROWS[key]
    assert [edge(each, key) for each in (REFLEX, WISDOM)] == [0, 0]
    fails = [plan(each, key).chance() == 0 for each in (REFLEX, STRENGTH, WISDOM, CLIMB)]
    assert fails == [is_helpless, is_helpless, False, False]


def test_advantage_never_stacks_and_any_of_one_cancels_all_of_the_other():
    assert plan(SWORD, "invisible", theirs=("prone", "blinded"), advantage=1).throw.count == 2
    assert edge(SWORD, "poisoned", theirs=("prone", "blinded"), advantage=1) == 0


def test_without_the_house_rule_only_the_failed_saves_count():
    assert edge(SWORD, "poisoned", used=False) == 0
    assert plan(REFLEX, "stunned", used=False).chance() == 0


def test_the_gm_can_switch_one_off():
    assert edge(SWORD, "poisoned", theirs=("prone",), ignored=["poisoned"]) == 1
    assert edge(SWORD, "poisoned", theirs=("prone",), ignored=["prone"]) == -1
    assert plan(REFLEX, "stunned", ignored=["stunned"]).chance() > 0
