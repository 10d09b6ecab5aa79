"""Load the project's templates without their layout, so that indenting them adds nothing to what is sent.

Only a template's source is changed, once, before it is compiled. The values drawn into it never are.
"""

import re

from django.template import Origin
from django.template.loaders import filesystem

# A browser shows no space beside these elements, as long as no style sheet makes one of them inline.
BLOCK_ELEMENTS = (
    "address article aside blockquote body br caption dd details dialog div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 head header hr html legend li link main meta nav ol optgroup option p "
    "section summary table tbody td tfoot th thead title tr ul"
)
# These tags draw nothing themselves, or only lines that end in their own space.
SILENT_TAGS = "block elif else empty end[a-z]+ extends for if load partialdef with"

_BLOCK = rf"</?(?:{'|'.join(BLOCK_ELEMENTS.split())})(?![\w-])"
_WORDS = r"(?:(?!%}).)*"
_SILENT = re.compile(rf"{{% (?:(?:{'|'.join(SILENT_TAGS.split())}) {_WORDS}|{_WORDS} as \w+ )%}}|{{#.*#}}")
_STARTS_TIGHT = re.compile(rf"{_BLOCK}|>")
_ENDS_TIGHT = re.compile(rf"{_BLOCK}[^<>]*>$")
_LINE = re.compile(r"(?:<(pre|textarea|script)\b(?s:.*?)</\1>|.)+")


def without_layout(source: str) -> str:
    """Join a template's lines, with one space where a browser could show the line break and none elsewhere.

    A tag such as `{% if %}` alone on its line leaves none. `<pre>`, `<textarea>` and `<script>` are kept.
    """
    lines = [line for match in _LINE.finditer(source) if (line := match[0].strip(" \t"))]
    return "".join(
        line + " " * _needs_space(line, following)
        for line, following in zip(lines, [*lines[1:], ""], strict=False)
    )


def _needs_space(line: str, following: str) -> bool:
    return not (_SILENT.fullmatch(line) or _ENDS_TIGHT.search(line) or _STARTS_TIGHT.match(following))


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return without_layout(super().get_contents(origin))
