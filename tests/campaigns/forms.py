"""Sending one of a page's several forms."""

from tests.pages import soup


def fields_of(form):
    return {field["name"]: field.get("value", "") for field in form.select("input[name]")}


def button(client, url, label):
    """A function that taps the button on the page as it is now, as often as it is called."""
    [form] = [each for each in soup(client.get(url)).select("main form") if label in each.button.text]
    return lambda **typed: client.post(form.get("action", url), fields_of(form) | typed, follow=True)
