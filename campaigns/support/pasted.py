"""Text that was pasted from Obsidian or Homebrewery, without what those editors keep from a reader.

Texts are stored as they were typed. Whatever shows one to somebody else asks `published` first.
Every pattern here must take time in proportion to the text, since a page may draw sixty long ones.
`Entry.search_text` stores the result, so a change here needs a migration that fills that column again.
"""

import re

from django.utils.text import normalize_newlines

# Marks where something was cut out, until the space around the cut is closed. No stored text has this mark.
_GAP = "\0"

_PROPERTY = r"""[\w"'][^:\n]*:(?!\S)"""
_FRONT_MATTER = (
    # Front matter that is never closed ends with its paragraph.
    rf"\A[\s\ufeff]*+---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*+(?={_PROPERTY})"
    r"(?:(?s:.*?)^(?:---|\.\.\.)[ \t]*$|(?:.+\n?)*)"
)
# Front matter of a note that was pasted below other text.
# Lines such as "Mira: Run!" between rules don't match.
_LATER_FRONT_MATTER = rf"^---[ \t]*\n(?=[a-z])(?:{_PROPERTY}.*\n(?:(?:[ \t]|- ).*\n)*+)++---[ \t]*$"
# A comment that is never closed hides the rest.
_COMMENT = r"(?s:%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z))|^\[(?://|comment)\]: *(?:#|<>).*"
# A doubled percent sign, as in "100%% sure". While comments are cut out, `_SLIP` stands for the two signs.
_DOUBLED_PERCENT, _SLIP = re.compile(r"(?<=\d)%%(?!\w)"), "%\1%"
_BREW_METADATA = r"^```metadata\n(?s:.*?)(?:^```$|\Z)"
# A comment's mark in code must not pair with the mark that opens a real comment after it.
_CODE = (
    r"(?P<quoted_mark>`%%`|`<!--`)"
    r"|(?P<code>^(?P<fence>```++|~~~++)[^`\n]*+$(?s:.*?))(?P<code_end>\n {0,3}(?P=fence)|\Z)"
)
_PRIVATE = re.compile(
    "|".join([_FRONT_MATTER, _LATER_FRONT_MATTER, _BREW_METADATA, _COMMENT, _CODE]), re.MULTILINE
)

_WIKI_LINK = re.compile(r"(?P<embedded>!?)\[\[(?P<inside>.*?)(?P<end>\]\]|$)", re.MULTILINE)
# Obsidian's other way to embed a file or link a note, whose name is then in the address.
_LABEL, _REST_OF_ADDRESS = r"\[([^\[\]\n]*+)\]", r"(?:[^()\[\n]|\([^()\n]*+\))*+\)"
_EMBEDDED_FILE = re.compile(rf"!{_LABEL}\((?!<?https?://){_REST_OF_ADDRESS}")
_NOTE_LINK = re.compile(rf"{_LABEL}\(<?(?>obsidian:|[^:\[\n]*?\.md\b){_REST_OF_ADDRESS}")
_FOLDERS = re.compile(r"^.*/(?![\d (])")

# A callout's type; and Homebrewery's blocks, breaks and spacers, which have lines of their own.
_LAYOUT = re.compile(
    r"(?:(?<=>)|(?<=> ))\[![\w|-]+\][+-]?"
    r"""|^[ \t]*+(?:\{\{(?:[^\s{}"]|"[^"\n]*")*+|\}\}|\{\{\w+[,:][^\s{}]*\}\}"""
    r"|\\(?:page|column)(?:break)?|:+)[ \t]*$",
    re.MULTILINE,
)
_BREW_SPAN = re.compile(r"""\{\{[a-zA-Z#](?:[^\s{}"]|"[^"{\n]*")*+ ([^{}\n]*)\}\}""")
_HIGHLIGHT = re.compile(r"==(?<![\w=/]==)(?=[^\s>])([^=\n]+)(?<=\S)==(?![\w=])")

_LINE_OF_GAPS = re.compile(rf"^[ \t>]*+{_GAP}[ \t{_GAP}]*+(?:\n|\Z)", re.MULTILINE)
_GAP_IN_LINE = re.compile(rf" ?{_GAP}[ {_GAP}]*+$|(?<!\S){_GAP}[ {_GAP}]*|{_GAP}+", re.MULTILINE)


def published(text: str) -> str:
    """Return what others may read: no comments, front matter, names behind aliases or editor's markup."""
    if not text:
        return text
    typed = normalize_newlines(text)
    shown = _PRIVATE.sub(_cut_private, _with_slip_marked(typed)).replace(_SLIP, "%%")
    shown = _WIKI_LINK.sub(_link_label, shown)
    shown = _EMBEDDED_FILE.sub(_GAP, shown)
    shown = _NOTE_LINK.sub(r"\1", shown)
    shown = _LAYOUT.sub(_cut_layout, shown)
    shown = _BREW_SPAN.sub(r"\1", shown)
    shown = _HIGHLIGHT.sub(r"\1", shown)
    return text if shown == typed else _close_gaps(shown)


def _with_slip_marked(text: str) -> str:
    """If one "%%" has no partner, take a doubled percent sign for that one, so that it opens no comment."""
    marks = list(re.finditer("%%", text))
    if len(marks) % 2:
        for opening in marks[::2]:
            if _DOUBLED_PERCENT.match(text, opening.start()):
                return text[: opening.start()] + _SLIP + text[opening.end() :]
    return text


def _cut_private(found: re.Match[str]) -> str:
    if found["code"]:
        return re.sub(_COMMENT, _GAP, found["code"]) + found["code_end"]
    return found["quoted_mark"] or _GAP


def _link_label(link: re.Match[str]) -> str:
    """Give a link's alias, or else its note's name. What a note embeds was not pasted with it."""
    _, has_alias, alias = link["inside"].rpartition("|")
    if not link["end"] and not has_alias:
        return link[0]
    if link["embedded"]:
        return _GAP
    if has_alias:
        return alias.strip()
    note, _, heading = link["inside"].partition("#")
    return _FOLDERS.sub("", note) or heading


def _cut_layout(found: re.Match[str]) -> str:
    """Homebrewery's lines part two paragraphs, so they leave an empty line."""
    return _GAP if found[0].startswith("[!") else ""


def _close_gaps(text: str) -> str:
    """Leave no sign of where something was cut, and no empty line that would split a table or a list."""
    closed = _GAP_IN_LINE.sub("", _LINE_OF_GAPS.sub("", text))
    return re.sub(r"\n{3,}", "\n\n", closed).strip()
