"""Finds a character's latest roll, the only one that can take a late hero point."""

from collections.abc import Iterable, Iterator

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.models import Character
from campaigns.support.compiled import compiled
from rolls.log.record import Record
from rolls.log.visibility import Viewer, can_read, since_hidden, visible
from rolls.models import ROLL_KINDS, Audience, Entry, Kind
from rolls.rules import Ruleset
from rolls.rules.values import SUCCESSES, Outcome


def latest_rolls(viewer: Viewer, characters: list[Character]) -> Iterator[Entry]:
    """Yield each character's latest roll that the viewer knows of, unless its result is hidden from them."""
    newest = {entry.character_id: entry for entry in _newest_rolls([each.pk for each in characters])}
    for character in characters:
        latest = newest.get(character.pk)
        if latest and not can_read(viewer, latest):
            latest = _rolls(viewer).filter(character=character).order_by("-number").first()
        if latest and can_read(viewer, latest):
            latest.character = character
            yield latest


def _newest_rolls(character_ids: list[str]) -> Iterable[Entry]:
    if len(character_ids) == 1:
        return _newest_roll(*character_ids)
    newest = _standing().filter(character=OuterRef("pk")).values("pk")[:1]
    ids = Character.objects.filter(pk__in=character_ids).order_by().values_list(Subquery(newest), flat=True)
    return Entry.objects.filter(pk__in=list(filter(None, ids))).select_related("call", "challenge")


def _standing() -> QuerySet[Entry]:
    return Entry.objects.filter(kind__in=ROLL_KINDS, voided=False).order_by("-number")


@compiled
def _newest_roll(character_id: str) -> QuerySet[Entry]:
    return _standing().filter(character=character_id).select_related("call", "challenge")[:1]


def is_latest(viewer: Viewer, entry: Entry) -> bool:
    return not _rolls(viewer).filter(character=entry.character_id, number__gt=entry.number).exists()


def hero_die_refusal(ruleset: Ruleset, entry: Entry) -> str:
    """Say why the roll can't take a late hero die, or return an empty string.

    The roll's call or challenge may still refuse the die.
    """
    record = Record.load(entry.record)
    check = record.check
    if check is None or not ruleset.hero_points:
        return "A hero point can only be spent on a check."
    if entry.voided or entry.audience == Audience.GM or record.was_secret:
        return "A hero point can't be spent on this roll."
    if entry.outcome == Outcome.BODGE:
        bodge = ruleset.bodge_name.lower()
        return f"A {bodge} stands: a hero point must be declared beforehand to prevent one."
    if check.hero:
        return "This roll already had a hero die."
    return "Too late: what the roll revealed has been shown." if record.last_chance == "over" else ""


def may_take_hero_point(viewer: Viewer, roll: Entry) -> bool:
    """Tell whether a failure's text must wait for a late hero point, by the rolls that the viewer knows of.

    The margin of the miss is ignored, since it could give a hidden target away.
    """
    if roll.outcome in SUCCESSES or hero_die_refusal(viewer.ruleset, roll):
        return False
    roller = roll.character
    return roller is not None and roller.hero_points > 0 and not roller.retired and is_latest(viewer, roll)


def changes_hero_points(entry: Entry) -> bool:
    """Tell whether the entry may be news of hero points, after which a waiting text is reviewed."""
    # A late hero point is skipped, because the roll that it redraws may be a private one.
    return entry.kind in (Kind.HERO, Kind.SHEET) and not entry.redraws_id


def _rolls(viewer: Viewer) -> QuerySet[Entry]:
    return (visible(viewer) | since_hidden(viewer)).filter(kind__in=ROLL_KINDS, voided=False)
