"""Server-sent events, as bytes."""

from rolls import cards
from rolls.models import Entry
from rolls.visibility import Sight


def event(name: str, data: str = "", *, cursor: str = "") -> bytes:
    # Unlike `str`, `bytes` splits at CR, LF and CRLF alone, as a browser does.
    lines = b"\ndata: ".join(data.encode().splitlines())
    head = f"id: {cursor}\nevent: {name}" if cursor else f"event: {name}"
    return b"%b\ndata: %b\n\n" % (head.encode(), lines)


def entry_event(entry: Entry, sight: Sight) -> bytes:
    return event("entry", cards.render_update(entry, sight), cursor=entry.pk)
