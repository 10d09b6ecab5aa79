"""Notes in the log: writing, editing and deleting them."""

from campaigns.models import Member
from campaigns.support.writing import writing
from rolls.log.entries import append
from rolls.log.readdressing import erase, news_about, readdress, word_of_change
from rolls.models import Audience, Entry, Kind
from rolls.play.taps import Tap, log_change, once
from rolls.play.visit import Visit
from rolls.rules.values import IllegalMove


@once
def write_note(tap: Tap, *, text: str, audience: str, reader: Member | None = None) -> None:
    """Add a note to the log. `reader` is the one player who sees a private note."""
    note = tap.entry(None, audience, kind=Kind.NOTE, text=text)
    if reader:
        note.seat, note.what = reader, _addressee(note, reader)
    append(note)


@once
def edit_note(tap: Tap, *, entry_id: str, text: str, audience: str, reader: Member | None = None) -> None:
    note = Entry.objects.filter(pk=entry_id, kind=Kind.NOTE).first()
    if note is None:
        raise IllegalMove("That note has been deleted.")
    seat_id, was_open = reader.pk if reader else None, note.audience == Audience.EVERYONE
    has_new_reader = not was_open and (audience == Audience.EVERYONE or seat_id not in (None, note.seat_id))
    if text != note.text:
        editor = tap.visit.member
        note.edited_by = "" if editor.pk == note.author_id else editor.name
    note.text, note.what = text, _addressee(note, reader)
    if audience == Audience.EVERYONE:
        note.audience, note.seat_id, note.hidden_from = audience, seat_id, ""
        note.save()
    else:
        readdress(note, audience, seat_id)
    if has_new_reader:
        # The note keeps its place, which may be far down the log.
        log_change(tap, note, kind=Kind.FIX, what="revealed a note")
    else:
        append(word_of_change(note, **tap.receipt))


def delete_note(*, visit: Visit, entry_id: str) -> None:
    """Erase a note, and the news that it was revealed."""
    with writing(visit.campaign):
        for note in Entry.objects.filter(pk=entry_id, kind=Kind.NOTE):
            for entry in (*news_about(note), note):
                erase(entry)


def _addressee(note: Entry, reader: Member | None) -> str:
    return f"to {reader.name}" if reader and reader.pk != note.author_id else ""
