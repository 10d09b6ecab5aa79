"""A call's options in words."""

from collections.abc import Mapping
from typing import Any

from ..values import if_any
from .conditions import CIRCUMSTANCES, CONDITIONS
from .options import Options

_SAVES = {"save": "A save", "dodge": "A dodge save"}


def describe(options: Mapping[str, Any], *, with_target: bool) -> list[str]:
    chosen = Options(**options)
    words = [
        _levels("Advantage", chosen.advantage),
        _levels("Disadvantage", chosen.disadvantage),
        *map(str, if_any("Situational", chosen.situational) + if_any("Modifier", chosen.flat)),
        *(label for key, label in CIRCUMSTANCES.items() if key in chosen.circumstances),
        _SAVES.get(chosen.save, ""),
        "Planning allowed" if chosen.allow_planning else "",
        "No automatic success" if with_target and not chosen.auto_success else "",
        *(f"{each.label} is ignored" for key, each in CONDITIONS.items() if key in chosen.ignored),
    ]
    return [each for each in words if each]


def _levels(label: str, levels: int) -> str:
    return f"{label} ×{levels}" if levels > 1 else label * levels
