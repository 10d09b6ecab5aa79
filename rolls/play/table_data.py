"""Loads a campaign's fight, strikes and weapons once, for all of the boards that are rendered together."""

from collections import defaultdict
from functools import cached_property

from django.db.models import Exists, OuterRef

from campaigns.models import Weapon
from rolls.models import SavedRoll, Strike
from rolls.rules import Ruleset

from .fight import Fight, open_fight
from .strikes import owed_strikes

_READ_SINGLY = 3
_WEAPONS = Weapon.objects.annotate(
    has_saved_rolls=Exists(SavedRoll.objects.filter(character=OuterRef("character")))
)


class TableData:
    """The loaded data, including the GM's secrets. A visit takes from it only what its viewer may know."""

    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self._fight: list[Fight | None] = []
        self._weapons: dict[str, list[Weapon]] = {}
        self._saved_rolls: dict[str, list[SavedRoll]] = {}

    def fight(self, ruleset: Ruleset) -> Fight | None:
        self._fight = self._fight or [open_fight(self.campaign_id, ruleset)]
        return self._fight[0]

    def forget_fight(self) -> None:
        self._fight = []

    @cached_property
    def strikes(self) -> list[Strike]:
        return owed_strikes(self.campaign_id)

    def weapons_of(self, character_id: str) -> list[Weapon]:
        """Return a character's weapons.

        A move needs only one character's, so the first few are read singly. After that, one query reads the
        whole campaign's.
        """
        if character_id not in self._weapons and len(self._weapons) < _READ_SINGLY:
            self._weapons[character_id] = list(_WEAPONS.filter(character=character_id))
        return (
            self._weapons[character_id] if character_id in self._weapons else self._all_weapons[character_id]
        )

    def suppose_weapons(self, character_id: str, weapons: list[Weapon]) -> None:
        """Give an unsaved character its weapons, so that its odds can be worked out."""
        self._weapons[character_id] = weapons

    def saved_rolls_of(self, character_id: str) -> list[SavedRoll]:
        """Return the saved rolls of a character who has a weapon. Having none takes no query."""
        if character_id not in self._saved_rolls:
            has_any = any(vars(each)["has_saved_rolls"] for each in self.weapons_of(character_id))
            saved = SavedRoll.objects.filter(character=character_id) if has_any else ()
            self._saved_rolls[character_id] = list(saved)
        return self._saved_rolls[character_id]

    @cached_property
    def _all_weapons(self) -> dict[str, list[Weapon]]:
        weapons: dict[str, list[Weapon]] = defaultdict(list)
        for weapon in _WEAPONS.filter(character__campaign=self.campaign_id):
            weapons[weapon.character_id].append(weapon)
        return weapons
