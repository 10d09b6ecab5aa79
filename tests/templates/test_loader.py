import pytest

from config.template_loader import without_layout


@pytest.mark.parametrize(
    ("source", "sent"),
    [
        ("<ul>\n  <li>\n    One\n  </li>\n\n</ul>\n", "<ul><li>One</li></ul>"),
        ("<p>\n  Two\n  lines\n</p>", "<p>Two lines</p>"),
        ("<p>\n  <b>a</b>\n  <i>b</i>,  c\n</p>", "<p><b>a</b> <i>b</i>,  c</p>"),
        ('<a\n  class="x\n    y"\n  hidden\n>b</a><br>', '<a class="x y" hidden>b</a><br>'),
        ("<p>a\n  {% if b %}\n    b\n  {% endif %}\n  c</p>", "<p>a {% if b %}b {% endif %}c</p>"),
        ("<p>\n  {% if b %}b{% endif %}\n  c</p>", "<p>{% if b %}b{% endif %} c</p>"),
        ("{% url 'a' as b %}\n{# Why. #}\n<p>", "{% url 'a' as b %}{# Why. #}<p>"),
        ("{% url 'a' %}\nb<br>", "{% url 'a' %} b<br>"),
        ('<div\n  id="a"\n>\n  b\n</div>', '<div id="a">b</div>'),
        ("<button>\n  a\n</button>\n<button>b</button><br>", "<button>a</button> <button>b</button><br>"),
        ("<p>{% if a %}\n  a\n{% endif %}\n</p>", "<p>{% if a %} a{% endif %}</p>"),
        ("<p>\n{% for a in b %}\n  a\n{% endfor %}\n</p>", "<p>{% for a in b %}a {% endfor %}</p>"),
        ("{% block a %}\n  /b/\n{% endblock %}\nc<br>", "{% block a %}/b/{% endblock %} c<br>"),
        ("{% partialdef a %}\n  b\n{% endpartialdef %}<br>", "{% partialdef a %}b{% endpartialdef %}<br>"),
        ("a\n<progress>\nb<br>", "a <progress> b<br>"),
    ],
)
def test_a_line_break_leaves_a_space_only_where_one_could_show(source, sent):
    assert without_layout(source) == sent


@pytest.mark.parametrize("name", ["pre", "textarea", "script"])
def test_elements_whose_line_breaks_matter_are_kept(name):
    element = f'<{name} id="a">\n  one\n\n    two\n</{name}>'
    assert without_layout(f"<div>\n  {element}\n</div>\n") == f"<div>{element}</div>"
