"""What every viewer's picture of a campaign is made from, read once for all who are drawn together."""

from collections import defaultdict
from functools import cached_property

from campaigns.models import Weapon
from rolls.models import Strike
from rolls.rules import Ruleset

from .fight import Fight, open_fight
from .strikes import owed_strikes


class Readings:
    """It holds the GM's secrets. A visit takes from it what its viewer may know."""

    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self._fight: list[Fight | None] = []

    def fight(self, ruleset: Ruleset) -> Fight | None:
        self._fight = self._fight or [open_fight(self.campaign_id, ruleset)]
        return self._fight[0]

    def forget_fight(self) -> None:
        self._fight = []

    @cached_property
    def strikes(self) -> list[Strike]:
        return owed_strikes(self.campaign_id)

    @cached_property
    def weapons(self) -> dict[str, list[Weapon]]:
        """The weapons, by character id."""
        weapons = defaultdict(list)
        for weapon in Weapon.objects.filter(character__campaign=self.campaign_id):
            weapons[weapon.character_id].append(weapon)
        return weapons
