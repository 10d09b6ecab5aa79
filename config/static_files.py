"""Gathers the static files into the data folder, named by their content and compressed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from whitenoise.storage import CompressedManifestStaticFilesStorage

from . import data_folder

# The libraries ship many more files than the pages use.
FROM_LIBRARIES = ["bootstrap/css/bootstrap.min.css", "django_htmx/htmx-2.min.js"]


class Storage(CompressedManifestStaticFilesStorage):
    # Follow `url()` in style sheets, but not the links to source maps, which aren't gathered.
    patterns = (("*.css", CompressedManifestStaticFilesStorage.patterns[0][1][:1]),)


def gather() -> None:
    """Does nothing if the files are as they were last time."""
    sources = _sources()
    digest = hashlib.sha256()
    for name, path in sources.items():
        digest.update(name.encode() + path.read_bytes())
    stamp = settings.STATIC_ROOT / ".gathered"
    with data_folder.lock(settings.DATA_DIR, "static"):
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            _copy(sources)
            stamp.write_text(digest.hexdigest())


def _sources() -> dict[str, Path]:
    own = settings.BASE_DIR / "static"
    sources = {path.relative_to(own).as_posix(): path for path in sorted(own.rglob("*")) if path.is_file()}
    return sources | {name: Path(str(finders.find(name))) for name in FROM_LIBRARIES}


def _copy(sources: dict[str, Path]) -> None:
    for name, path in sources.items():
        copy = settings.STATIC_ROOT / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(path.read_bytes())
    storage = Storage()
    for _name, _hashed, outcome in storage.post_process({name: (storage, name) for name in sources}):
        if isinstance(outcome, Exception):
            raise outcome
