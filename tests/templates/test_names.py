import re

from django.conf import settings
from django.template import TemplateDoesNotExist
from django.template.loader import get_template

TEMPLATES = settings.BASE_DIR / "templates"


def is_page(path):
    source = path.read_text("utf-8")
    parent = re.search(r'{% extends "(.+?)" %}', source)
    return is_page(TEMPLATES / parent[1]) if parent else "<html" in source


def exists(name):
    try:
        return bool(get_template(name))
    except TemplateDoesNotExist:
        return False


def test_whatever_is_not_a_page_starts_with_an_underscore():
    assert [path for path in TEMPLATES.rglob("*.html") if is_page(path) == path.name.startswith("_")] == []


def test_every_partial_that_is_named_exists():
    files = [*TEMPLATES.rglob("*.html")]
    files += [path for app in ("campaigns", "rolls") for path in (settings.BASE_DIR / app).rglob("*.py")]
    names = set()
    for path in files:
        source = path.read_text("utf-8")
        names.update(re.findall(r'"([\w/]+\.html#\w+)"', source))
        own = re.findall(r"{% partial (\w+) %}", source)
        names.update(f"{path.relative_to(TEMPLATES).as_posix()}#{name}" for name in own)
    assert "rolls/log/_card.html#head" in names
    assert [name for name in names if not exists(name)] == []
