import pytest
from django.template import Engine, TemplateSyntaxError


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
