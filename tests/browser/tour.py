"""Follows every link and opens every dialog, and notes what is too wide or hard to use."""

from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.controls import misplaced_controls

WIDTH = 320
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# A theme changes nothing but colours.
CHECKS = {"light": WCAG, "dark": ["color-contrast", "link-in-text-block"]}
DOWNLOADS = {"history_csv", "session_markdown", "export_campaign", "export_table", "export_adventure"}
DOWNLOADS |= {"download_backup"}

# Of a run of cards, the first stands for the rest.
_UNFOLD = "root => root.querySelectorAll('details:not(.roll + * details)').forEach(each => each.open = true)"
# A field that has yet to be scrolled out from under a dialog's foot is no fault.
_UNSTICK = "root => root.querySelectorAll('.dialog-foot').forEach(each => each.style.position = 'static')"
_AXE = """async (root, runOnly) => {
  const { violations } = await axe.run(root, { runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`));
}"""
# A table of figures may scroll inside its own frame, as WCAG allows. Text may end in an ellipsis.
_TOO_WIDE = """(root, width) => [root, ...root.querySelectorAll(":not(.matrix, .matrix *, input, select)")]
  .filter(each => each === document.documentElement ? each.scrollWidth > width
    : /auto|scroll/.test(getComputedStyle(each).overflowX) && each.scrollWidth > each.clientWidth)
  .map(each => `scrolls sideways: ${each.localName}.${each.className}`)"""
_WAYS = """root => [
  [...root.querySelectorAll("a[href^='/']:not([hx-get])")].map(each => each.getAttribute("href")),
  [...root.querySelectorAll(":is(a, button)[hx-get]:not(body:not(.is-gm) .gm-only, .resting ~ .my-moves *)")]
    // The table screen hides its cards' buttons, and has no dialog.
    .filter(each => !each.closest(".screen"))
    .map(each => each.getAttribute("hx-get")),
]"""
# axe measures the whole document to check a dialog, which takes three times as long with a page behind it.
_CLEAR_PAGE = """() => {
  const main = document.querySelector("main"), content = [...main.childNodes];
  // An enlarged picture closes when its thumbnail leaves the page.
  if (!document.querySelector("#dialog .enlarged")) main.replaceChildren();
  window.restorePage = () => main.replaceChildren(...content);
}"""


class Tour:
    def __init__(self):
        self.faults = []
        self.names = set()
        self._seen = set()

    def inspect(self, page, label, within="html"):
        root = page.locator(within)
        # A form may still be asking for its chances.
        expect(root.locator(".htmx-request")).to_have_count(0)
        root.evaluate(_UNFOLD)
        found = misplaced_controls(root)
        root.evaluate(_UNSTICK)
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        found += root.evaluate(_TOO_WIDE, WIDTH)
        for theme, checks in CHECKS.items():
            page.emulate_media(color_scheme=theme)
            found += [f"{theme}, {fault}" for fault in root.evaluate(_AXE, checks)]
        self.faults += [f"{label}: {fault}" for fault in found]
        return root

    def visit(self, page, path):
        """Inspect a page and its dialogs. Returns the paths that they link to."""
        page.goto(path)
        self.names.add(name := _route(path).url_name)
        links, dialogs = self.inspect(page, name).evaluate(_WAYS)
        for dialog in self._unseen(page, dialogs):
            page.evaluate("path => htmx.ajax('GET', path, '#dialog')", dialog)
            self.names.add(name := _route(dialog).url_name)
            page.evaluate(_CLEAR_PAGE)
            more_links, more_dialogs = self.inspect(page, f"{name} dialog", "#dialog[open]").evaluate(_WAYS)
            page.evaluate("restorePage()")
            links += more_links
            dialogs += more_dialogs
            page.keyboard.press("Escape")
        return links

    def wander(self, page, *paths):
        """Visit one of each kind of page that can be reached from these."""
        paths = list(paths)
        for path in self._unseen(page, paths, "page"):
            paths += self.visit(page, path)

    def _unseen(self, page, paths, kind="dialog"):
        """Yield the first path of each kind. The caller may add to `paths` meanwhile."""
        for path in paths:
            route = _route(path)
            key = (page, kind, route.url_name, route.kwargs.get("mode"))
            if key not in self._seen and route.url_name not in DOWNLOADS:
                self._seen.add(key)
                yield path


def _route(path):
    return resolve(urlsplit(path).path)
