"""A second process that paints boards while the server is busy, so that moves have a core to themselves."""

import logging
import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import django
from django import db

from config import collector

# The new process imports this module before Django is set up.
if TYPE_CHECKING:
    from rolls.log.live.canvas import Canvas, Drawing, Orders

logger = logging.getLogger(__name__)


class Annex:
    """It runs the server's own painter, a room at a time. It keeps nothing, and ends with the server."""

    def __init__(self) -> None:
        self._may_start = (os.cpu_count() or 1) > 1
        self._line: Any = None
        self._in_use = threading.Lock()

    @property
    def is_open(self) -> bool:
        return self._line is not None

    def start(self) -> None:
        """Have it open in a second or two. One that has died is not replaced: it would likely die again."""
        if self._may_start:
            self._may_start = False
            threading.Thread(target=self._open, name="annex", daemon=True).start()

    def _open(self) -> None:
        context = multiprocessing.get_context("spawn")
        line, far_end = context.Pipe()
        try:
            with far_end:
                context.Process(target=_serve, args=[far_end], daemon=True).start()
            line.recv()
        except (EOFError, OSError):
            logger.warning("Could not start a second process. The server paints all boards itself.")
        else:
            self._line = line

    def paint(self, campaign_id: str, orders: "Orders") -> "list[tuple[Canvas, list[Drawing]]] | None":
        """Give None if it is busy, has gone or has failed. The caller then paints, and meets any error."""
        line = self._line
        if line is None or not self._in_use.acquire(blocking=False):
            return None
        try:
            line.send((campaign_id, orders))
            painted = line.recv()
        except (EOFError, OSError):
            logger.warning("The second process has gone. The server paints all boards itself.")
            self._line = painted = None
        finally:
            self._in_use.release()
        return None if painted is None else [(orders[place][0], drawings) for place, drawings in painted]


def _serve(line: Any) -> None:
    # Ctrl-C reaches every process of a terminal. This one ends when the server's end of the line closes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    django.setup()
    collector.collect_less_often()
    with suppress(EOFError, OSError):
        line.send("ready")
        while True:
            line.send(_paint(*line.recv()))


def _paint(campaign_id: str, orders: "Orders") -> "list[tuple[int, list[Drawing]]] | None":
    """Give each canvas's drawings with its place in the orders, since the canvases here are copies."""
    from rolls.table.painting import paint

    places = {canvas: place for place, (canvas, _) in enumerate(orders)}
    try:
        db.close_old_connections()
        return [(places[canvas], drawings) for canvas, drawings in paint(campaign_id, orders, {})]
    except Exception:
        return None
