"""Moves a restore's files into the data folder: all of them, or none if the process is killed early.

A single rename commits the swap. If the steps after it are interrupted, the next command finishes them.
"""

import shutil
from pathlib import Path

from config.data_folder import BACKUPS, DATABASE, SECRET_KEY, flush, lock

PENDING = "restoring"
# A file that names the folder, among the backups, to which the old database is moved.
KEEP_IN = "keep-in"


def commit(files: Path, data_dir: Path, *, keep_in: Path) -> None:
    """Swap in `files`, a folder inside `data_dir` that holds the secret key and, on SQLite, the database."""
    (files / KEEP_IN).write_text(keep_in.name)
    for file in files.iterdir():
        file.chmod(0o600)
        flush(file)
    files.replace(data_dir / PENDING)
    finish(data_dir)


def finish(data_dir: Path) -> None:
    """Do what is left of a committed swap, if anything. Call before reading the key or the database."""
    pending = data_dir / PENDING
    if not pending.exists():
        return
    with lock(data_dir, "swap"):
        if (pending / DATABASE).exists():
            _set_database_aside(data_dir, data_dir / BACKUPS / (pending / KEEP_IN).read_text())
        for name in (DATABASE, SECRET_KEY):
            if (pending / name).exists():
                (pending / name).replace(data_dir / name)
        shutil.rmtree(pending, ignore_errors=True)


def _set_database_aside(data_dir: Path, keep_in: Path) -> None:
    """Move the database and its journals without opening them, since they may be damaged."""
    keep_in.mkdir(mode=0o700, parents=True, exist_ok=True)
    for file in sorted(data_dir.glob(f"{DATABASE}*")):
        shutil.move(file, keep_in / file.name)
