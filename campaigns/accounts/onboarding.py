"""How a new server gets its owner."""

from campaigns.models import Link, User
from campaigns.support import links


def has_owner() -> bool:
    return User.objects.filter(is_owner=True).exists()


def setup_path() -> str | None:
    """Make a new setup link and return its path, or None if the server has an owner.

    Older links are deleted.
    """
    Link.objects.filter(kind=Link.Kind.SETUP).delete()
    return None if has_owner() else links.issue(Link.Kind.SETUP)
