"""The temporary folder of a backup or restore. Its path is recorded, so it can be removed after a crash."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import Timeout

from config import data_folder

PREFIX = ".tableside-unfinished-"
NOTE = ".scratch"


@contextmanager
def folder_in(parent: Path) -> Iterator[Path]:
    """Yield a new temporary folder, and remove it afterwards. Only one command at a time can have one."""
    with data_folder.lock(settings.DATA_DIR, "scratch"):
        _remove()
        folder = parent.resolve() / f"{PREFIX}{secrets.token_hex(4)}"
        # A full data disk must not prevent a backup to another disk.
        with suppress(OSError):
            (settings.DATA_DIR / NOTE).write_bytes(os.fsencode(folder))
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            _remove()


def remove_abandoned() -> None:
    with suppress(Timeout), data_folder.lock(settings.DATA_DIR, "scratch").acquire(blocking=False):
        _remove()


def _remove() -> None:
    note = settings.DATA_DIR / NOTE
    if note.exists():
        folder = Path(os.fsdecode(note.read_bytes()))
        if folder.name.startswith(PREFIX):
            shutil.rmtree(folder, ignore_errors=True)
        note.unlink()
