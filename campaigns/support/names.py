"""Names that look alike count as the same name."""

import unicodedata
from collections.abc import Iterable

from .refusal import Refusal


def folded(name: str) -> str:
    """Return the name without case, width or invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in plain if unicodedata.category(letter) not in ("Cc", "Cf")).strip()


def match(name: str, names: Iterable[str]) -> str | None:
    """The spelling under which `name` is among `names`."""
    wanted = folded(name)
    return next((other for other in names if folded(other) == wanted), None)


def require_unused(name: str, names: Iterable[str], reason: str) -> None:
    """Refuse a name that is taken. `reason` has a `{}` for the name that is in the way."""
    if taken := match(name, names):
        raise Refusal(reason.format(taken), "name")
