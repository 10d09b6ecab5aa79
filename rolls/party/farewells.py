"""The news of a party member's retirement or death, and taking that news back."""

from django.utils import timezone

from campaigns.models import Character, Member
from rolls.log.entries import SESSION_GAP, append
from rolls.log.readdressing import withdraw
from rolls.models import Entry, Kind


def tell_of_retirement(character: Character, by: Member | None) -> None:
    """Tell the table that a party member has retired, or has been brought back."""
    news = Entry(
        campaign_id=character.campaign_id,
        kind=Kind.CONDITION,
        author=by,
        character=character,
        who=character.name,
    )
    if character.retired:
        news.what, news.outcome = "retires", Character.Mark.RETIRED
        append(news)
    elif not take_back_farewell(character, Character.Mark.RETIRED):
        news.what = "is back in the party"
        append(news)


def take_back_farewell(character: Character, mark: str, *, however_old: bool = False) -> bool:
    """Strike out the latest news with this mark, and return whether there was any.

    News from an earlier evening is part of the story, and stays unless `however_old` is set.
    """
    news = Entry.objects.filter(character=character, outcome=mark).order_by("number").last()
    # An entry of the kind HEALTH is itself a wound, so it goes only when that wound is taken back.
    if news is None or news.voided or news.kind == Kind.HEALTH:
        return False
    if not however_old and timezone.now() - news.created > SESSION_GAP:
        return False
    withdraw(news)
    return True
