"""How much of a long list a board draws. The whole of it is a tap away, in a dialog."""

from campaigns.models import Member

SKILLS_OF_A_CHALLENGE = 12
CAST = 40
ORDER = 18
FOES = 9
ARMS = 6
ACTING = 2


def most_rows(member: Member) -> int:
    """How many characters of one call or round get their own buttons."""
    return 12 if member.is_gm else 3


def most_to_pick_from(member: Member) -> int:
    """With more characters than this, a panel leaves picking one of them to a dialog."""
    return 20 if member.is_gm else 3
