"""A group check: everyone rolls, and the group succeeds or fails as one."""

from collections.abc import Sequence
from fractions import Fraction


def group_succeeds(successes: int, asked: int) -> bool:
    return 2 * successes >= asked


def group_chance(chances: Sequence[Fraction]) -> Fraction:
    """Work out the exact chance that a group succeeds, from the chance of each of its members."""
    # The chance of each number of successes so far.
    spread = [Fraction(1)]
    for chance in chances:
        pairs = zip([*spread, Fraction(0)], [Fraction(0), *spread], strict=True)
        spread = [as_many * (1 - chance) + one_fewer * chance for as_many, one_fewer in pairs]
    enough = (chance for successes, chance in enumerate(spread) if group_succeeds(successes, len(chances)))
    return sum(enough, Fraction(0))
