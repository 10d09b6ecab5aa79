"""Who may apply a roll, to whom, and where that roll has landed so far."""

from typing import get_args

from django.db.models import QuerySet

from campaigns.access import controls
from campaigns.models import Character, Member
from rolls.log.listing import recipients_of
from rolls.log.recipients import Sort, can_land
from rolls.log.record import Record
from rolls.models import Entry, Kind, Strike, Wound
from rolls.play.visit import Visit
from rolls.rules.health import Share

SOMEONE_ELSES = "Only the GM can apply someone else’s roll."


def amount_of(roll: Entry) -> int:
    return Record.load(roll.record).result.total


def usual_sort(roll: Entry) -> Sort:
    return "healing" if Record.load(roll.record).effect == "heal" else "damage"


def is_theirs(member: Member, roll: Entry) -> bool:
    """Tell whether the member is the GM, made the roll, or plays the character who made it."""
    is_their_characters = roll.character is not None and controls(member, roll.character)
    return member.is_gm or roll.author_id == member.pk or is_their_characters


def refusal(visit: Visit, roll: Entry) -> str:
    """Say why the member can't apply this roll, which they can see, or return an empty string."""
    member = visit.member
    if not can_land(roll):
        return "Only a damage roll or a free roll can be applied."
    if not is_theirs(member, roll):
        return SOMEONE_ELSES
    if not member.is_gm:
        if not roll.is_open:
            return "Only the GM can apply a roll that is wholly or partly secret."
        if roll.call_id:
            return "This roll lands by itself, as each save comes in."
    if roll.voided:
        return "A voided roll can’t be applied."
    result = Record.load(roll.record).result
    if len(result.totals) > 1:
        return "A roll with several results can’t be applied."
    return "" if result.dice or result.modifiers else "This roll has no amount to apply."


def wounds_of(roll: Entry, character: Character | None = None) -> dict[str, Wound]:
    """Map a character's id to what the roll has done to them, secrets included.

    A secret roll's wound on a character whom the players see belongs to the entry that applied the roll.
    Given a `character`, only that character's wound is read.
    """
    applied = Entry.objects.filter(hit=roll, kind=Kind.HEALTH).values_list("pk", flat=True)
    wounds = Wound.objects.filter(entry__in=[roll.pk, *applied], entry__voided=False, sort__in=get_args(Sort))
    if character:
        wounds = wounds.filter(character=character)
    in_order = wounds.select_related("entry", "character").order_by("created")
    return {each.character_id: each for each in in_order}


def still_to_take(roll: Entry) -> list[tuple[Character, Share]]:
    """List those whom a secret spell would hurt or heal if the GM applied it, each with their share."""
    if roll.call and roll.call.pending:
        return []
    lines = (each for each in recipients_of(roll) if not (each.sort or each.by_hand))
    shares = {each.character_id: each.share for each in lines if each.share != "none"}
    found = Character.objects.filter(pk__in=shares, retired=False, health__gt=0).order_by("name")
    return [(each, shares[each.pk]) for each in found if not each.is_dead]


def shares_owed(strike: Strike) -> list[tuple[Character, Share]]:
    """List those on whom an offer of a secret roll would land, each with their share."""
    if strike.entry.kind != Kind.DAMAGE:
        return []
    return [(strike.foe, "all")] if strike.foe else still_to_take(strike.entry)


def changeable_wounds(visit: Visit, roll: Entry) -> list[Wound]:
    """List the wounds that the member may take back. A player's are those that they applied themselves."""
    if visit.member.is_gm:
        return list(wounds_of(roll).values())
    own = {each.character_id for each in recipients_of(roll) if each.by_player}
    if not own or refusal(visit, roll):
        return []
    return [each for pk, each in wounds_of(roll).items() if pk in own and visit.is_seen(each.character)]


def within_reach(visit: Visit) -> list[Character]:
    """List the party and the fighters whom the member sees, with the foes first."""
    fighters = [each.character for each in visit.round.fighters.values()] if visit.round else []
    party = _playing(visit).filter(is_npc=False).order_by("name")
    return [*sorted((each for each in fighters if each.is_npc), key=lambda each: each.created), *party]


def other_npcs(visit: Visit) -> list[Character]:
    """List the NPCs outside the fight who have health. Only the GM sees them."""
    if not visit.member.is_gm:
        return []
    npcs = _playing(visit).filter(is_npc=True, is_copy=False, health__gt=0)
    return list(npcs.exclude(pk__in=visit.round.fighters if visit.round else ()).order_by("name"))


def _playing(visit: Visit) -> QuerySet[Character]:
    return visit.campaign.characters.filter(retired=False).defer(*Character.prose_fields())


def known_to_have_it(visit: Visit, roll: Entry) -> set[str]:
    """Return the ids of the characters on whom the member knows the roll to have landed."""
    unseen = (
        set() if visit.member.is_gm else {each.character_id for each in recipients_of(roll) if each.unseen}
    )
    return wounds_of(roll).keys() - unseen
