from collections.abc import Iterator
from typing import Any

from django.core.files.base import ContentFile, File
from django.core.files.storage import InMemoryStorage
from rcssmin import cssmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

from .unused_styles import without_unused, words_in_use

BOOTSTRAP = "bootstrap/css/bootstrap.min.css"


class Storage(CompressedManifestStaticFilesStorage):
    """Names files by their content, minifies our style sheets, trims Bootstrap, and compresses."""

    # Follow `url()` in style sheets, but not the links to source maps, which aren't collected.
    patterns = (("*.css", CompressedManifestStaticFilesStorage.patterns[0][1][:1]),)

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        """Make Bootstrap's hashed copy from what is used of it. DEBUG serves the other, which stays whole."""
        source, path = paths[BOOTSTRAP]
        with source.open(path) as whole:
            used = without_unused(whole.read().decode(), words_in_use())
        trimmed = InMemoryStorage()
        trimmed.save(path, ContentFile(used.encode()))
        return super().post_process(paths | {BOOTSTRAP: (trimmed, path)}, **options)

    def _save(self, name: str, content: File) -> str:
        if name.endswith(".css") and not name.endswith(".min.css"):
            content = ContentFile(cssmin(b"".join(content.chunks())))
        return super()._save(name, content)
