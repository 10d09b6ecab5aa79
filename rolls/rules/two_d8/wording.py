"""What 2d8 calls its natural outcomes, and a call's options in words."""

from collections.abc import Mapping
from typing import Any

from ..modifiers import read_modifier
from ..ruleset import Natural, Rule
from ..values import Outcome, if_any
from .conditions import CIRCUMSTANCES, CONDITIONS
from .options import Options

NATURALS = {
    Outcome.BODGE: Natural(
        "Bodge", Rule("bodge", "All 1s is a bodge: it fails, and something small goes wrong.")
    ),
    Outcome.AUTO_FAILURE: Natural(
        "Automatic failure", Rule("automatic-failure", "A 3 on two dice fails, whatever the result.")
    ),
    Outcome.AUTO_SUCCESS: Natural(
        "Automatic success", Rule("automatic-success", "A 15 on two dice succeeds, whatever the result.")
    ),
    Outcome.CRITICAL: Natural(
        "Fluke", Rule("fluke", "Two 8s is a fluke: it succeeds, and does maximum damage.")
    ),
}
_SAVES = {"save": "A save", "dodge": "A dodge save"}


def describe(options: Mapping[str, Any], *, with_target: bool) -> list[str]:
    chosen = Options(**options)
    words = [
        _levels("Advantage", chosen.advantage),
        _levels("Disadvantage", chosen.disadvantage),
        *map(str, if_any("Situational", chosen.situational)),
        *read_modifier(chosen.flat).described("Modifier"),
        *(label for key, label in CIRCUMSTANCES.items() if key in chosen.circumstances),
        _SAVES.get(chosen.save, ""),
        "Planning allowed" if chosen.allow_planning else "",
        "No automatic success" if with_target and not chosen.auto_success else "",
        *(f"{each.label} is ignored" for key, each in CONDITIONS.items() if key in chosen.ignored),
    ]
    return [each for each in words if each]


def _levels(label: str, levels: int) -> str:
    return f"{label} ×{levels}" if levels > 1 else label * levels
