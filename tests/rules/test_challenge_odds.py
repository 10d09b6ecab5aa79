from fractions import Fraction
from itertools import chain, cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolls.rules import RULESETS
from rolls.rules.challenge_odds import Option, usual_play, win_chance
from rolls.rules.challenges import ChallengeRules, Move, Standing
from tests.rules.inputs import check_2d8

PARTY = frozenset("abc")


def option(who, skill, total, target=11):
    return Option(
        who, skill, RULESETS["2d8"].plan(check_2d8(level=1, primary=total - 1, target=target)).levels()
    )


def played_out(rules, play, attempts):
    """The chances of having won, and of not having finished, after so many attempts by the table's rules."""
    chances = {Standing(): Fraction(1)}
    for each in islice(chain(play.opening, cycle(play.loop)), attempts):
        before, chances = chances, {}
        for standing, chance in before.items():
            for level, odds in each.levels.items():
                after = rules.after(standing, Move("try", None, each.skill, level))
                after = Standing(after.progress, after.failures, after.state)
                chances[after] = chances.get(after, 0) + chance * odds
    won, pending = (sum(c for s, c in chances.items() if s.state == state) for state in ("won", "pending"))
    return won, pending if play.loop else 0


@st.composite
def challenges(draw):
    faces = st.lists(st.integers(-2, 3), min_size=2, max_size=4).filter(any)
    pairs = draw(
        st.dictionaries(st.tuples(st.sampled_from("abc"), st.sampled_from("xyz")), faces, min_size=1)
    )
    options = [
        Option(who, skill, {level: Fraction(die.count(level), len(die)) for level in die})
        for (who, skill), die in pairs.items()
    ]
    rules = ChallengeRules(
        draw(st.sampled_from(["successes", "levels"])),
        draw(st.integers(1, 4)),
        draw(st.integers(1, 3)),
        no_repeat=draw(st.booleans()),
        setbacks=draw(st.booleans()),
        party=draw(st.sampled_from([None, PARTY])),
    )
    return rules, options


@given(challenges())
def test_the_chance_is_that_of_playing_it_out(challenge):
    rules, options = challenge
    play = usual_play(rules, options)
    won, unfinished = played_out(rules, play, 25)
    assert won <= win_chance(rules, play) <= won + unfinished
    assert unfinished < Fraction(1, 10)


@given(challenges())
def test_the_usual_play_never_repeats_a_barred_skill(challenge):
    rules, options = challenge
    play, standing = usual_play(rules, options), Standing()
    for each in [*play.opening, *play.loop, *play.loop]:
        assert not rules.skill_refusal(standing, each.skill)
        standing = Standing(last_skill=each.skill)


def test_in_turns_everyone_attempts_and_otherwise_only_the_best():
    options = [
        option("a", "x", 2),
        option("a", "y", 0),
        option("b", "y", 8),
        Option("c", "x", {-1: Fraction(1)}),
    ]
    in_turns, any_time = (ChallengeRules("successes", 2, 1, party=party) for party in (PARTY, None))
    assert [(each.who, each.skill) for each in usual_play(in_turns, options).loop] == [("a", "x"), ("b", "y")]
    assert win_chance(in_turns, usual_play(in_turns, options)) == Fraction(9, 16) * Fraction(61, 64)
    assert win_chance(any_time, usual_play(any_time, options)) == Fraction(61, 64) ** 2


def test_a_success_that_adds_nothing_hands_the_same_standing_on():
    half = Fraction(1, 2)
    options = [Option("a", "x", {0: half, 1: half}), Option("b", "x", {0: half, -1: half})]
    rules = ChallengeRules("levels", 1, 1, party=PARTY)
    assert win_chance(rules, usual_play(rules, options)) == Fraction(2, 3)


@pytest.mark.parametrize(
    ("goal", "no_repeat", "chance"), [(9, False, 1), (1, True, Fraction(9, 16)), (2, True, 0)]
)
def test_with_no_failure_limit_only_running_out_of_attempts_loses(goal, no_repeat, chance):
    rules = ChallengeRules("successes", goal, no_repeat=no_repeat, party=PARTY)
    assert win_chance(rules, usual_play(rules, [option("a", "x", 2)])) == chance


def test_long_real_challenges_fit_the_budget_and_the_longest_do_not():
    options = [option(who, skill, total) for total, who in enumerate("abcdef") for skill in "xy"]

    def chance(*settings):
        rules = ChallengeRules(*settings, no_repeat=True, setbacks=True, party=frozenset("abcdef"))
        return win_chance(rules, usual_play(rules, options))

    assert 0 < chance("levels", 40, 5) < 1
    assert 0 < chance("successes", 30, 20) < 1
    assert chance("levels", 100, 20) is None
