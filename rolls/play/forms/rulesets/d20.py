from typing import Any

from django import forms

from rolls.rules.d20 import D20
from rolls.rules.d20.options import PERCEPTION, House
from rolls.wording import signed

from ..fields import SwitchField, any_of, flat_modifier, number, one_of, tick
from ..niches import Niche
from .base import Occasion, switching_off

# The starter skills that are about noticing, or about avoiding notice.
_ABOUT_NOTICE = {
    *("Awareness", "Investigation", "Perception", "Search", "Spot", "Track"),
    *("Disguise", "Hide", "Sneak", "Stealth"),
}


class D20Form:
    everyday = ("target", "flat", "advantage", "disadvantage")
    against_observers: dict[str, Any] = {"opposes_perception": True}
    for_untrained = ("unskilled_penalty", "forbid_unskilled")
    niches = (
        Niche(
            lambda subject: subject.name in _ABOUT_NOTICE,
            ("noticing", "contrast", "light", "opposes_perception"),
        ),
    )

    def fields(self, occasion: Occasion) -> dict[str, forms.Field]:
        fields = _switches(occasion)
        if not occasion.sets_modifiers:
            return fields
        if occasion.kind != "challenge":
            fields["flat"] = flat_modifier("Modifier", occasion.kind)
        fields |= switching_off(occasion, D20.conditions if occasion.kind == "check" else {})
        if occasion.kind in ("damage", "initiative"):
            return fields
        house = House(**occasion.house or {})
        if occasion.by_gm and not (occasion.aptitude and occasion.aptitude.trained):
            usual = f"Empty for the usual {house.unskilled}"
            fields["unskilled_penalty"] = number("Unskilled penalty", 0, 99, None, usual)
        if occasion.by_gm and occasion.aptitude is None:
            fields["forbid_unskilled"] = tick("No unskilled attempts")
        if house.is_simple or occasion.judged_by == "rivals" or occasion.kind != "check":
            return fields
        fields |= {
            "noticing": any_of("Perception", _rows("noticing")),
            "contrast": one_of("Contrast", [("", "Ordinary"), *_rows("contrast")]),
            "light": one_of("Light", [("", "Good light"), *_rows("light")]),
        }
        if occasion.judged_by == "target":
            fields["opposes_perception"] = tick(
                "This skill opposes perception", "Then these circumstances go on the roll, not the target."
            )
        return fields


def _switches(occasion: Occasion) -> dict[str, forms.Field]:
    """Make the checkboxes for advantage and the like.

    A player may add to what the GM has set, but not take it away.
    """
    if occasion.kind in ("damage", "challenge"):
        return {}
    fixed = {} if occasion.sets_modifiers else occasion.given or {}
    return {
        each.option: SwitchField(label=each.label, required=False)
        for each in D20().switches_under(occasion.house or {})
        if not fixed.get(each.option)
    }


def _rows(group: str) -> list[tuple[str, str]]:
    return [(key, f"{row.label} {signed(row.value)}") for key, row in PERCEPTION[group].items()]
