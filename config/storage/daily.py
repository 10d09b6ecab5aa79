"""The backups that the server makes by itself: one for each day on which something changed.

A server may be switched off at any moment, so it doesn't wait for the day to end. It writes the day's backup
again whenever that has fallen behind. Backups are numbered, and their numbers alone decide which is the
newest and which are kept, so a wrong clock removes none.

After a restore, or the deletion of a campaign, the day's backup may be the only copy of what is gone. It then
stays, and the day goes on in a further version with the same number.
"""

import logging
import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.utils import timezone

from config import data_folder, environment

from . import backups, fingerprints
from .contents import Fingerprints

logger = logging.getLogger(__name__)

NAME = re.compile(r"(?P<number>\d{4,})-(?P<day>\d{4}-\d\d-\d\d)(-version(?P<version>\d+))?\.zip")
# An empty file in the data folder, which tells every process that the latest attempt failed.
FAILED = ".backup-failed"
# The newest 7 are kept. Of the older ones, 2 are kept that are 7 apart, and then 2 that are 28 apart.
KEPT = ((7, 1), (2, 7), (2, 28))
# A backup leaves this much of the disk free for play, even while it is being written.
SPARE_BYTES = 200_000_000


@dataclass(frozen=True, order=True)
class Backup:
    number: int
    day: str
    version: int
    path: Path
    written: datetime


def minutes_between_checks() -> int:
    """Return how often to look for changes. 0 means never."""
    return environment.whole_number("TABLESIDE_BACKUP_MINUTES", 15, low=0, high=24 * 60)


def check() -> bool:
    """Back up if that is needed, and return whether all went well. A failure is noted for the owner."""
    failed = settings.DATA_DIR / FAILED
    try:
        with data_folder.lock(settings.DATA_DIR, "daily"):
            _back_up_changes()
            failed.unlink(missing_ok=True)
    except Exception as error:
        logger.error("The daily backup failed, and will be tried again: %s", error)
        with suppress(OSError):
            failed.touch()
        return False
    return True


def _back_up_changes() -> None:
    # A database without campaigns may be one that was lost, and must not take a good backup's place.
    if not apps.get_model("campaigns", "Campaign").objects.exists():
        return
    # Taken before the backup, so that a change during the backup is noticed next time.
    now = Fingerprints(
        fingerprints.of_play(), fingerprints.of_sign_ins(), fingerprints.of_campaigns(), backups.restores()
    )
    last = newest()
    saved = _fingerprints_in(last.path) if last else None
    if saved == now:
        return
    if missing := missing_bytes():
        raise OSError(f"the disk of {settings.DATA_DIR} needs {missing:,} more bytes free.")
    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    backups.write(_folder() / _name_for(now, last, saved), now)
    _remove_surplus()


def _name_for(now: Fingerprints, last: Backup | None, saved: Fingerprints | None) -> str:
    """Name the file to write. `saved` is what the last backup holds, unless that is unreadable."""
    today = timezone.now().date().isoformat()
    if not last:
        return f"0001-{today}.zip"
    # If only sign-ins changed, the last backup gains them, and no older backup has to go.
    if saved and saved.play == now.play:
        return last.path.name
    if last.day != today:
        return f"{last.number + 1:04}-{today}.zip"
    if saved and not now.continues(saved):
        return f"{last.number:04}-{today}-version{last.version + 1}.zip"
    return last.path.name


def _fingerprints_in(path: Path) -> Fingerprints | None:
    with suppress(*backups.UNREADABLE), ZipFile(path) as archive:
        return backups.contents_of(archive).fingerprints
    return None


def _remove_surplus() -> None:
    older, staying = sorted({backup.number for backup in kept()}), []
    for count, step in KEPT:
        staying += [number for number in older if (number - 1) % step == 0][-count:]
        older = [number for number in older if number < min(staying)]
    for backup in kept():
        if backup.number not in staying:
            backup.path.unlink()


def newest() -> Backup | None:
    return max(kept(), default=None)


def has_failed() -> bool:
    return bool((settings.DATA_DIR / FAILED).exists())


def missing_bytes() -> int:
    """Return how much more free space a backup needs, for the database's dump and the zip file of that."""
    needed: int = 2 * backups.ENGINES[connection.vendor].dump_size() + SPARE_BYTES
    # The backups' folder may be a link to another disk.
    nearest = next(folder for folder in (_folder(), *_folder().parents) if folder.exists())
    return max(needed - shutil.disk_usage(nearest).free, 0)


def kept() -> list[Backup]:
    """List the daily backups, newest first. A file with any other name is someone's own."""
    found = []
    for path in _folder().glob("*.zip"):
        # The file may be removed at any moment.
        with suppress(FileNotFoundError):
            if name := NAME.fullmatch(path.name):
                written = datetime.fromtimestamp(path.stat().st_mtime, UTC)
                found.append(
                    Backup(int(name["number"]), name["day"], int(name["version"] or 1), path, written)
                )
    return sorted(found, reverse=True)


def _folder() -> Path:
    folder: Path = settings.DATA_DIR / data_folder.BACKUPS / "daily"
    return folder
