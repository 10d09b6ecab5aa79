"""A phone that asks for a seat."""

from django.test import Client
from django.urls import reverse

from campaigns.backend import BACKEND
from campaigns.models import SeatRequest
from tests.campaigns.conftest import PASSWORD
from tests.campaigns.pages import fresh
from tests.pages import soup


class Asker:
    def __init__(self, group, client=None):
        self.client = client or Client()
        self.invite = reverse("join", args=[fresh(group.campaign).invite_token])
        self.url = group.gm.url("own_seat_request")

    def ask(self, name):
        """The page that the phone ends on."""
        page = self.client.post(f"{self.invite}ask/", {"name": name}, follow=True)
        if code := soup(page).select_one("#seat-code"):
            self.request = SeatRequest.objects.get(code=code.text)
        return page

    def look(self):
        return self.client.get(self.url, follow=True)

    def still_waits(self):
        poll = self.client.get(self.url, headers={"HX-Request": "true"})
        return poll.status_code == 204 and "HX-Refresh" not in poll


def asking(group, name, client=None):
    phone = Asker(group, client)
    phone.ask(name)
    return phone


def give_password(person, username):
    person.user.username = username
    person.user.set_password(PASSWORD)
    person.user.save()
    person.client.force_login(person.user, backend=BACKEND)
