"""Changing who sees an entry that is already in the log, on open pages too."""

from rolls.models import Audience, Entry, Kind

from .entries import append


def readdress(entry: Entry, audience: str, seat_id: str | None) -> None:
    """Save the entry for an audience that is no wider. The news of its fixes follows it."""
    for news in news_about(entry):
        kept = audience != Audience.GM and (news.audience == Audience.EVERYONE or news.seat_id == seat_id)
        if news.audience != Audience.GM or news.seat_id:
            _move(news, Audience.PRIVATE if kept else Audience.GM, seat_id if kept else None)
    _move(entry, audience, seat_id)


def news_about(entry: Entry) -> list[Entry]:
    return list(Entry.objects.filter(redraws=entry).exclude(kind=Kind.NO_CARD))


def _move(entry: Entry, audience: str, seat_id: str | None) -> None:
    word = word_of_change(entry)
    entry.audience, entry.seat_id = audience, seat_id
    entry.save()
    append(word)


def word_of_change(entry: Entry, **fields: object) -> Entry:
    """An unsaved entry for those who see the card now. Their pages then draw it anew, or take it away."""
    return Entry(
        campaign_id=entry.campaign_id,
        kind=Kind.NO_CARD,
        audience=entry.audience,
        seat_id=entry.seat_id,
        redraws=entry,
        **fields,
    )
