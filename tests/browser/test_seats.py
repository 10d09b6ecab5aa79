"""Getting a seat back, and the links that hand one out."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from campaigns.models import Link, User
from tests.browser.table import board, press, sit
from tests.browser.tour import WIDTH, Tour
from tests.remote_group import seat_group


@pytest.fixture
def group(shared_server):
    return shared_server.call(seat_group)


@pytest.fixture
def new_phone(shared_server, phone, group):
    def type_name(name, **options):
        page = phone(shared_server, **options)
        page.goto(f"/join/{group.campaign.invite_token}/")
        page.get_by_label("Your name").fill(name)
        press(page, "Join the table")
        return page

    return type_name


def ask(page):
    """Returns the code."""
    press(page, "ask for my seat")
    return page.locator("#seat-code").inner_text()


def request_with(gm, code):
    return gm.get_by_role("region", name=f"Seat request {code}")


def shown_link(page):
    return urlsplit(page.locator(".share-address").inner_text()).path


def forgive(problems, *expected):
    problems[:] = [each for each in problems if not any(words in each for words in expected)]


def test_one_tap_of_the_gms_gives_a_seat_back(shared_server, group, laptop, phone, new_phone, problems):
    gm = sit(laptop(shared_server, group.gm), group.gm)
    old = sit(phone(shared_server, group.ana), group.ana)
    new = new_phone("ana")
    request_with(gm, ask(new)).get_by_role("button", name="Allow").dblclick()
    expect(new.locator("#status")).to_contain_text("Mira")
    expect(old.get_by_role("heading", name="Your seat has moved to another device")).to_be_visible()
    expect(board(gm).locator(".seat-request")).to_have_count(0)
    expect(gm.locator("#toast")).to_be_hidden()
    forgive(problems, "404")


def test_a_phone_that_was_away_goes_to_the_table_by_itself(shared_server, group, laptop, new_phone, problems):
    gm, new = sit(laptop(shared_server, group.gm), group.gm), new_phone("Ana")
    code = ask(new)
    with new.expect_event("requestfailed"):
        new.context.set_offline(True)
    request_with(gm, code).get_by_role("button", name="Allow").click()
    expect(request_with(gm, code)).to_be_hidden()
    new.context.set_offline(False)
    expect(new.locator("#status")).to_contain_text("Mira")
    forgive(problems, "htmx:")


def test_a_second_tap_does_not_land_on_the_next_request(shared_server, group, laptop, new_phone):
    gm, ana, ben = sit(laptop(shared_server, group.gm), group.gm), new_phone("Ana"), new_phone("Ben")
    first, second = request_with(gm, ask(ana)), request_with(gm, ask(ben))
    expect(second).to_be_visible()
    place = second.bounding_box()
    first.get_by_role("button", name="Decline").click()
    expect(first).to_contain_text("Declined")
    assert second.bounding_box() == place
    expect(ana.get_by_role("heading", name="The GM declined your request")).to_be_visible()


def test_back_and_asking_again_keeps_the_code(new_phone):
    page = new_phone("Ana")
    code = ask(page)
    page.go_back()
    expect(page.get_by_role("link", name="Show my code")).to_be_visible()
    assert ask(page) == code
    press(page, "Cancel the request")
    expect(page.get_by_label("Your name")).to_be_empty()


def test_the_page_that_shows_the_invite_shows_requests_too(shared_server, group, laptop, new_phone):
    gm = laptop(shared_server, group.gm)
    gm.goto(group.gm.url("members"))
    new = new_phone("Ben")
    request_with(gm, ask(new)).get_by_role("button", name="Allow").click()
    expect(new.locator("#status")).to_contain_text("Tam")
    expect(gm.locator(".seat-request")).to_have_count(0)


def test_the_pages_of_a_request_fit_and_pass_axe(shared_server, group, phone, new_phone):
    narrow, tour = {"viewport": {"width": WIDTH, "height": 640}, "reduced_motion": "reduce"}, Tour()
    gm, new = sit(phone(shared_server, group.gm, **narrow), group.gm), new_phone("Ana", **narrow)
    expect(new.get_by_role("heading", name="Ana is already at this table")).to_be_visible()
    tour.inspect(new, "a name at the table")
    expect(request_with(gm, ask(new))).to_be_visible()
    tour.inspect(new, "waiting")
    tour.inspect(gm, "the GM's table")
    press(gm, "Decline")
    expect(new.get_by_role("link", name="Back to the invite")).to_be_visible()
    tour.inspect(new, "declined")
    assert tour.faults == []


def test_a_name_form_left_open_does_not_undo_the_gms_change(shared_server, group, phone, remote):
    ana = phone(shared_server, group.ana)
    ana.goto(group.ana.url("own_seat"))
    remote(shared_server, group.gm).post("member", group.ana.member, name="Anna")
    press(ana, "Save")
    expect(ana.get_by_text("You are Anna at this table.")).to_be_visible()


def test_renaming_someone_who_has_left_says_so(shared_server, group, laptop, remote):
    gm = laptop(shared_server, group.gm)
    gm.goto(group.gm.url("member", group.ana.member))
    remote(shared_server, group.ana).post("leave_campaign")
    gm.get_by_label("Name").fill("Anna")
    press(gm, "Rename")
    expect(gm.get_by_text("Ana is no longer at this table.")).to_be_visible()


def make_owner(user):
    User.objects.filter(pk=user.pk).update(is_owner=True)


def count_links():
    return Link.objects.count()


@pytest.mark.parametrize("label", ["Make a seat link", "Invite a GM"])
def test_a_reload_shows_the_same_link(server, laptop, label):
    group = server.call(seat_group)
    server.call(make_owner, group.gm.user)
    gm = laptop(server, group.gm)
    gm.goto("/gms/" if label == "Invite a GM" else group.gm.url("member", group.ana.member))
    press(gm, label)
    sent, links = shown_link(gm), server.call(count_links)
    gm.reload()
    assert (shown_link(gm), server.call(count_links)) == (sent, links)
    assert laptop(server).goto(sent).status == 200
