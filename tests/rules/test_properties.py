from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from rolls.rules import RULESETS
from rolls.rules.dice import RealDice
from rolls.rules.inputs import Damage
from rolls.rules.values import SUCCESSES
from tests.rules.inputs import DAMAGE, check_2d8, check_d20

SMALL, LEVELS = st.integers(-3, 4), st.integers(0, 3)
TOTALS = st.lists(st.integers(-4, 14), max_size=5)
HOUSE = st.fixed_dictionaries(
    {
        "hero_die": st.sampled_from([10, 8]),
        "secondary": st.sampled_from(["half", "full"]),
        "automatics": st.booleans(),
    }
)
TWO_D8 = st.fixed_dictionaries(
    {
        "level": st.integers(0, 8),
        "target": st.integers(0, 28),
        "house": HOUSE,
        "actions": st.integers(1, 3),
        "tries": st.integers(1, 12),
        **dict.fromkeys(["primary", "secondary", "situational", "flat", "dexterity"], SMALL),
        **dict.fromkeys(["advantage", "disadvantage"], LEVELS),
        **dict.fromkeys(["exhausted", "hero", "auto_success"], st.booleans()),
    }
)
D20 = st.fixed_dictionaries(
    {
        "level": st.integers(0, 12),
        "target": st.integers(0, 40),
        **dict.fromkeys(["characteristic", "flat"], SMALL),
        **dict.fromkeys(["helpers", "complementary"], TOTALS),
    }
)


def plan_2d8(inputs):
    return RULESETS["2d8"].plan(check_2d8(**inputs))


def plan_d20(inputs):
    return RULESETS["d20"].plan(check_d20(**inputs))


def one_more(inputs, name):
    return inputs | {name: inputs[name] + 1}


@given(TWO_D8)
def test_more_of_a_good_thing_never_lowers_2d8_odds(inputs):
    chance = plan_2d8(inputs).chance()
    for name in ("primary", "secondary", "advantage", "situational", "flat", "dexterity", "tries"):
        assert plan_2d8(one_more(inputs, name)).chance() >= chance
    assert plan_2d8(inputs | {"hero": True}).chance() >= chance
    for name in ("disadvantage", "target", "actions"):
        assert plan_2d8(one_more(inputs, name)).chance() <= chance


@given(TWO_D8)
def test_more_skill_never_lowers_2d8_odds(inputs):
    # The first level brings a second die, and with it any situational penalty that one die escaped.
    if inputs["level"] == 0:
        inputs["situational"] = abs(inputs["situational"])
    assert plan_2d8(one_more(inputs, "level")).chance() >= plan_2d8(inputs).chance()


@given(D20, st.integers(-4, 14))
def test_more_skill_or_help_never_lowers_d20_odds(inputs, helper):
    better = [one_more(inputs, "level"), inputs | {"helpers": [*inputs["helpers"], helper]}]
    assert min(plan_d20(each).chance() for each in better) >= plan_d20(inputs).chance()


@settings(max_examples=30)
@given(TWO_D8.map(plan_2d8) | D20.map(plan_d20))
def test_odds_equal_rolling_every_face(plan):
    sides = [plan.throw.sides] * plan.throw.count + [plan.throw.hero_die] * bool(plan.throw.hero_die)
    results = [plan.roll(RealDice(faces)) for faces in product(*(range(1, each + 1) for each in sides))]
    levels = Counter(result.level for result in results)
    assert plan.chance() == Fraction(sum(result.outcome in SUCCESSES for result in results), len(results))
    assert plan.levels() == {level: Fraction(count, len(results)) for level, count in levels.items()}
    assert all((result.level >= 0) == (result.outcome in SUCCESSES) for result in results)


class SeededDice:
    def __init__(self, random):
        self.random = random

    def roll(self, sides):
        return tuple(self.random.randint(1, each) for each in sides)


@given(
    st.tuples(st.integers(1, 6), st.integers(2, 12), st.integers(1, 6), st.integers(-15, 5)),
    st.fixed_dictionaries({"advantage": LEVELS, "disadvantage": LEVELS, "situational": SMALL}),
    st.randoms(),
)
def test_damage_adds_up_and_lies_between_nothing_and_a_fluke(weapon, options, random):
    result = DAMAGE.roll(Damage(*weapon, options=options), SeededDice(random))
    fluke = DAMAGE.roll(Damage(*weapon, critical=True, options=options), RealDice([]))
    kept = sum(die.face for die in result.dice if die.role == "kept")
    assert 0 <= result.total <= fluke.total
    assert result.total == kept + sum(each.value for each in result.modifiers)
