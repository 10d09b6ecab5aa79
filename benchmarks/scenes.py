"""What the scenes of an evening share."""

import re
from collections.abc import Awaitable, Callable

from .forms import filled_in
from .phones import Phone

Pause = Callable[[], Awaitable[object]]
# The seconds that each move took, from the tap until every page showed it.
Times = list[float | None]
CARD = re.compile(rb'<article +id="e(\w+)"[^>]* tone-(\w+)')


async def opened(phone: Phone, path: str) -> dict[str, object]:
    """Open a dialog, and return what its form would send."""
    return dict(filled_in((await phone.fetch(path)).body.decode()))
