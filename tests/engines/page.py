"""One page in a browser that speaks WebDriver. Every step waits for what it needs."""

import json
from contextlib import suppress

from marionette_driver.errors import JavascriptException, StaleElementException
from selenium.common import StaleElementReferenceException

from tests.real_server import wait_for

_SHOWN = """return [...document.querySelectorAll({})].filter(each =>
  document.readyState === "complete"
  && each.checkVisibility({{ visibilityProperty: true, opacityProperty: true }})
  && each.textContent.includes({}) && !each.closest(".shielded"))"""


class Page:
    def __init__(self, driver, go):
        self.driver, self.go = driver, go

    def shown(self, selector, text=""):
        script = _SHOWN.format(json.dumps(selector), json.dumps(text))
        # Both engines fail a script whose page or result is replaced while the answer is on its way.
        for _ in range(5):
            with suppress(StaleElementException, StaleElementReferenceException, JavascriptException):
                return self.driver.execute_script(script)
        return self.driver.execute_script(script)

    def find(self, selector, text=""):
        return wait_for(lambda: self.shown(selector, text))[-1]

    def tap(self, selector, text=""):
        def has_tapped():
            try:
                self.find(selector, text).click()
            except (StaleElementException, StaleElementReferenceException):
                # A live update drew the control again after it was found.
                return False
            return True

        wait_for(has_tapped)

    def type(self, selector, text):
        self.find(selector).send_keys(text)

    def paste(self, selector, text):
        """Put in a whole text at once, as pasting does."""
        self.tap(selector)
        self.driver.execute_script(f"document.execCommand('insertText', false, {json.dumps(text)})")

    def wait_until_gone(self, selector, text=""):
        wait_for(lambda: not self.shown(selector, text))

    def card_ids(self):
        return self.driver.execute_script(
            "return [...document.querySelectorAll('#log article')].map(each => each.id)"
        )
