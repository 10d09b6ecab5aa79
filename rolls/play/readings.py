"""What every viewer's picture of a campaign is made from, read once for all who are drawn together."""

from collections import defaultdict
from functools import cached_property

from campaigns.models import Weapon

from .rounds import RoundRolls, open_round


class Readings:
    """It holds the GM's secrets. A visit takes from it what its viewer may know."""

    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id

    @cached_property
    def round(self) -> RoundRolls | None:
        return open_round(self.campaign_id)

    @cached_property
    def weapons(self) -> dict[str, list[Weapon]]:
        """The weapons, by character id."""
        weapons = defaultdict(list)
        for weapon in Weapon.objects.filter(character__campaign=self.campaign_id):
            weapons[weapon.character_id].append(weapon)
        return weapons
