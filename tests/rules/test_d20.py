import pytest

from rolls.rules import RULESETS, IllegalMove
from rolls.rules.checks import Aptitude, Check
from rolls.rules.dice import RealDice
from rolls.rules.inputs import Damage
from rolls.rules.values import BODGES, CRITICALS, Modifier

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


def test_a_critical_with_dropped_dice_drops_them_from_each_set():
    damage = Damage(2, 6, keep=1, bonus=1, critical=True, house={"criticals": "always"})
    assert RULESETS["d20"].damage.roll(damage, RealDice([6, 5, 1, 2])).total == 6 + 2 + 1


@pytest.mark.parametrize(("criticals", "outcome"), [("always", "critical"), ("degrees", None)])
def test_with_no_target_a_20_is_critical_only_by_itself(criticals, outcome):
    check = Check(Aptitude("Spot", 1, AGILITY), house={"criticals": criticals})
    assert RULESETS["d20"].plan(check).roll(RealDice([20])).outcome == outcome


@pytest.mark.parametrize(
    ("options", "critical", "bodge"),
    [({}, "3/20", "1/20"), ({"advantage": 3}, "111/400", "1/400"), ({"disadvantage": 1}, "9/400", "39/400")],
)
def test_the_degrees_have_exact_chances(options, critical, bodge):
    """It takes an 8 to pass, so 18 to 20 are critical, and so is a 1."""
    house = {"criticals": "degrees", "advantage": True}
    planned = RULESETS["d20"].plan(Check(Aptitude("Spot", 1, AGILITY), 11, options, house))
    assert [str(planned.chance(of=each)) for each in (CRITICALS, BODGES)] == [critical, bodge]
