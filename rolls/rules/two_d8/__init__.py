"""The 2d8 ruleset."""

from collections.abc import Mapping
from typing import Any

from ..checks import Aptitude, Check, Plan
from ..inputs import Attack
from ..ruleset import Ruleset
from ..values import sum_of
from . import wording
from .check import DIFFICULTIES, plan, skill_total
from .conditions import CONDITIONS, against
from .damage import TwoD8Damage
from .initiative import TwoD8Initiative
from .ladder import THRESHOLDS
from .options import House, Options
from .teamwork import SPLIT_BONUS, TwoD8Strength


class TwoD8(Ruleset):
    name = "2d8"
    difficulties = DIFFICULTIES
    options_type = Options
    house_type = House
    conditions = CONDITIONS
    save_options = {"save": "save"}
    naturals = wording.NATURALS
    initiative = TwoD8Initiative()
    damage = TwoD8Damage()
    strength = TwoD8Strength()
    thresholds = THRESHOLDS
    split_bonus = SPLIT_BONUS
    hero_points = True
    related_skills = True
    tactics = True

    def total(self, aptitude: Aptitude, house: Mapping[str, Any]) -> int:
        return sum_of(skill_total(aptitude, House(**house)))

    def rank(self, level: int) -> str:
        return ("untrained", "apprentice", "journeyman", "master")[min((level + 2) // 3, 3)]

    def can_help(self, aptitude: Aptitude) -> bool:
        return True

    def describe(self, options: Mapping[str, Any], *, with_target: bool) -> list[str]:
        return wording.describe(options, with_target=with_target)

    def plan(self, check: Check) -> Plan:
        return plan(check)

    def is_save(self, aptitude: Aptitude, options: Mapping[str, Any]) -> bool:
        return aptitude.save or bool(options.get("save"))

    def against(self, options: dict[str, Any], attack: Attack) -> dict[str, Any]:
        return against(options, attack)
