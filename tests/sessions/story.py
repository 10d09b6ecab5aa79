"""What the tests of sessions share."""

from datetime import timedelta

from django.db.models import F

from campaigns.models import Member
from campaigns.support.writing import writing
from rolls.log.entries import post_news
from rolls.models import Call, Challenge, Entry, Kind, PlaySession, Round
from tests.pages import soup, words


def scene(group, title, text=""):
    with writing(group.campaign):
        return post_news(group.gm.member, Kind.SCENE, title, text=text)


def end(group):
    session = group.campaign.play_sessions.first()
    assert group.gm.post("edit_session", session, end="1").status_code == 204
    return session


def wait(**how_long):
    Entry.objects.update(created=F("created") - timedelta(**how_long))


def let_pass(**how_long):
    """Move the sessions and all that is pending into the past, along with the log."""
    for model in (Entry, PlaySession, Call, Challenge, Round):
        model.objects.update(created=F("created") - timedelta(**how_long))
    Member.objects.update(last_time_closed=F("last_time_closed") - timedelta(**how_long))


def sessions_of(*entries):
    """The number of each one's session."""
    numbers = dict(Entry.objects.values_list("pk", "session__number"))
    return [numbers[entry.pk] for entry in entries]


def told(person, session):
    """A recap's headings, episodes and cards, in words."""
    page = soup(person.get("recap", session))
    return [words(each) for each in page.select(".chapter > :is(h2:not(.visually-hidden), article)")]


def chat(person, session):
    return soup(person.get("session_chat", session)).textarea.text
