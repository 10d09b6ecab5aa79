"""A challenge's losing text reaches the phones and the table screen only once the loss stands."""

from django.test import override_settings
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.table import press, show_faces, sit
from tests.group import Group
from tests.moves import challenge
from tests.remote_group import RemotePerson

CAUGHT = "The watch has the ladder"


@override_settings(ALLOWED_HOSTS=["testserver"])
def one_failure_from_losing():
    group = Group("2d8")
    Campaign.objects.filter(pk=group.campaign.pk).update(screen_token=group.campaign.pk, real_dice=True)
    challenge(group, "Climb", max_failures=1, lose_text=CAUGHT)
    return RemotePerson(group.ana), RemotePerson(group.ben), group.campaign.pk


def test_the_text_shows_everywhere_when_the_hero_point_is_turned_down(shared_server, phone, laptop):
    *players, token = shared_server.call(one_failure_from_losing)
    ana, ben = (sit(phone(shared_server, each), each) for each in players)
    screen = laptop(shared_server)
    screen.goto(f"/screen/{token}/")
    expect(screen.locator("body")).to_have_attribute("data-live", "on")
    ana.get_by_label("Real dice").check()
    press(ana, "Climb", "#board")
    show_faces(ana, 2, 3)
    for page in (ben, screen):
        expect(page.locator(".entry.tone-lost")).to_contain_text("Unless Mira adds a hero point")
        assert CAUGHT not in page.content()
    press(ana, "No, thanks")
    for page in (ben, screen):
        expect(page.locator(".finale")).to_contain_text(CAUGHT)
        expect(page.locator(".entry.tone-lost")).to_contain_text(CAUGHT)
    expect(ana.locator(".offer")).to_have_count(0)
