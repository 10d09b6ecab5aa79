"""Names that look alike count as the same name."""

import unicodedata
from collections.abc import Iterable

from .refusal import Refusal


def folded(name: str) -> str:
    """Return the name without case, width or invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in plain if unicodedata.category(letter) not in ("Cc", "Cf")).strip()


def match(name: str, names: Iterable[str]) -> str | None:
    """Return the entry of `names` that counts as the same name as `name`, if any."""
    wanted = folded(name)
    return next((other for other in names if folded(other) == wanted), None)


def require_unused(name: str, names: Iterable[str], reason: str) -> None:
    """Refuse a name that is taken. A `{}` in `reason` is replaced by the existing name."""
    if taken := match(name, names):
        raise Refusal(reason.format(taken), "name")
