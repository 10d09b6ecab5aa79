from django.conf import settings

# Each rule as the browser understood it. It keeps some values as written, so their spaces are left out.
PARSE = r"""text => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  const read = (rule) => [
    rule.selectorText ?? rule.conditionText?.replace(/([,:]) /g, "$1"),
    rule.style?.cssText.replace(/\s*([,(])\s*|\s+(\))/g, "$1$2").replace(/\s+/g, " "),
    [...(rule.cssRules ?? [])].map(read),
  ];
  return [...sheet.cssRules].map(read);
}"""


def test_minified_style_sheets_mean_what_their_sources_do(shared_server, laptop):
    page = laptop(shared_server)
    sources = list((settings.BASE_DIR / "static/css").glob("*.css"))
    assert sources
    for source in sources:
        written = source.read_text("utf-8")
        collected = (shared_server.data_dir / "static/css" / source.name).read_text("utf-8")
        assert len(collected) < len(written)
        assert page.evaluate(PARSE, collected) == page.evaluate(PARSE, written), source.name
