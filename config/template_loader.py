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

_BLOCK = rf"/?(?:{'|'.join(BLOCK_ELEMENTS.split())})"
# Nor does it show one just inside a button. A block or a partial may fill an attribute, so it ends in none.
_NO_SPACE_AFTER = re.compile(rf"<(?:{_BLOCK}|button)(?: [^<>]*|{{[^<>]*)?>\Z")
_NO_SPACE_BEFORE = re.compile(rf"<(?:{_BLOCK}|/button)(?![\w-])|>|{{% end(?:block|partialdef) ")
# These tags draw nothing themselves, or only lines that end in their own space.
_SILENT_TAG = re.compile(
    r"{% (?:block|elif|else|empty|extends|for|if|load|partialdef|with) (?:(?!%}).)*%}"
    r"|{% end(?:for|if|partialdef|with) %}"
    r"|{% (?:(?!%}).)* as \w+ %}"
    r"|{#.*#}"
)
# What stands after one of these is always what is drawn next.
_PASSED_THROUGH = ("{% endif %}", "{% endwith %}")
_LINE = re.compile(r"(?:<(pre|textarea|script)\b(?s:.*?)</\1>|.)+")


def without_layout(source: str) -> str:
    """Join a template's lines, with one space where a browser could show the line break and none elsewhere.

    A tag such as `{% if %}` alone on its line leaves none. `<pre>`, `<textarea>` and `<script>` are kept.
    """
    lines = [line for match in _LINE.finditer(source) if (line := match[0].strip(" \t"))]
    joined = ""
    for number, line in enumerate(lines, 1):
        joined += line
        following = next((each for each in lines[number:] if each not in _PASSED_THROUGH), "")
        if not (
            _SILENT_TAG.fullmatch(line)
            or _NO_SPACE_AFTER.match(joined, joined.rfind("<"))
            or _NO_SPACE_BEFORE.match(following)
        ):
            joined += " "
    return joined


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return without_layout(super().get_contents(origin))
