from django.test import override_settings
from playwright.sync_api import expect

from tests.browser.table import press, sit
from tests.group import Group
from tests.moves import play, roll
from tests.remote_group import RemotePerson


@override_settings(ALLOWED_HOSTS=["testserver"])
def group_with_cards():
    group = Group("2d8")
    play(group.gm, "note", text="A wet boot lies by the mill.", audience="everyone")
    roll(group, group.ben, group.tam, "Spot")
    return RemotePerson(group.ana), RemotePerson(group.ben)


def test_cards_are_added_in_two_taps_and_two_writers_lose_nothing(shared_server, phone):
    people = shared_server.call(group_with_cards)
    ana, ben = (sit(phone(shared_server, person), person) for person in people)
    ana.locator("#log .kind-note .entry-text").tap()
    press(ana, "Add to the journal", "#dialog")
    expect(ana.locator("#dialog")).to_contain_text("On Clues")
    ben.locator("#log .roll summary").tap()
    ben.locator("#log").get_by_role("link", name="Add to the journal").tap()
    for page, line in ((ben, "Ask the miller."), (ana, "Size nine. %%Tam’s size%%")):
        page.get_by_role("link", name="On Clues").tap()
        page.get_by_role("link", name="Edit", exact=True).tap()
        page.get_by_label("Text").fill(line)
    press(ben, "Save")
    expect(ben.locator(".prose")).to_have_text("Ask the miller.")
    # The draft comes back after a reload, and still merges with what was saved meanwhile.
    ana.on("dialog", lambda question: question.accept())
    ana.reload()
    expect(ana.get_by_text("Your unsaved changes are back.")).to_be_visible()
    press(ana, "Save")
    expect(ana.locator(".prose")).to_have_text("Ask the miller. Size nine.")
    expect(ana.locator("main .entry")).to_have_count(2)
