import pytest

from config.unused_styles import without_unused, words_in_use

TRIMMED = {
    ".used{top:0}.gone{top:1px}": ".used{top:0}",
    ".gone,p>.used,.used.gone{top:0}": "p>.used{top:0}",
    "@media print{.gone{top:0}}": "",
    "@media (min-width:1.5em){.gone{top:0}.used{top:0}}": "@media (min-width:1.5em){.used{top:0}}",
}
KEPT = [
    "/*! Licence */:root{--size:.5rem}",
    ".used:not(.gone,.other){top:0}",
    'a[href=".gone,"]{content:"}.gone{"}',
    "@keyframes spin{0.5%{top:0}to{top:1px}}",
]


@pytest.mark.parametrize("css", [*TRIMMED, *KEPT])
def test_only_selectors_that_need_an_unnamed_class_go(css):
    assert without_unused(css, {"used"}) == TRIMMED.get(css, css)


def test_a_class_may_be_named_in_a_template_a_script_python_or_the_forms_library():
    assert {"btn-link", "is-sending", "form-column", "invalid-feedback"} <= words_in_use()
    assert "carousel-item" not in words_in_use()
