"""A real server whose clock a test sets.

    clock = ServerClock(tmp_path)
    server = new_server(command=clock.command, migrated=True).start()
    clock.set(datetime(2040, 1, 10, 12, tzinfo=UTC))

The clock runs on from there, across restarts too. Browsers and `Server.call` keep the real time.
"""

import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

_COMMAND = """#!{python}
import sys

sys.path.append({root!r})
from config import cli
from tests.server_clock import follow

follow({offset!r})
cli.main()
"""


class ServerClock:
    def __init__(self, folder):
        self.command, self._offset = folder / "tableside", folder / "clock-offset"
        root = str(Path(__file__).parent.parent)
        self.command.write_text(_COMMAND.format(python=sys.executable, root=root, offset=str(self._offset)))
        self.command.chmod(0o700)
        self._offset.write_text("0")

    def set(self, moment):
        # The file is replaced whole, since the server may read it at any time.
        draft = self._offset.with_suffix(".new")
        draft.write_text(str((moment - datetime.now(UTC)).total_seconds()))
        draft.replace(self._offset)


def follow(offset_file):
    """Add the seconds in this file to Django's `timezone.now()`, in this process."""

    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(seconds=float(Path(offset_file).read_text()))

    timezone.datetime = Clock
