from collections.abc import Sized
from datetime import date, datetime
from itertools import groupby

from django import template
from django.utils import timezone

from rolls import wording
from rolls.log.cards import Card
from rolls.log.live.views import scripts_version
from rolls.models import PlaySession

register = template.Library()
register.filter("signed", wording.signed)
register.filter("percent", wording.percent)
register.filter("whole_percent", wording.whole_percent)
register.filter("listed", wording.listed)
register.filter("plural", wording.plural)
register.simple_tag(scripts_version)


@register.filter
def beyond(items: Sized, most: int) -> int:
    """Count the items that come after the first `most`."""
    return max(len(items) - most, 0)


@register.simple_tag
def by_session(cards: list[Card], *, and_day: bool = False) -> list[tuple[str, str, list[Card]]]:
    """Group cards by play session, and by day with `and_day`.

    Each group is the session's id, its title and the cards.
    """
    sessions = PlaySession.objects.in_bulk({card.session_id for card in cards} - {""})
    runs = groupby(cards, lambda card: (card.session_id, and_day and _day(card)))
    return [(pk, str(sessions.get(pk, "Between sessions")), list(run)) for (pk, _), run in runs]


def _day(card: Card) -> date:
    return timezone.localdate(datetime.fromisoformat(card.at))
