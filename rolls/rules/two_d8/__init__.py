"""The 2d8 ruleset."""

from collections.abc import Mapping
from typing import Any

from ..checks import Aptitude
from ..values import sum_of
from . import check, wording
from .conditions import CONDITIONS
from .options import House, Options


class TwoD8:
    key = "2d8"
    features = frozenset(
        {"naturals", "hero", "related", "obstacle", "strength", "split", "rounds", "damage", "tactics"}
    )
    difficulties = check.DIFFICULTIES
    conditions = CONDITIONS
    options_type = Options
    house_type = House
    plan = staticmethod(check.plan)
    describe = staticmethod(wording.describe)

    def total(self, aptitude: Aptitude, house: Mapping[str, Any]) -> int:
        return sum_of(check.skill_total(aptitude, House(**house)))

    def rank(self, level: int) -> str:
        return ("untrained", "apprentice", "journeyman", "master")[min((level + 2) // 3, 3)]

    def can_help(self, aptitude: Aptitude) -> bool:
        return True
