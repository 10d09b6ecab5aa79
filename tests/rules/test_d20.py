import pytest

from rolls.rules import RULESETS, IllegalMove
from rolls.rules.checks import Aptitude, Check
from rolls.rules.values import Modifier

AGILITY = Modifier("Agility", 2)


def plan(aptitude, target=10, **options):
    return RULESETS["d20"].plan(Check(aptitude, target, options))


def test_a_characteristic_alone_is_never_unskilled():
    assert plan(Aptitude("Agility", 0, AGILITY, bare=True), forbid_unskilled=True).bonus == 2


@pytest.mark.parametrize(("needs_training", "forbidden"), [(True, False), (False, True)])
def test_the_skill_or_the_gm_can_rule_out_the_unskilled(needs_training, forbidden):
    with pytest.raises(IllegalMove, match="Ride can't be tried unskilled"):
        plan(Aptitude("Ride", 0, AGILITY, needs_training=needs_training), forbid_unskilled=forbidden)


def test_perception_without_a_target_says_that_it_did_nothing():
    planned = plan(Aptitude("Spot", 1, AGILITY), None, light="night")
    assert (planned.bonus, planned.modifiers[-1]) == (3, Modifier("Night", 0, "changes only a target"))
