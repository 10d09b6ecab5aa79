"""Who is away: marked for tonight, or in reserve. Call these inside `writing`."""

from collections.abc import Iterable
from datetime import timedelta

from django.dispatch import Signal

from campaigns.models import Campaign, Character, absences
from rolls.log.entries import SESSION_GAP, open_session_id
from rolls.log.live import nudge, topics
from rolls.models import Entry

from .reserves import update_reserves

# How long a mark waits for the evening's session to begin. Within a session, a mark lasts for `SESSION_GAP`,
# so that it never outlives a session that nobody ended.
_UNTIL_PLAY = timedelta(hours=18)

# Characters of the `campaign` have gone away or come back. The transaction is still open.
attendance_changed = Signal()
# A party member, the `character`, has gone down or died. The transaction is still open.
fell = Signal()


def set_away(campaign: Campaign, character: Character, *, away: bool) -> None:
    """Mark a freshly read party member as away tonight, or as here. One in reserve then joins for good."""
    if character.is_away == away:
        return
    if away:
        length = SESSION_GAP if open_session_id(campaign.pk) else _UNTIL_PLAY
        character.absences = absences.leaving(character.absences, length)
    else:
        character.is_kept_in_party |= character.is_in_reserve
        character.absences = absences.returning(character.absences)
    character.save(update_fields=["absences", "is_kept_in_party"])
    _tell(campaign)


def review_reserves(campaign: Campaign) -> None:
    if update_reserves(campaign.characters.all(), Entry.objects.all()):
        _tell(campaign)


def leave_reserve(character: Character) -> None:
    """Take in a character who has just rolled in the open. The roll itself settles what it counts toward."""
    character.absences = absences.returning(character.absences)
    character.save(update_fields=["absences"])
    nudge(character.campaign_id, topics.BOARD)


def follow_fall_or_rise(character: Character) -> None:
    """Stop waiting for a party member who has fallen, or ask one who is up again."""
    if character.is_down:
        fell.send(Character, character=character)
    nudge(character.campaign_id, topics.BOARD)


def hold_marks(campaign_id: str) -> None:
    """Make the marks that were waiting for a session last through the one that has just begun."""
    for character in _marked(campaign_id):
        character.absences = absences.leaving(character.absences, SESSION_GAP)
        character.save(update_fields=["absences"])
        nudge(campaign_id, topics.BOARD)


def end_marks(campaign: Campaign) -> None:
    for character in _marked(campaign.pk):
        set_away(campaign, character, away=False)


def _marked(campaign_id: str) -> Iterable[Character]:
    party = Character.objects.filter(campaign=campaign_id, is_npc=False).only("absences", "is_npc")
    return [each for each in party if each.is_away and not each.is_in_reserve]


def _tell(campaign: Campaign) -> None:
    attendance_changed.send(Character, campaign=campaign)
    nudge(campaign.pk, topics.BOARD)
