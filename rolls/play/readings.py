"""What every viewer's picture of a campaign is made from, read once for all who are drawn together."""

from collections import defaultdict
from functools import cached_property

from campaigns.models import Weapon
from rolls.models import Strike
from rolls.rules import Ruleset

from .fight import Fight, open_fight
from .strikes import owed_strikes

_READ_SINGLY = 3


class Readings:
    """It holds the GM's secrets. A visit takes from it what its viewer may know."""

    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self._fight: list[Fight | None] = []
        self._weapons: dict[str, list[Weapon]] = {}

    def fight(self, ruleset: Ruleset) -> Fight | None:
        self._fight = self._fight or [open_fight(self.campaign_id, ruleset)]
        return self._fight[0]

    def forget_fight(self) -> None:
        self._fight = []

    @cached_property
    def strikes(self) -> list[Strike]:
        return owed_strikes(self.campaign_id)

    def weapons_of(self, character_id: str) -> list[Weapon]:
        """A move needs one character's weapons. Once a board has asked for several, all are read at once."""
        if character_id not in self._weapons and len(self._weapons) < _READ_SINGLY:
            self._weapons[character_id] = list(Weapon.objects.filter(character=character_id))
        return (
            self._weapons[character_id] if character_id in self._weapons else self._all_weapons[character_id]
        )

    @cached_property
    def _all_weapons(self) -> dict[str, list[Weapon]]:
        weapons = defaultdict(list)
        for weapon in Weapon.objects.filter(character__campaign=self.campaign_id):
            weapons[weapon.character_id].append(weapon)
        return weapons
