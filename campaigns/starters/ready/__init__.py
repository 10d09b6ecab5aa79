"""Ready-made characters and foes.

Each starter and preset has a folder here, named by its key, with `characters.toml` and `foes.toml`. A sheet
names attributes and skills as its preset does. `campaigns.sheets.ready` fits the sheets to a campaign.
"""

from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

_FOLDER = Path(__file__).parent


class _Data(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class ReadyWeapon(_Data, frozen=True):
    """A weapon or spell. The fields are those of the `Weapon` model, with names in place of ids."""

    name: str
    formula: str = ""
    effect: Literal["attack", "save", "heal"] = "attack"
    # These four are for attacks. `to_hit` is a bonus on top of the skill's total.
    skill: str = ""
    kind: Literal["melee", "ranged", "spell"] = "melee"
    to_hit: int = 0
    thrusts: bool = False
    # The skill or attribute on which the victims save.
    save: str = ""
    save_target: int = 12
    save_share: Literal["half", "none"] = "half"


class ReadyCounter(_Data, frozen=True):
    """A counter, which starts full."""

    name: str
    full: int
    rest: Literal["short", "long", ""] = ""


class ReadySheet(_Data, frozen=True, kw_only=True):
    name: str
    # A line on who they are. It becomes a party member's notes, or an NPC's description.
    about: str
    scores: dict[str, int] = {}
    levels: dict[str, int] = {}
    health: int
    defence: int
    armour: int = 0
    attacks_a_turn: int = 1
    hero_points: int = 0
    weapons: tuple[ReadyWeapon, ...]
    counters: tuple[ReadyCounter, ...] = ()


class _File(_Data, frozen=True):
    characters: tuple[ReadySheet, ...] = ()
    foes: tuple[ReadySheet, ...] = ()


@cache
def written_sheets(preset: str, *, npcs: bool) -> tuple[ReadySheet, ...]:
    """Read the foes or the characters of a starter or preset, in the order of their file."""
    file = _FOLDER / preset / ("foes.toml" if npcs else "characters.toml")
    sheets = msgspec.toml.decode(file.read_bytes(), type=_File)
    return sheets.foes if npcs else sheets.characters
