"""What a new campaign starts with. Each ruleset has one TOML file here, named by its key."""

from functools import cache
from pathlib import Path

import msgspec


class _Data(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class StarterAttribute(_Data, frozen=True):
    name: str
    role: str = ""


class StarterSkill(_Data, frozen=True):
    name: str
    description: str
    primary: str
    secondary: str | None = None
    needs_training: bool = False
    planning_helps: bool = True
    group: str = ""
    use: str = ""


class Features(_Data, frozen=True):
    """What a ruleset's sheets and settings have. The screens leave out the rest."""

    hero_points: bool = False
    weapons: bool = False
    thrusts: bool = False
    secondary: bool = False
    planning: bool = False
    groups: bool = False
    house_rules: bool = False


class Hints(_Data, frozen=True):
    """The ruleset's own words of help, shown beside the fields."""

    scores: str
    levels: str
    # Beside a skill at level 0.
    untrained: str
    needs_training: str


class Starter(_Data, frozen=True):
    name: str
    description: str
    has: Features
    hints: Hints
    attributes: tuple[StarterAttribute, ...]
    skills: tuple[StarterSkill, ...]


@cache
def starters() -> dict[str, Starter]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {file.stem: msgspec.toml.decode(file.read_bytes(), type=Starter) for file in files}
