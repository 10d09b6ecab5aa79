import re

import pytest
from django.conf import settings
from django.template import Engine, TemplateSyntaxError

LOGIC = re.compile(r"\{% ((?:end)?(?:if|for|with)|elif|else|empty) .*?%\}")


def test_an_error_has_its_line_number_while_debugging(tmp_path):
    (tmp_path / "page.html").write_text("<ul>\n\n  {% if x %}\n    {% nonsense %}\n")
    engine = Engine([tmp_path], loaders=["config.template_loader.Loader"], debug=True)
    with pytest.raises(TemplateSyntaxError, match="on line 4"):
        engine.get_template("page.html")


def test_a_line_that_holds_only_logic_is_not_sent(tmp_path):
    source = """<p>
      {% if hurt %}
        Hurt
      {% else %}
        Well
      {% endif %}
      and {% if awake %}awake{% else %}asleep{% endif %}
    </p>"""
    (tmp_path / "page.html").write_text(source)
    engine = Engine([tmp_path], loaders=["config.template_loader.Loader"])
    assert engine.render_to_string("page.html") == "<p>\nWell\nand asleep\n</p>"


def test_no_template_can_lose_the_only_space_between_two_words():
    """The loader may drop a line break only if one comes just before it, whichever branch is taken."""
    for path in (settings.BASE_DIR / "templates").rglob("*.html"):
        source, blocks = path.read_text(), []
        assert not re.search(r"[^\s>]\{% include ", source), f"{path} includes a file in mid-word"
        for number, line in enumerate(source.splitlines(), 1):
            for tag in LOGIC.finditer(line):
                is_alone = tag[0] == line.strip()
                if tag[1] in ("if", "for", "with"):
                    blocks.append(is_alone)
                assert is_alone == blocks[-1], f"{path}:{number}: give all of a block's tags a line, or none"
                if tag[1].startswith("end"):
                    blocks.pop()
