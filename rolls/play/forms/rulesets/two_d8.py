from itertools import product
from typing import Any

from django import forms

from campaigns.models import Skill
from rolls.rules.two_d8.conditions import CIRCUMSTANCES, CONDITIONS

from ..fields import any_of, flat_modifier, number, one_of, tick
from ..niches import Niche
from .base import Occasion, switching_off

_ALLOW_PLANNING = "Allow planning, even where it doesn’t usually help"
_OF_ATTACKS = ("aiming", "dodging", "flanking", "grappling", "thrust", "long_range")


class TwoD8Form:
    everyday = ("advantage", "disadvantage")
    against_observers: dict[str, Any] = {}
    for_untrained = ()
    niches = (
        Niche(
            lambda subject: isinstance(subject, Skill) and subject.is_attack,
            choices=tuple(product(("circumstances", "ignored"), _OF_ATTACKS)),
        ),
        Niche(lambda subject: isinstance(subject, Skill) and not subject.planning_helps, ("allow_planning",)),
        Niche(lambda subject: not isinstance(subject, Skill), ("save",)),
    )

    def fields(self, occasion: Occasion) -> dict[str, forms.Field]:
        if occasion.kind == "challenge":
            return {"allow_planning": tick(_ALLOW_PLANNING)}
        fields = _modifiers(occasion) if occasion.sets_modifiers else {}
        if occasion.kind == "check":
            fields |= _check(occasion)
        return fields | switching_off(occasion, CONDITIONS)


def _modifiers(occasion: Occasion) -> dict[str, forms.Field]:
    flat = {"flat": flat_modifier("Flat modifier", occasion.kind)}
    if occasion.kind == "strength":
        return flat
    return {
        "advantage": number("Advantage", 0, 20),
        "disadvantage": number("Disadvantage", 0, 20),
        "situational": number("Situational", -20, 20),
        **flat,
    }


def _check(occasion: Occasion) -> dict[str, forms.Field]:
    aptitude, fields = occasion.aptitude, {}
    allowed = aptitude and (aptitude.planning_helps or (occasion.given or {}).get("allow_planning"))
    if aptitude and (allowed or occasion.by_gm):
        fields["planning"] = tick(f"Take a few minutes to plan ({aptitude.intelligence:+})")
    if occasion.by_gm and not allowed:
        fields["allow_planning"] = tick(_ALLOW_PLANNING)
    if occasion.sets_modifiers:
        fields["circumstances"] = any_of("Circumstances", CIRCUMSTANCES.items())
        if aptitude is None or aptitude.bare:
            fields["save"] = one_of(
                "Is it a save?", [("", "No"), ("save", "A save"), ("dodge", "A dodge save")]
            )
    if occasion.by_gm and occasion.judged_by == "target":
        fields["auto_success"] = forms.TypedChoiceField(
            label="Automatic success on 15 or 16",
            choices=[("", "As usual"), ("False", "Switched off")],
            coerce=lambda _: False,
            empty_value=None,
            initial="",
            required=False,
            widget=forms.RadioSelect,
        )
    return fields
