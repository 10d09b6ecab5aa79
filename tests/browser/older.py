"""Makes Chromium act as an older browser, by removing newer features. The lists follow MDN's data."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Older:
    # Patterns of CSS. Matches are misspelt, so that Chromium drops their rules or declarations.
    styles: tuple[str, ...]
    # Members of JavaScript prototypes, which are deleted.
    members: tuple[str, ...]
    has_flex_gaps: bool = True

    def and_without(self, styles, members, **more):
        return Older((*self.styles, *styles), (*self.members, *members), **more)

    def imitate(self, page):
        page.add_init_script("".join(f"delete {each.replace('.', '.prototype.')};" for each in self.members))
        page.add_init_script(_REFUSE_HAS)
        page.route("**/*.css", self._send_style_sheet)
        return page

    def _send_style_sheet(self, route):
        # The request is made outside the browser, which alone knows the test's host name.
        reply = route.fetch(url=re.sub(r"//[^:]+", "//127.0.0.1", route.request.url, count=1))
        css = re.sub("|".join(self.styles), lambda found: _unknown(found[0]), reply.text())
        if not self.has_flex_gaps:
            css = re.sub(r"{[^{}]*display:[\w-]*flex[^{}]*}", lambda rule: rule[0].replace("gap:", "x:"), css)
        route.fulfill(response=reply, body=css)


def _unknown(name):
    return re.sub("[a-z]", "x", name, count=1)


_REFUSE_HAS = """
for (const kind of [Document, Element, DocumentFragment]) {
  for (const name of ["querySelector", "querySelectorAll", "matches", "closest"]) {
    const find = kind.prototype[name];
    if (find) kind.prototype[name] = function (selector) {
      return find.call(this, selector.replace(":has(", ":unknown("));
    };
  }
}
"""
# Either of Chrome 100 and iOS 15.4 lacks these.
PHONE = Older(
    styles=(
        r":has\(|:popover-open|color-mix\(|(?<=\d)(?:dvh|svh|cq[hwib])\b",
        r"(?<=[{;])(?:container-type|rotate|scale|translate|overscroll-behavior|text-wrap):|min-content|:clip\b",
    ),
    members=(
        *(f"HTMLElement.{name}" for name in ("popover", "showPopover", "hidePopover", "togglePopover")),
        *("Navigator.userActivation", "Element.checkVisibility", "HTMLFormElement.requestSubmit"),
    ),
)
# Chromium 76.
TV = PHONE.and_without(
    styles=(
        r":(?:is|where)\(|:focus-visible|(?<![\w-])(?:min|max|clamp)\(|anywhere",
        r"(?<=[{;(])(?:inset|aspect-ratio|(?:padding|margin|border)-(?:block|inline)):",
    ),
    members=("Array.at", "String.replaceAll", "Element.replaceChildren", "Element.getAnimations"),
    has_flex_gaps=False,
)
# What came after ES2019. One of these stops a whole script from running there.
NEWER_SYNTAX = re.compile(r"\?\.|\?\?|\|\|=|&&=|\d_\d")
