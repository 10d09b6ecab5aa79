from typing import Any

from campaigns.writing import writing
from rolls.log.entries import announce
from rolls.log.live import nudge
from rolls.models import Kind
from rolls.play.scene import Scene


def set_house_rules(*, scene: Scene, house_rules: dict[str, Any], changes: list[str]) -> None:
    with writing(scene.campaign):
        scene.campaign.house_rules = house_rules
        scene.campaign.save(update_fields=["house_rules"])
        announce(scene.member, Kind.TABLE, "House rules changed", text="\n".join(changes))
        nudge(scene.campaign.pk, "board")
        nudge(scene.campaign.pk, "sheet")
