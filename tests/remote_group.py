"""The standing cast of `tests.group`, on a real server: `group = server.call(seat_group, "2d8")`."""

from types import SimpleNamespace

from django.conf import settings
from django.urls import reverse

from tests.group import Group, Person
from tests.starter_groups import StarterGroup


class RemotePerson:
    """A person's cookies and addresses, for a browser or an HTTP client."""

    def __init__(self, person):
        self.campaign, self.user, self.member = person.campaign, person.user, person.member
        self.cookies = {name: cookie.value for name, cookie in person.client.cookies.items()}
        self.csrf_cookie = settings.CSRF_COOKIE_NAME

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.pk, *(getattr(arg, "pk", arg) for arg in args)])


def seat_group(ruleset="2d8"):
    return remote(Group(ruleset))


def seat_starter_group(start="2d8"):
    return remote(StarterGroup(start))


def remote(group):
    cast = vars(group)
    return SimpleNamespace(**{k: RemotePerson(v) if isinstance(v, Person) else v for k, v in cast.items()})
