"""A backup is one zip file with the database, the secret key that sign-ins need, and a list of migrations."""

import hashlib
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from config.data_folder import BACKUPS, SECRET_KEY, flush, private_file

from . import postgresql, scratch, sqlite, swap
from .contents import Contents, Fingerprints
from .releases import refuse_newer

ENGINES = {"sqlite": sqlite, "postgresql": postgresql}
BEFORE_UPGRADE = "before-upgrade"
REPLACED = "replaced"
TIME_IN_NAMES = "%Y-%m-%d-%H%M%S"
UNREADABLE = (BadZipFile, KeyError, EOFError, zlib.error, msgspec.DecodeError)


def back_up(to: Path | None = None) -> Path:
    """Write a backup to a new file, or into a folder, and return its path."""
    if not MigrationRecorder(connection).applied_migrations():
        raise CommandError(f"There is nothing to back up: Tableside has not yet run on {settings.DATA_DIR}.")
    target = _target(to or _folder())
    write(target)
    return target


def write(target: Path, fingerprints: Fingerprints | None = None) -> None:
    """Write a backup, which is safe while people play. `target` changes only once the backup is complete."""
    migrations = list(MigrationRecorder(connection).applied_migrations())
    contents = Contents(connection.vendor, migrations, fingerprints)
    with scratch.folder_in(target.parent) as folder:
        dump, whole = folder / "database", private_file(folder / "backup.zip")
        ENGINES[connection.vendor].dump(dump)
        with ZipFile(whole, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            archive.writestr("contents.json", msgspec.json.encode(contents))
            archive.writestr(SECRET_KEY, settings.SECRET_KEY)
            archive.write(dump, "database")
        flush(whole)
        whole.replace(target)


def back_up_before_upgrade() -> Path:
    """Back up before an upgrade. If the data is unchanged since an earlier attempt, reuse that backup."""
    previous = max(_folder().glob(f"{BEFORE_UPGRADE}-*.zip"), default=None)
    # The name has microseconds, since a service may be restarted within the same second.
    backup = back_up(_folder() / f"{BEFORE_UPGRADE}-{timezone.now():{TIME_IN_NAMES}-%f}.zip")
    with suppress(*UNREADABLE, OSError):
        if previous and _fingerprint(previous) == _fingerprint(backup):
            backup.unlink()
            return previous
    return backup


def _fingerprint(backup: Path) -> list[bytes]:
    with ZipFile(backup) as archive, archive.open("database") as database:
        digest = hashlib.sha256()
        while block := database.read(1 << 20):
            digest.update(block)
        return [digest.digest(), archive.read(SECRET_KEY)]


def restore(backup: Path) -> Path:
    """Check a backup and restore it. Return the folder that holds the replaced data."""
    with scratch.folder_in(settings.DATA_DIR) as files:
        contents = _unpack(backup, files)
        engine, dump = ENGINES[connection.vendor], files / "database"
        engine.check(dump)
        replaced = Path(mkdtemp(dir=_folder(), prefix=f"{REPLACED}-{_now()}-"))
        private_file(replaced / SECRET_KEY).write_text(settings.SECRET_KEY, "utf-8")
        engine.replace(dump, contents, keep_in=replaced)
        swap.commit(files, settings.DATA_DIR, keep_in=replaced)
    return replaced


def restores() -> frozenset[str]:
    """Name the restores so far, by the folders that they left."""
    return frozenset(folder.name for folder in _folder().glob(f"{REPLACED}-*"))


def contents_of(archive: ZipFile) -> Contents:
    return msgspec.json.decode(archive.read("contents.json"), type=Contents)


def _unpack(backup: Path, folder: Path) -> Contents:
    try:
        # Safari unpacks a downloaded zip file into a folder.
        is_unpacked = (backup / "contents.json").is_file()
        with ZipFile(_packed(backup, folder) if is_unpacked else backup) as archive:
            contents = contents_of(archive)
            refuse_newer(contents.migrations, "That backup")
            if contents.engine != connection.vendor:
                raise CommandError(
                    f"That backup is of {contents.engine}, but this server uses {connection.vendor}."
                )
            archive.extractall(folder, ["database", SECRET_KEY])
            return contents
    except (FileNotFoundError, IsADirectoryError):
        raise CommandError(f"There is no file {backup}. Nothing was changed.") from None
    except UNREADABLE:
        raise CommandError(
            f"{backup} is not a Tableside backup, or is damaged. Nothing was changed."
        ) from None


def _packed(unpacked: Path, into: Path) -> Path:
    with ZipFile(into / "backup.zip", "w") as archive:
        for name in ("contents.json", SECRET_KEY, "database"):
            archive.write(unpacked / name, name)
    return into / "backup.zip"


def _target(to: Path) -> Path:
    target = to / f"tableside-{_now()}.zip" if to.is_dir() else to
    if target.exists():
        raise CommandError(f"{target} exists already. Pick another name.")
    folder = target.parent if target.suffix else target
    if not folder.is_dir():
        raise CommandError(f"There is no folder {folder}. Give one that exists, or a new .zip file in one.")
    return target


def _folder() -> Path:
    folder: Path = settings.DATA_DIR / BACKUPS
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _now() -> str:
    return f"{timezone.now():{TIME_IN_NAMES}}"
