import re

from django.conf import settings


def test_no_script_nests_template_literals_which_the_minifier_would_misread():
    scripts = list((settings.BASE_DIR / "static/js").glob("*.js"))
    assert scripts
    assert [each.name for each in scripts if re.search(r"\$\{[^}]*`", each.read_text("utf-8"))] == []
