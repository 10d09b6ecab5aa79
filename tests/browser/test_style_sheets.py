import pytest
from django.conf import settings
from playwright.sync_api import expect

from config.static_storage import BOOTSTRAP
from tests.browser.busy import busy_evening
from tests.browser.table import press, sit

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
USE_BOOTSTRAP = """path => new Promise(onload => {
  Object.assign(document.querySelector("link[href*=bootstrap]"), { onload, href: path });
}).then(() => null)"""
# Every property of every element.
STYLES = """() => [...document.querySelectorAll("html, body, body *")].map(each => {
  each.getBoundingClientRect();  // What is folded away is laid out only when asked for.
  const style = getComputedStyle(each);
  const names = [...style].filter(name => !name.startsWith("--"));
  const lines = names.map(name => `${name}: ${style.getPropertyValue(name)}`);
  return [each.cloneNode().outerHTML, ...lines].join("\\n");
})"""


def test_minified_style_sheets_mean_what_their_sources_do(shared_server, laptop):
    page = laptop(shared_server)
    sources = list((settings.BASE_DIR / "static/css").glob("*.css"))
    assert sources
    for source in sources:
        written = source.read_text("utf-8")
        collected = (shared_server.data_dir / "static/css" / source.name).read_text("utf-8")
        assert len(collected) < len(written)
        assert page.evaluate(PARSE, collected) == page.evaluate(PARSE, written), source.name


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_pages_look_the_same_with_all_of_bootstrap(shared_server, laptop, theme):
    gm = shared_server.call(busy_evening, "2d8").gm
    page = laptop(shared_server, gm, color_scheme=theme, reduced_motion="reduce")

    def assert_same():
        trimmed = page.evaluate(STYLES)
        page.evaluate(USE_BOOTSTRAP, settings.STATIC_URL + BOOTSTRAP)
        for ours, whole in zip(trimmed, page.evaluate(STYLES), strict=True):
            assert set(ours.split("\n")) ^ set(whole.split("\n")) == set(), ours.partition("\n")[0]

    for name in ("manage", "new_character", "files"):
        page.goto(gm.url(name))
        assert_same()
    press(sit(page, gm), "Call a check")
    page.locator("#submit").press("Enter")
    expect(page.locator(".field-error").first).to_be_visible()
    assert_same()
