from pathlib import PurePath

from django.core.files.base import ContentFile, File
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

# By the folder that our own files lie in. `jsmin` can't read a template literal inside another.
_MINIFIERS = {"css": cssmin, "js": jsmin}


class Storage(CompressedManifestStaticFilesStorage):
    """Names files by their content, minifies our style sheets and scripts, and compresses."""

    # Follow `url()` in style sheets, but not the links to source maps, which aren't collected.
    patterns = (("*.css", CompressedManifestStaticFilesStorage.patterns[0][1][:1]),)

    def _save(self, name: str, content: File) -> str:
        if (minify := _MINIFIERS.get(PurePath(name).parts[0])) and name.endswith((".css", ".js")):
            content = ContentFile(minify(b"".join(content.chunks())))
        return super()._save(name, content)
