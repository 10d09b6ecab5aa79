from django.http import QueryDict

from campaigns.models import Character
from campaigns.support.limits import FIGHT_RANGES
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
        # A table that has never met temporary health is spared its button.
        self.offers_temporary = bool(visit.campaign.house_rules.get("dying") or character.temporary_health)
