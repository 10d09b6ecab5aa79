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
        folder = parent.resolve() / f"{PREFIX}{os.getpid()}-{secrets.token_hex(4)}"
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


def remove_own() -> None:
    """Remove the folder that a thread of this process is still filling, as the process is about to end."""
    if folder := _noted(f"{PREFIX}{os.getpid()}-"):
        shutil.rmtree(folder, ignore_errors=True)


def _remove() -> None:
    if folder := _noted(PREFIX):
        shutil.rmtree(folder, ignore_errors=True)
    (settings.DATA_DIR / NOTE).unlink(missing_ok=True)


def _noted(prefix: str) -> Path | None:
    """Return the recorded folder, if there is one and its name starts with `prefix`."""
    with suppress(FileNotFoundError):
        folder = Path(os.fsdecode((settings.DATA_DIR / NOTE).read_bytes()))
        return folder if folder.name.startswith(prefix) else None
    return None
