"""Changing who sees an entry that is already in the log, on open pages too."""

from rolls.models import Audience, Entry, Kind

from .entries import append, strike_out


def readdress(entry: Entry, audience: str, seat_id: str | None) -> None:
    """Save the entry for the GM alone, or for the GM and one player.

    The news of its fixes gets the same audience.
    """
    for news in news_about(entry):
        # That player keeps only the news that they could already read.
        could_read = news.audience == Audience.EVERYONE or news.seat_id == seat_id
        if audience == Audience.PRIVATE and could_read:
            _move(news, Audience.PRIVATE, seat_id)
        else:
            _move(news, Audience.GM, None)
    _move(entry, audience, seat_id)


def news_about(entry: Entry) -> list[Entry]:
    return list(Entry.objects.filter(redraws=entry).exclude(kind=Kind.REDRAW))


def _move(entry: Entry, audience: str, seat_id: str | None) -> None:
    word = word_of_change(entry)
    if entry.audience not in (audience, Audience.GM):
        entry.hidden_from = entry.hidden_from or entry.audience
    entry.audience, entry.seat_id = audience, seat_id
    entry.save()
    append(word)


def withdraw(entry: Entry) -> None:
    """Strike an entry out on the pages that show it, with no news of that in the log."""
    strike_out(entry)
    append(word_of_change(entry))


def reinstate(entry: Entry) -> None:
    """Undo `withdraw`, on the pages that show the entry too."""
    entry.voided = False
    entry.save(update_fields=["voided"])
    append(word_of_change(entry))


def erase(entry: Entry) -> None:
    """Empty an entry that is no roll, and take its card off every page. Its row keeps its number."""
    entry.kind, entry.redraws, entry.call, entry.hit = Kind.ERASED, None, None, None
    entry.who = entry.what = entry.text = entry.edited_by = ""
    entry.save()
    append(word_of_change(entry))


def word_of_change(entry: Entry, **fields: object) -> Entry:
    """Make an unsaved `REDRAW` entry for everyone who sees the card now.

    Their pages then draw the card again, or remove it.
    """
    return Entry(
        campaign_id=entry.campaign_id,
        kind=Kind.REDRAW,
        audience=entry.audience,
        seat_id=entry.seat_id,
        redraws=entry,
        **fields,
    )
