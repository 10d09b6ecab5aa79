"""What the gateway does differently on Windows."""

import math
import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class System:
    # The event loop, by uvicorn's name for it.
    event_loop: str
    most_connections: float
    # For `sys.setswitchinterval`: how long a thread waits for the GIL before asking its holder to release it.
    switch_seconds: float


UNIX = System(event_loop="auto", most_connections=math.inf, switch_seconds=0.00025)
WINDOWS = System(
    # The default loop closes the listening socket for good if a client resets while it is being accepted:
    # https://github.com/python/cpython/issues/93821
    event_loop="asyncio:SelectorEventLoop",
    # This loop crashes if it has to watch more than 512 sockets, its own among them.
    most_connections=500,
    # Windows rounds the wait down to whole milliseconds, and a wait of zero makes the thread spin.
    switch_seconds=0.001,
)
CURRENT = WINDOWS if sys.platform == "win32" else UNIX
