"""What a browser sends for a form that nobody has touched. A real parser would slow the driver."""

import re
from collections import defaultdict
from html import unescape

_INPUT = re.compile(r"<input\b([^>]*)>")
_SELECT = re.compile(r"<select\b([^>]*)>(.*?)</select>", re.DOTALL)
_TEXTAREA = re.compile(r"<textarea\b([^>]*)>\n?(.*?)</textarea>", re.DOTALL)
_OPTION = re.compile(r"<option\b([^>]*)>")
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'))?""")


def filled_in(html: str) -> dict[str, list[str]]:
    fields = defaultdict(list)
    for box in map(_attributes, _INPUT.findall(html)):
        if "name" in box and (box.get("type") not in ("checkbox", "radio") or "checked" in box):
            fields[box["name"]].append(box.get("value", "on" if "checked" in box else ""))
    for tag, content in _SELECT.findall(html):
        menu, options = _attributes(tag), list(map(_attributes, _OPTION.findall(content)))
        if "name" in menu:
            fields[menu["name"]].append(max(options, key=lambda option: "selected" in option)["value"])
    for tag, content in _TEXTAREA.findall(html):
        fields[_attributes(tag)["name"]].append(unescape(content))
    return dict(fields)


def accepting(preview: bytes) -> dict[str, str]:
    """Return the form field that accepts an import's preview."""
    [fingerprint] = re.findall(r'name="previewed"\s+value="(\w+)"', preview.decode())
    return {"previewed": fingerprint}


def _attributes(tag: str) -> dict[str, str]:
    return {name: unescape(double or single) for name, double, single in _ATTRIBUTE.findall(tag)}
