"""Who sees what. Pages, streams, history, statistics and downloads all ask here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Campaign, Character, Member
from rolls.models import CARDLESS_KINDS, Audience, Clipping, Entry, JournalPage, Kind, PageVersion
from rolls.rules import RULESETS, Ruleset
from rolls.rules.conditions import HeldCondition, load_conditions
from rolls.rules.ruleset import provided
from rolls.rules.values import BY_MARGIN, SUCCESSES, Outcome
from rolls.wording import public_outcome

from .listing import recipients_of
from .recipients import Recipient
from .record import Record


@dataclass(frozen=True, slots=True)
class Viewer:
    """A member, or with no `member_id` the table screen, which sees what every player sees."""

    campaign_id: str
    # The campaign's ruleset, in whose words the viewer's cards are written.
    ruleset: Ruleset
    member_id: str | None = None
    is_gm: bool = False

    @classmethod
    def of(cls, member: Member) -> "Viewer":
        return cls(member.campaign_id, RULESETS[member.campaign.ruleset], member.pk, member.is_gm)

    @classmethod
    def public(cls, campaign: Campaign) -> "Viewer":
        return cls(campaign.pk, RULESETS[campaign.ruleset])


class Sight(Enum):
    NOTHING = "nothing"
    # The viewer sees that they rolled, but no dice or result.
    BLIND = "blind"
    # Dice, modifiers, result, pass or fail; nothing that gives the target away.
    NO_TARGET = "no_target"
    ALL = "all"


def sight(viewer: Viewer, entry: Entry) -> Sight:
    return Sight.NOTHING if entry.kind in CARDLESS_KINDS else _by_audience(viewer, entry)


def update_sight(viewer: Viewer, entry: Entry) -> Sight | None:
    """Return how the viewer sees the card that a new entry brings, or None if they are sent nothing.

    `Sight.NOTHING` here means that the card is to be removed from their page.
    """
    seen = _by_audience(viewer, entry)
    if seen is Sight.NOTHING:
        return None
    if entry.kind not in CARDLESS_KINDS:
        return seen
    return sight(viewer, entry.redraws) if entry.redraws else None


def _by_audience(viewer: Viewer, entry: Entry) -> Sight:
    if viewer.is_gm:
        return Sight.ALL
    if entry.audience != Audience.EVERYONE:
        if viewer.member_id is None or entry.seat_id != viewer.member_id:
            return Sight.NOTHING
        if entry.audience == Audience.GM:
            return Sight.BLIND
    return Sight.NO_TARGET if entry.hidden_target else Sight.ALL


def can_read(viewer: Viewer, entry: Entry) -> bool:
    """Whether the entry is among `readable`."""
    return sight(viewer, entry) in (Sight.NO_TARGET, Sight.ALL)


def has_seen(viewer: Viewer, entry: Entry) -> bool:
    """Tell whether the entry is among `readable` or `since_hidden`."""
    if can_read(viewer, entry) or entry.hidden_from == Audience.EVERYONE:
        return True
    was_private = entry.hidden_from == Audience.PRIVATE and viewer.member_id is not None
    return was_private and entry.character is not None and entry.character.player_id == viewer.member_id


def knows_of(viewer: Viewer, entry: Entry) -> bool:
    """Tell whether the viewer knows that the roll was made: they have seen it, or made it blind."""
    return sight(viewer, entry) is Sight.BLIND or has_seen(viewer, entry)


def reaches_further(entry: Entry, other: Entry) -> bool:
    """Tell whether some player can read the entry but not the other."""
    if other.audience == Audience.EVERYONE:
        return False
    if entry.audience != Audience.PRIVATE:
        return entry.audience == Audience.EVERYONE
    return entry.seat_id is not None and (other.audience, other.seat_id) != (Audience.PRIVATE, entry.seat_id)


def addressed(viewer: Viewer) -> QuerySet[Entry]:
    """The entries that come down the viewer's stream, those with no card included."""
    entries = Entry.objects.filter(campaign_id=viewer.campaign_id)
    if viewer.is_gm:
        return entries
    public = Q(audience=Audience.EVERYONE)
    return entries.filter(public | Q(seat_id=viewer.member_id) if viewer.member_id else public)


def visible(viewer: Viewer) -> QuerySet[Entry]:
    """The entries that the viewer gets a card for, blind ones included."""
    return addressed(viewer).exclude(kind__in=CARDLESS_KINDS)


def at_the_table(viewer: Viewer) -> QuerySet[Entry]:
    """The entries of the live log, where a round's initiative is one card. See `Entry.is_on_round_card`."""
    return visible(viewer).exclude(kind=Kind.INITIATIVE, redraws__isnull=False)


def readable(viewer: Viewer) -> QuerySet[Entry]:
    """The entries whose dice and outcome the viewer may read, count or filter by."""
    return visible(viewer).filter(result_known(viewer))


def result_known(viewer: Viewer) -> Q:
    """Narrow `visible` to `readable`, which leaves out the rolls that the viewer made blind."""
    return Q() if viewer.is_gm else ~Q(audience=Audience.GM)


def since_hidden(viewer: Viewer) -> QuerySet[Entry]:
    """The entries that the viewer could read until the GM hid them. Their effects stand; never show them."""
    theirs = Character.objects.filter(player=viewer.member_id).values("pk")
    own = Q(hidden_from=Audience.PRIVATE, character__in=theirs) if viewer.member_id else Q()
    return Entry.objects.filter(Q(hidden_from=Audience.EVERYONE) | own, campaign_id=viewer.campaign_id)


def target_known(viewer: Viewer) -> Q:
    """Narrow `readable` to the rolls whose target, odds and success level the viewer may know."""
    return Q() if viewer.is_gm else Q(hidden_target=False)


def degree_known(viewer: Viewer) -> Q:
    """Narrow `readable` to the rolls that the viewer may find, count or list as criticals and bodges."""
    return Q() if viewer.is_gm else ~Q(hidden_target=True, outcome__in=BY_MARGIN)


def may_hide_critical(hit: Entry, ruleset: Ruleset, house: Mapping[str, Any]) -> bool:
    """Tell whether players can't know if a hit was critical. The answer itself is no secret from them."""
    return hit.hidden_target and hit.outcome != Outcome.CRITICAL and ruleset.margin_rule(house) is not None


def known_recipients(entry: Entry, *, is_gm: bool) -> list[Recipient]:
    """List those on whom a roll has landed, for a viewer who can read that roll."""
    if is_gm:
        return [msgspec.structs.replace(each, share_hidden=False) for each in recipients_of(entry)]
    return [
        # A share that has not landed yet may come from a secret save.
        msgspec.structs.replace(each, share="all") if each.share_hidden or not each.sort else each
        for each in recipients_of(entry)
        if not each.unseen
    ]


def tells_gm_more(entry: Entry) -> bool:
    """Tell whether a new entry brings the GM a fuller card than it brings a player of the same `Sight`."""
    shown = entry.redraws if entry.redraws_id and entry.redraws else entry
    return any(each.unseen or each.share_hidden for each in recipients_of(shown))


def conditions_seen(viewer: Viewer, character: Character) -> list[HeldCondition]:
    """List the conditions that the viewer may know of, on a character whom the viewer sees."""
    return [each for each in load_conditions(character.conditions) if viewer.is_gm or not each.secret]


def as_seen(record: Record, ruleset: Ruleset, *, knows_target: bool) -> Record:
    """Remove what would give a hidden target away: an outcome that depends on the target, and its damage."""
    if knows_target:
        return record
    result, damage = record.result, record.damage
    if damage:
        result = provided(ruleset.damage).before_margin(damage, result)
        damage = replace(damage, critical=False)
    elif result.outcome in BY_MARGIN:
        result = replace(result, outcome=Outcome.SUCCESS if result.outcome in SUCCESSES else Outcome.FAILURE)
    else:
        result = replace(result, outcome=public_outcome(result.outcome))
    return msgspec.structs.replace(record, result=result, damage=damage)


def journal_pages(viewer: Viewer) -> QuerySet[JournalPage]:
    """The pages that the viewer may read and write, deleted ones included."""
    pages = JournalPage.objects.filter(campaign_id=viewer.campaign_id)
    return pages if viewer.is_gm else pages.filter(gm_only=False)


def journal_versions(viewer: Viewer) -> QuerySet[PageVersion]:
    """The earlier versions of those pages. A player never gets one that was written for the GMs."""
    versions = PageVersion.objects.filter(page__in=journal_pages(viewer))
    return versions if viewer.is_gm else versions.filter(gm_only=False)


def journal_clippings(viewer: Viewer) -> QuerySet[Clipping]:
    """The cards on those pages. Even a GM gets only the cards that everyone still sees."""
    public = visible(replace(viewer, member_id=None, is_gm=False)).filter(pk=OuterRef("entry"))
    return Clipping.objects.filter(Exists(public), page__in=journal_pages(viewer))
