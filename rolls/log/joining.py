"""Which entries read as one card, such as an attack and its damage, or a spell and its saves.

Each entry is still drawn, sent, fixed and hidden by itself, so a viewer gets exactly the parts that they may
see. The parts carry the name of their group, and `static/js/joined.js` puts them together on the page.
"""

from django.utils.crypto import salted_hmac

from rolls.models import Entry, Kind

# The kinds of entry that may be part of a joined card.
_JOINED_KINDS = (Kind.CHECK, Kind.DAMAGE)


def group_of(entry: Entry) -> str:
    """Name the group of entries that share this entry's card, or return "" if its kind never shares one.

    The name is a keyed hash of the first entry's id. The id itself would tell someone who sees only the
    damage that there was a secret attack.
    """
    if entry.kind not in _JOINED_KINDS:
        return ""
    return salted_hmac(__name__, entry.hit_id or entry.pk, algorithm="sha256").hexdigest()[:16]
