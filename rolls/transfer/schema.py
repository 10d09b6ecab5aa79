"""The shape of campaign and adventure files, which follows from the models."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations

from campaigns.models import Attribute, Campaign, Character, Member, Skill, Weapon
from rolls.models import (
    Alternative,
    Approach,
    Call,
    Challenge,
    Clipping,
    Cue,
    Entry,
    FormerGoal,
    FormerSession,
    JournalPage,
    PageVersion,
    Part,
    Picture,
    Place,
    PlaySession,
    Round,
    SavedRoll,
    Scene,
    Strike,
    TypedPage,
    Wound,
)

FORMAT = "tableside-campaign"
VERSION = 8
ADVENTURE = "tableside-adventure"
ADVENTURE_VERSION = 4
ID = "[0-9a-f]{16}"
# A sneak's outcome can be this long, since it can name observers beside every sneaker.
_MAX_TEXT = 5_000_000


@dataclass(frozen=True)
class Section:
    """One list in the file: a campaign's rows of one model."""

    name: str
    model: Any
    # The lookup from a row to its campaign.
    path: str = "campaign"
    left_out: tuple[str, ...] = ("campaign",)
    order: tuple[str, ...] = ("created", "id")
    # Whether older files lack the section.
    optional: bool = False
    # Boolean fields that older files have, and that are now ignored.
    dropped: tuple[str, ...] = ()
    # The `msgspec.defstruct` definitions of fields that older files have, and that an upgrade reads.
    former: tuple[tuple[Any, ...], ...] = ()
    # Pairs of a field's name and the other name that it has in the file.
    file_names: tuple[tuple[str, str], ...] = ()
    # A filter for the rows to export. None exports all of them.
    only: models.Q | None = None
    # How many rows an export holds in memory at once.
    batch: int = 500

    @cached_property
    def fields(self) -> list[Any]:
        return [field for field in self.model._meta.concrete_fields if field.name not in self.left_out]

    @cached_property
    def links(self) -> list[Any]:
        return [field for field in self.fields if field.is_relation]

    @cached_property
    def json_names(self) -> list[str]:
        return [field.name for field in self.fields if isinstance(field, models.JSONField)]

    @cached_property
    def checks(self) -> list[tuple[Any, list[Any]]]:
        """Each check constraint of the model, and the fields that it reads."""
        return [
            (each, [field for field in self.fields if field.name in each.condition.referenced_base_fields])
            for each in self.model._meta.constraints
            if isinstance(each, models.CheckConstraint) and isinstance(each.condition, models.Q)
        ]

    @cached_property
    def row_type(self) -> Any:
        members = [_member(field) for field in self.fields] + list(self.former)
        members += [(name, bool, False) for name in self.dropped]
        return msgspec.defstruct(
            self.name,
            members,
            kw_only=True,
            forbid_unknown_fields=True,
            gc=False,
            rename=dict(self.file_names),
        )

    @cached_property
    def list_type(self) -> Any:
        return list[self.row_type]  # type: ignore[name-defined]


CAMPAIGN = Section(
    "campaign",
    Campaign,
    "pk",
    ("id", "created", "invite_token", "screen_token", "screen_shows_invite", "catalog_stamp", "has_scenes"),
)
# A row links only to rows that come before it.
SECTIONS = (
    Section("members", Member, left_out=("campaign", "user", "is_newcomer", "last_time_closed")),
    Section("attributes", Attribute),
    Section("skills", Skill),
    Section("characters", Character),
    Section("weapons", Weapon, "character__campaign"),
    Section("saved_rolls", SavedRoll, "character__campaign", (), optional=True),
    Section("sessions", PlaySession),
    Section("former_sessions", FormerSession, optional=True),
    Section("challenges", Challenge),
    Section("challenge_characters", Challenge.characters.through, "challenge__campaign", ("id",), ("id",)),
    Section("approaches", Approach, "challenge__campaign"),
    Section("former_goals", FormerGoal, "challenge__campaign", (), optional=True),
    Section("calls", Call, left_out=("campaign", "digest"), dropped=("not_an_action",)),
    Section("alternatives", Alternative, "call__campaign", optional=True),
    Section("parts", Part, "call__campaign"),
    Section("rounds", Round),
    Section("pictures", Picture, optional=True, batch=4),
    Section("entries", Entry, left_out=("campaign", "key", "digest", "search_text"), order=("number",)),
    Section("places", Place, optional=True),
    Section("strikes", Strike, optional=True),
    Section("wounds", Wound, "character__campaign", (), optional=True),
    Section("scenes", Scene, order=("position",), optional=True),
    Section("cues", Cue, "scene__campaign", (), ("scene__position", "position", "created"), optional=True),
    Section("journal_pages", JournalPage, left_out=("campaign", "search_text"), optional=True),
    Section("page_versions", PageVersion, "page__campaign", (), optional=True),
    Section("typed_pages", TypedPage, "page__campaign", (), optional=True),
    Section("clippings", Clipping, "page__campaign", (), optional=True),
)


def _unplayed(name: str, *of_play: str, only: models.Q | None = None) -> Section:
    [section] = [each for each in (CAMPAIGN, *SECTIONS) if each.name == name]
    return replace(section, left_out=(*section.left_out, *of_play), only=only)


_OF_AN_NPC = models.Q(character__is_npc=True, character__is_copy=False)
# An adventure file is a campaign file with only these sections. Fields left out take their defaults.
ADVENTURE_CAMPAIGN = _unplayed("campaign", "party_modifier", "archived")
ADVENTURE_SECTIONS = (
    _unplayed("attributes"),
    _unplayed("skills"),
    _unplayed(
        "characters",
        *("player", "picked", "retired", "retired_by_player", "absences", "is_kept_in_party"),
        *("conditions", *Character.HEALTH_FIELDS, "is_copy", "notes", "dice_colour", "delays_clue"),
        *Character.GRANT_FIELDS,
        only=models.Q(is_npc=True, is_copy=False),
    ),
    _unplayed("weapons", only=_OF_AN_NPC),
    _unplayed("saved_rolls", only=_OF_AN_NPC),
    _unplayed("pictures"),
    _unplayed("scenes", "is_current", "posted", "posted_earlier"),
    _unplayed("cues", "launches"),
)


def _member(field: Any) -> tuple[Any, ...]:
    """Return the `msgspec.defstruct` definition of one field of a row.

    A field with a default may be missing, so that files from before it was added still open.
    """
    if isinstance(field, models.JSONField):
        default = msgspec.Raw(msgspec.json.encode(field.get_default()))
        return field.name, msgspec.Raw, default
    kind = _type(field) | None if field.null else _type(field)
    if field.name in ("id", "created") or not (field.has_default() or field.blank):
        return field.name, kind
    return field.name, kind, field.get_default()


def _type(field: Any) -> Any:
    if field.is_relation:
        return str
    if field.primary_key:
        return Annotated[str, msgspec.Meta(pattern=rf"^{ID}\Z")]
    if field.choices:
        return Literal[(*(value for value, _ in field.choices), *[""] * field.blank)]
    if isinstance(field, models.CharField | models.TextField):
        length = msgspec.Meta(min_length=int(not field.blank), max_length=field.max_length or _MAX_TEXT)
        return Annotated[str, length]
    if isinstance(field, models.BinaryField):
        return Annotated[bytes, msgspec.Meta(max_length=field.max_length)]
    if isinstance(field, models.IntegerField):
        return Annotated[int, _range(field)]
    if isinstance(field, models.DateTimeField):
        return Annotated[datetime, msgspec.Meta(tz=True)]
    return {"BooleanField": bool, "FloatField": float}[field.get_internal_type()]


def _range(field: Any) -> msgspec.Meta:
    """Return the range that every database can store, with room for counters to go on counting."""
    low, high = BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()]
    lows = [each.limit_value for each in field.validators if isinstance(each, MinValueValidator)]
    highs = [each.limit_value for each in field.validators if isinstance(each, MaxValueValidator)]
    is_counter = low == 0
    return msgspec.Meta(ge=max(low, *lows), le=min(high // 2 if is_counter else high, *highs))


def _list_member(section: Section) -> Any:
    return (section.name, section.list_type, []) if section.optional else (section.name, section.list_type)


class Header(msgspec.Struct):
    format: str = ""
    version: int = 0


def _head(sections: tuple[Section, ...]) -> Any:
    """Define the type of a file whose lists are emptied, since their rows are read a few at a time."""
    members: list[Any] = [
        # The seat of the GM who downloaded the file, which the importer gets.
        ("exported_by", str | None, None),
        ("campaign", CAMPAIGN.row_type),
        *map(_list_member, sections),
    ]
    return msgspec.defstruct("Head", members, bases=(Header,), kw_only=True, forbid_unknown_fields=True)


# Each format's newest version, and the type of its head.
FORMATS = {
    FORMAT: (VERSION, _head(SECTIONS)),
    ADVENTURE: (ADVENTURE_VERSION, _head(ADVENTURE_SECTIONS)),
}
