"""Takes out of a style sheet the rules for classes that nothing names, which are most of Bootstrap."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path

import tinycss2
from django.apps import apps
from django.conf import settings
from tinycss2.ast import Node

_OWN_FOLDERS = ("templates", "static/js", "campaigns", "rolls", "config")
# Its templates draw the forms' fields.
_FORMS_APP = "crispy_bootstrap5"
_SOURCES = (".html", ".js", ".py")
_WORD = re.compile(r"[\w-]+")


def words_in_use() -> set[str]:
    """Gather every word of the templates, the scripts and the Python. Any of them may be a class."""
    folders = [settings.BASE_DIR / name for name in _OWN_FOLDERS]
    folders.append(Path(apps.get_app_config(_FORMS_APP).path))
    files = (file for folder in folders for file in folder.rglob("*") if file.suffix in _SOURCES)
    return {word for file in files for word in _WORD.findall(file.read_text("utf-8"))}


def without_unused(css: str, words: set[str]) -> str:
    """Keep the selectors whose classes are all among the words, and all that is not a selector's."""
    return "".join(_trimmed(tinycss2.parse_stylesheet(css), words))


def _trimmed(rules: Iterable[Node], words: set[str]) -> Iterator[str]:
    for rule in rules:
        if rule.type == "qualified-rule":
            used = [each for each in _selectors(rule) if words.issuperset(_classes(each))]
            if used:
                yield _block(",".join(map(tinycss2.serialize, used)), tinycss2.serialize(rule.content))
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
            if inside := "".join(_trimmed(tinycss2.parse_rule_list(rule.content), words)):
                yield _block("@media" + tinycss2.serialize(rule.prelude), inside)
        else:
            yield rule.serialize()


def _selectors(rule: Node) -> list[list[Node]]:
    runs = groupby(rule.prelude, lambda token: token == ",")
    return [list(tokens) for is_comma, tokens in runs if not is_comma]


def _classes(selector: list[Node]) -> list[str]:
    """List those that it needs in order to match, which leaves out any in brackets, such as `:not()`."""
    return [token.value for before, token in pairwise(selector) if before == "."]


def _block(head: str, body: str) -> str:
    return head + "{" + body + "}"
