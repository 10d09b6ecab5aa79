"""Server-sent events, as bytes."""

from rolls.models import Entry, Kind

from ..cards import render_card, render_update
from ..visibility import Sight, Viewer


def event(name: str, data: str = "", *, cursor: str = "") -> bytes:
    # Unlike `str`, `bytes` splits at CR, LF and CRLF alone, as a browser does.
    lines = b"\ndata: ".join(data.encode().splitlines())
    head = f"id: {cursor}\nevent: {name}" if cursor else f"event: {name}"
    return b"%b\ndata: %b\n\n" % (head.encode(), lines)


def entry_event(entry: Entry, seen: Sight, viewer: Viewer) -> bytes:
    """Render an entry as a stream's event. `seen` is the viewer's `update_sight`."""
    if entry.kind != Kind.REDRAW or entry.redraws is None:
        return event("entry", render_update(entry, seen, viewer.ruleset, viewer.is_gm), cursor=entry.pk)
    if seen is Sight.NOTHING or entry.redraws.is_on_round_card:
        return event("gone", entry.redraws.pk, cursor=entry.pk)
    return event("redraw", render_card(entry.redraws, seen, viewer.ruleset, viewer.is_gm), cursor=entry.pk)
