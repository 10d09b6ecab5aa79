"""The columns of skills files and characters files, shared by import and export."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from campaigns.models import Attribute, Campaign, Character, Skill
from campaigns.models.characters import MAX_ATTACKS_A_TURN
from campaigns.skills.catalog import Catalog
from campaigns.support import limits

from . import cells, counters, stat_blocks, weapons
from .numbers import Level, read_level, read_modifier


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    # The model field that stores the value. For `scores` and `levels`, `item` is the attribute's or skill's
    # id.
    field: str
    read: Callable[[str], Any]
    item: str = ""
    aliases: tuple[str, ...] = ()
    # The ruleset feature without which the column does not apply.
    needs: str = ""
    # Headings that other people's files use for this column, in `cells.squashed` form, the surest first.
    likely: tuple[str, ...] = ()
    # False for an alternative way to write another column. Imports accept it, and exports omit it.
    is_own: bool = True
    # Turns a stored value that is no name, number or flag into a cell's text.
    write: Callable[[Any], str] | None = None
    # True for the columns that `long_cells` reads. A table may have several of each.
    is_long: bool = False

    @property
    def key(self) -> str:
        """Return the column's name in forms and command options.

        Unlike `item`, the key stays the same between previews for a skill that is not saved yet.
        """
        return cells.word(self.heading)

    @property
    def target(self) -> tuple[str, str]:
        return self.field, self.item

    @property
    def is_prose(self) -> bool:
        return self.is_long and self.field in Character.prose_fields()

    def can_read(self, text: str) -> bool:
        try:
            self.read(text)
        except ValueError:
            return False
        return True

    @property
    def spellings(self) -> set[str]:
        return {self.key, *self.aliases}

    def get(self, row: Skill | Character) -> Any:
        if self.field == "levels" and isinstance(row, Character):
            return Level.of(row, self.item)
        value = getattr(row, self.field)
        return value.get(self.item, 0) if self.item else value

    def is_unset(self, value: object) -> bool:
        """Tell whether a number is the one that an empty cell stands for, and so goes without saying."""
        return self.field in ("attacks_a_turn", *limits.FIGHT_RANGES) and value == self.read("")

    def put(self, row: Skill | Character, value: Any) -> None:
        if not self.item:
            setattr(row, self.field, value)
        elif value:
            getattr(row, self.field)[self.item] = value
        else:
            getattr(row, self.field).pop(self.item, None)


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


SKILL = Column("Skill", "name", cells.name, aliases=("name", "skills", "skill name"), likely=("skillname",))
PRIMARY = Column(
    "Primary",
    "primary",
    cells.name,
    aliases=("primary attribute",),
    likely=tuple(
        role + noun
        for role in (*_words("key primary main linked governing base aligned related associated default"), "")
        for noun in _words(
            "ability attribute characteristic stat attr abilityscore abilitymodifier abilitymod attributes"
        )
    ),
)
NEEDS_TRAINING = Column(
    "Needs training",
    "needs_training",
    cells.flag,
    likely=_words("trainedonly requirestraining trainingrequired"),
)
UNTRAINED = Column(
    "Untrained",
    "needs_training",
    lambda text: not cells.flag(text),
    likely=_words("untrained useuntrained usableuntrained canuseuntrained"),
    is_own=False,
)
RETIRED = Column("Retired", "retired", cells.flag)
SKILL_DESCRIPTION = Column("Description", "description", cells.description, likely=("desc",))
SKILL_COLUMNS = (
    SKILL,
    PRIMARY,
    Column(
        "Secondary",
        "secondary",
        cells.optional_name,
        aliases=("secondary attribute",),
        needs="secondary",
        likely=_words("secondaryability secondarystat"),
    ),
    NEEDS_TRAINING,
    UNTRAINED,
    Column("Planning helps", "planning_helps", cells.flag, needs="planning"),
    Column("Group", "group", cells.optional_name, needs="groups"),
    Column("Use", "use", cells.use),
    RETIRED,
    SKILL_DESCRIPTION,
)

PARTY_HEADINGS = _words("pc pcname hero heroes players player playername")
CREATURE_HEADINGS = _words(
    "monstername creaturename npcname enemyname monster monsters creature creatures enemy enemies npc npcs"
)
NAME = Column(
    "Name",
    "name",
    cells.name,
    aliases=("character", "character name"),
    likely=("charactername", "charname", "characters", "names", *CREATURE_HEADINGS, *PARTY_HEADINGS),
)
HERO_POINTS = Column(
    "Hero points", "hero_points", partial(cells.number, within=limits.HERO_POINT_RANGE), needs="hero_points"
)
NPC = Column("NPC", "is_npc", cells.flag)
SIDE = Column("PC or NPC", "is_npc", cells.is_npc, is_own=False)
FLAGS = (NPC, SIDE, RETIRED)


def _fight_number(field: str, aliases: tuple[str, ...], likely: str) -> Column:
    read = partial(cells.noted_number, within=limits.FIGHT_RANGES[field])
    return Column(field.title(), field, read, aliases=aliases, likely=_words(likely))


# The ruleset feature of the campaigns whose sheets can come to a printed total.
TOTALS = "printed_totals"
WEAPONS = Column(
    "Weapons",
    "weapons",
    weapons.read,
    needs="weapons",
    likely=_words("weapon weapons weaponname attacks attack attackname"),
    is_long=True,
)


def _printed_column(heading: str, field: str, read: Callable[[str], Any], likely: str) -> Column:
    return Column(heading, field, read, needs=TOTALS, likely=_words(likely), is_own=False, is_long=True)


DAMAGE = replace(
    _printed_column("Damage", "damage", weapons.damage, "damage dmg damagedice weapondamage attackdamage"),
    needs="weapons",
)
TO_HIT = _printed_column(
    "To hit",
    "to_hit",
    weapons.bonus,
    "tohit attacktohit weapontohit tohitbonus attackbonus attackmod hitbonus atkbonus weaponattack attack",
)
ACTIONS = _printed_column("Actions", "actions", stat_blocks.read_actions, "actions action attacks attack")
SKILL_TOTALS = _printed_column("Skills", "skills", stat_blocks.read_totals, "skills")
SAVES = _printed_column("Saving throws", "saves", stat_blocks.read_totals, "savingthrows saves savingthrow")
NOTES = Column("Notes", "notes", str, likely=("notes", "note"), is_long=True)
DESCRIPTION = Column("Description", "description", str, likely=("description", "desc"), is_long=True)


def _read_attacks(text: str) -> int:
    return 1 if cells.is_blank(text) else cells.number(text, within=(1, MAX_ATTACKS_A_TURN))


ATTACKS_A_TURN = Column(
    "Attacks a turn",
    "attacks_a_turn",
    _read_attacks,
    needs="attacks_a_turn",
    likely=_words("attacksperturn attacksperround numberofattacks numattacks attacks multiattack"),
)
COUNTERS = Column("Counters", "counters", counters.read, write=counters.write)
FIGHT_COLUMNS = (
    _fight_number(
        "health",
        (),
        "maxhp hpmax maxhitpoints hitpointsmax maxhealth hp hitpoints averagehp avghp hpavg hpaverage health",
    ),
    _fight_number("defence", ("defense",), "ac armorclass armourclass defence"),
    _fight_number("armour", ("armor",), ""),
    ATTACKS_A_TURN,
    WEAPONS,
    TO_HIT,
    DAMAGE,
    ACTIONS,
    SAVES,
    SKILL_TOTALS,
    COUNTERS,
)


def loose_column(heading: str, field: str) -> Column:
    """Make a column for an attribute or skill when the file is read without a campaign."""
    return Column(heading, field, read_modifier, item=cells.word(heading))


def skill_columns(campaign: Campaign | None) -> list[Column]:
    return _in_ruleset(campaign, SKILL_COLUMNS)


def character_columns(campaign: Campaign | None, catalog: Catalog) -> list[Column]:
    """List the columns of a characters file.

    An attribute or skill whose name is also another column's heading gets a suffix, as in "Name (skill)". An
    attribute or skill named after a fight number keeps its heading, and the fight number gets the suffix, as
    in "Health (fight)" or "Notes (text)".
    """
    taken = {"primary", "primary attribute"}.union(
        *(column.spellings for column in (NAME, HERO_POINTS, *FLAGS))
    )

    def column(row: Attribute | Skill, field: str, read: Callable[[str], Any]) -> Column:
        heading = row.name
        while cells.word(heading) in taken:
            heading += f" ({row._meta.model_name})"
        taken.add(cells.word(heading))
        return Column(heading, field, read, row.pk)

    scores = [column(row, "scores", read_modifier) for row in catalog.attributes.values()]
    levels = [column(row, "levels", read_level) for row in catalog.skills.values()]
    others = [
        replace(each, heading=f"{each.heading} ({suffix})", aliases=()) if each.spellings & taken else each
        for suffix, columns in (("fight", FIGHT_COLUMNS), ("text", (NOTES, DESCRIPTION)))
        for each in columns
    ]
    return _in_ruleset(campaign, [NAME, *scores, HERO_POINTS, *levels, *FLAGS, *others])


def _in_ruleset(campaign: Campaign | None, columns: Iterable[Column]) -> list[Column]:
    if campaign is None:
        return list(columns)
    return [column for column in columns if not column.needs or getattr(campaign.starter.has, column.needs)]
