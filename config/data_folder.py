"""The folder that holds the database, the secret key and backups. Only its owner can read them."""

import os
import secrets
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

DATABASE = "tableside.sqlite3"
SECRET_KEY = "secret-key"
BACKUPS = "backups"


def open_folder() -> Path:
    folder = Path(os.environ.get("TABLESIDE_DATA_DIR") or platformdirs.user_data_dir("tableside"))
    try:
        folder = folder.expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        raise ImproperlyConfigured(f"Can't use {folder} as the data folder: {error}") from None
    return folder


def lock(folder: Path, name: str) -> FileLock:
    return FileLock(folder / f".{name}.lock", mode=0o600)


def secret_key(folder: Path) -> str:
    with lock(folder, "key"):
        file = private_file(folder / SECRET_KEY)
        if not file.stat().st_size:
            file.write_text(secrets.token_urlsafe(48))
            flush(file)
        return file.read_text("utf-8").strip()


def private_file(path: Path) -> Path:
    """Create the file, if missing, so that only its owner can read it. SQLite's journals inherit the mode."""
    if not path.exists():
        path.touch(mode=0o600)
    return path


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
