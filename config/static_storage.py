from django.core.files.base import ContentFile, File
from rcssmin import cssmin
from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):
    """Names files by their content, minifies our style sheets, and compresses."""

    # Follow `url()` in style sheets, but not the links to source maps, which aren't collected.
    patterns = (("*.css", CompressedManifestStaticFilesStorage.patterns[0][1][:1]),)

    def _save(self, name: str, content: File) -> str:
        if name.endswith(".css") and not name.endswith(".min.css"):
            content = ContentFile(cssmin(b"".join(content.chunks())))
        return super()._save(name, content)
