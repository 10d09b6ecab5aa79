"""The one step that brings a file of an earlier release up to date, as the migrations do for a database.

`upgrade_cue` and `upgrade_weapon` work on rows as they are read, `upgraded_batches` on rows as they are
saved, and `upgrade_campaign` on the campaign after that.
"""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from django.db.models import QuerySet

from campaigns.models import Campaign, Skill, Weapon
from campaigns.models.characters import deal_dice_colours
from campaigns.sheets.upgrading import give_guides
from campaigns.skills.upgrading import mark_preset_saves
from rolls.challenges.draft import setup_of
from rolls.challenges.state import challenge_states
from rolls.log.record import Record
from rolls.log.upgrading import EntryUpgrade
from rolls.models import Audience, Challenge, Cue, Entry, Kind, Place, Round, Strike
from rolls.party.reserves import update_reserves
from rolls.prep.services import DRAFTS
from rolls.prep.upgrading import setup_from_answers
from rolls.rules.values import notation

from .document import Columns, Document
from .schema import ADVENTURE, FORMAT, Section

# The first version whose cues have a setup, for each format.
_SETUPS_SINCE = {FORMAT: 5, ADVENTURE: 2}
_FORMULAS_SINCE = _SAVES_SINCE = {FORMAT: 6, ADVENTURE: 3}
_GUIDE_SINCE = {FORMAT: 7, ADVENTURE: 4}
_RESERVES_SINCE = 7
_PLACES_SINCE = 3
_LISTINGS_SINCE = 5
CUES_WITH_ANSWERS = Section("cues", Cue, left_out=(), file_names=(("setup", "answers"),))
_DICE_COUNT = Annotated[int, msgspec.Meta(ge=1, le=20)]
WEAPONS_WITH_NUMBERS = Section(
    "weapons",
    Weapon,
    former=(
        ("count", _DICE_COUNT, 1),
        ("sides", Annotated[int, msgspec.Meta(ge=2, le=100)], 6),
        ("keep", _DICE_COUNT | None, None),
        ("bonus", Annotated[int, msgspec.Meta(ge=-99, le=99)], 0),
    ),
)


def has_answers(head: Any) -> bool:
    """Tell whether the file's cues have a form's `answers` in place of a `setup`."""
    return head.version < _SETUPS_SINCE[head.format]


def upgrade_cue(row: Any, ruleset: str) -> None:
    """Convert the form's answers, which were read into `row.setup`, to a setup.

    Any other JSON is left for the checks.
    """
    try:
        answers = msgspec.json.decode(row.setup, type=dict[str, str | list[str]])
    except msgspec.DecodeError:
        return
    row.setup = msgspec.json.encode(setup_from_answers(ruleset, row.what, answers))


def has_weapon_numbers(head: Any) -> bool:
    """Tell whether the file's weapons have four numbers in place of a `formula`."""
    return head.version < _FORMULAS_SINCE[head.format]


def upgrade_weapon(row: Any) -> None:
    row.formula = notation(row.count, row.sides, row.keep, row.bonus)


def upgraded_batches(document: Document, section: Section) -> Iterator[Columns]:
    """Yield a section's rows, with fields for what an older file's entries say only in sentences."""
    upgrade = EntryUpgrade()
    for columns in document.batches(section):
        if section.model is Entry and document.version < _LISTINGS_SINCE:
            fields = (columns[name] for name in ("id", "kind", "call", "who", "text", "record"))
            for place, (pk, kind, call, who, text, stored) in enumerate(zip(*fields, strict=True)):
                record, listing = upgrade.upgraded(pk, kind, call, who, text, stored.decode())
                columns["record"][place] = (record or "null").encode()
                columns["listing"][place] = (listing or "null").encode()
        yield columns


def upgrade_skills(skills: QuerySet[Skill], document: Document) -> None:
    """Mark the saves among the skills that came from this file, if the file is too old to mark them."""
    if document.version < _SAVES_SINCE[ADVENTURE if document.is_adventure else FORMAT]:
        mark_preset_saves(skills)


def upgrade_campaign(campaign: Campaign, document: Document) -> None:
    """Upgrade an imported campaign's saves, guide, open fight, drafts and colours. Call inside `writing`."""
    deal_dice_colours(campaign.pk)
    upgrade_skills(campaign.skills.all(), document)
    if document.version < _GUIDE_SINCE[ADVENTURE if document.is_adventure else FORMAT]:
        give_guides(Campaign.objects.filter(pk=campaign.pk))
    if document.version < _PLACES_SINCE:
        for current in campaign.rounds.filter(open=True):
            _give_places(campaign, current)
    if document.version < _RESERVES_SINCE:
        update_reserves(campaign.characters.all(), Entry.objects.all())
    _move_drafts_to_a_scene(campaign)


def _give_places(campaign: Campaign, current: Round) -> None:
    """Give places in an open fight to the players' characters, and to anyone who rolled initiative in its
    last two rounds.
    """
    log = campaign.entries.filter(voided=False)
    round_ids = [current.pk]
    if current.number > 1:
        starts = log.filter(kind=Kind.ROUND, round__isnull=False).exclude(round=current)
        round_ids += starts.order_by("-number").values_list("round", flat=True)[:1]
    rolls = log.filter(round__in=round_ids, kind=Kind.INITIATIVE).order_by("number")
    initiatives = {each.character_id: each for each in rolls}
    for character in campaign.characters.filter(retired=False):
        place = Place(campaign=campaign, character=character, kin=character.name * character.is_npc)
        if initiative := initiatives.get(character.pk):
            place.unseen = character.is_npc and initiative.audience != Audience.EVERYONE
            place.actions = len(Record.load(initiative.record).result.totals)
        if initiative or (character.player_id and not character.is_npc):
            place.save(force_insert=True)
    for check in log.filter(round=current, kind=Kind.CHECK).order_by("number"):
        if not Entry.objects.filter(hit=check, voided=False).exists():
            Strike.objects.create(campaign=campaign, entry=check, in_fight=True)


def _move_drafts_to_a_scene(campaign: Campaign) -> None:
    """Turn the challenges that were never started into cues of a new scene.

    That scene becomes the current one if there is none.
    """
    drafts = campaign.challenges.filter(state=Challenge.State.DRAFT)
    if states := challenge_states(drafts.order_by("created")):
        scenes = campaign.scenes
        is_current = not scenes.filter(is_current=True).exists()
        scene = scenes.create(name=DRAFTS, position=scenes.count() + 1, is_current=is_current)
        Cue.objects.bulk_create(
            Cue(scene=scene, position=position, what=Cue.CHALLENGE, setup=setup_of(state).dump())
            for position, state in enumerate(states, 1)
        )
        drafts.delete()
