import pytest
from django.template import Engine, TemplateSyntaxError


def test_an_error_has_its_line_number(tmp_path):
    (tmp_path / "page.html").write_text("<ul>\n\n  <li>\n    {% nonsense %}\n")
    with pytest.raises(TemplateSyntaxError, match="on line 4"):
        Engine([tmp_path], loaders=["config.template_loader.Loader"]).get_template("page.html")
