"""Compares the number of successes with what the odds predicted."""

import math
from dataclasses import dataclass

# With less variance, the number of successes is too far from a bell curve to say what is usual.
MIN_VARIANCE = 4
# The usual range, in standard deviations. Of 20 runs of rolls, 19 stay within that range.
USUAL = 1.96


@dataclass
class Luck:
    """Sums over independent checks, each with its own chance."""

    checks: int = 0
    successes: int = 0
    expected: float = 0
    variance: float = 0

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(
            self.checks + other.checks,
            self.successes + other.successes,
            self.expected + other.expected,
            self.variance + other.variance,
        )

    def rounded(self) -> "Luck":
        """Round off the error of adding floats, so that the figures don't depend on the order of adding."""
        return Luck(self.checks, self.successes, round(self.expected, 6), round(self.variance, 6))

    @property
    def usual(self) -> range:
        """The numbers of successes that are no surprise, rounded outwards by half a success."""
        reach = USUAL * math.sqrt(max(self.variance, 0)) + 0.5
        low, high = math.ceil(self.expected - reach), math.floor(self.expected + reach)
        return range(max(low, 0), min(high, self.checks) + 1)

    @property
    def verdict(self) -> str:
        """One of "early", "usual", "lucky" and "unlucky"."""
        if self.variance < MIN_VARIANCE:
            return "early"
        if self.successes in self.usual:
            return "usual"
        return "lucky" if self.successes > self.expected else "unlucky"
