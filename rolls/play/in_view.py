"""How many items of each long list a board shows.

The board counts the items that it leaves out, on a button that opens the whole list in a dialog.
"""

from campaigns.models import Member

SKILLS_OF_A_CHALLENGE = 12
CAST = 40
ORDER = 18
FOES = 9
ARMS = 6
ACTING = 5
HITS_OWED = 3


def most_rows(member: Member) -> int:
    """Return how many characters of one call or round get their own buttons."""
    return 12 if member.is_gm else 3


def most_to_pick_from(member: Member) -> int:
    """Return how many characters a panel offers. With more, a dialog picks the character."""
    return 20 if member.is_gm else 3
