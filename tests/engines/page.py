"""One page in a browser that speaks WebDriver. Every step waits for what it needs."""

import json

from tests.real_server import wait_for

_SHOWN = """return [...document.querySelectorAll({})].filter(each =>
  each.checkVisibility({{ visibilityProperty: true, opacityProperty: true }})
  && each.textContent.includes({}) && !each.closest(".shielded"))"""


class Page:
    def __init__(self, driver, go):
        self.driver, self.go = driver, go

    def shown(self, selector, text=""):
        return self.driver.execute_script(_SHOWN.format(json.dumps(selector), json.dumps(text)))

    def find(self, selector, text=""):
        return wait_for(lambda: self.shown(selector, text))[-1]

    def tap(self, selector, text=""):
        self.find(selector, text).click()

    def type(self, selector, text):
        self.find(selector).send_keys(text)

    def wait_until_gone(self, selector, text=""):
        wait_for(lambda: not self.shown(selector, text))

    def card_ids(self):
        return self.driver.execute_script(
            "return [...document.querySelectorAll('#log article')].map(each => each.id)"
        )
