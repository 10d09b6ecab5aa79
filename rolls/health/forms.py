from django.http import QueryDict

from campaigns.models import Character
from campaigns.support.limits import FIGHT_RANGES
from rolls.models import Wound
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import number, tick
from rolls.play.visit import Visit


class HealthForm(TableForm):
    def __init__(self, data: QueryDict | None, visit: Visit, character: Character) -> None:
        super().__init__(data, visit)
        self.fields["amount"] = number("How much", 1, FIGHT_RANGES["health"][1], None)
        self.fields["amount"].required = True
        if character.armour:
            self.fields["through_armour"] = tick(f"Take armour ({character.armour}) off the damage")

    @property
    def offers_temporary(self) -> bool:
        """A table that has never met temporary health is spared its button."""
        campaign = self.visit.campaign
        given = Wound.objects.filter(character__campaign=campaign, sort="temporary")
        # Players know nothing of what an NPC was given.
        known = given if self.visit.member.is_gm else given.filter(character__is_npc=False)
        return bool(campaign.house_rules.get("dying")) or known.exists()
