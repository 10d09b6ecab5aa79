"""Which entries read as one card, such as an attack and its damage, or a spell, its saves and its falls.

Each entry is still drawn, sent, fixed and hidden by itself, so a viewer gets exactly the parts that they may
see. The parts carry the name of their group, and `static/js/joined.js` puts them together on the page.
"""

from django.utils.crypto import salted_hmac

from rolls.models import CLUE_KINDS, Audience, Entry, Kind

# The kinds of roll that may be part of a joined card.
_JOINED_KINDS = (Kind.CHECK, Kind.DAMAGE, Kind.FREE)
# The kinds of news that go at the foot of the card of the roll that caused them.
_FOOT_KINDS = (Kind.CONDITION, *CLUE_KINDS, Kind.HELD_CLUE)


def card_to_join(cause: Entry) -> str | None:
    """Return the id of the entry whose card takes the news of a fall or rise that `cause` brought about.

    A roll that lists its recipients can fell many, whose news would push its card out of view. News is never
    tied to a secret roll.
    """
    lists_recipients = cause.kind in _JOINED_KINDS and cause.listing
    return (cause.hit_id or cause.pk) if lists_recipients and cause.audience == Audience.EVERYONE else None


def group_of(entry: Entry) -> str:
    """Name the group of entries that share this entry's card, or return "" if it can share none.

    The name is a keyed hash of the first entry's id. The id itself would tell someone who sees only the
    damage that there was a secret attack.
    """
    if not (entry.kind in _JOINED_KINDS or (entry.kind in _FOOT_KINDS and entry.hit_id)):
        return ""
    return salted_hmac(__name__, entry.hit_id or entry.pk, algorithm="sha256").hexdigest()[:16]
