"""The campaign's log: appending to it, and reading it a page at a time."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Max, Q, QuerySet
from django.dispatch import Signal
from django.http import Http404
from django.utils import timezone

from campaigns.models import Member
from campaigns.support.compiled import compiled
from rolls.models import Audience, Challenge, Entry, FormerSession, Kind, PlaySession

from .clock import now_or_after
from .live import nudge, publish, topics

PAGE_SIZE = 30
# A play session that nobody ended is over after this long with nothing public in the log.
SESSION_GAP = timedelta(hours=12)
# A new session takes in the entries logged this long before its start. If the time were counted from
# one entry to the next, a secret entry could decide which session a public entry belongs to.
LEAD_IN = timedelta(hours=3)
# One of these is set for an entry of a challenge that has a turn a day, and for the news of a change to one.
_DAILY_ZONES = ("challenge__daily_zone", "redraws__challenge__daily_zone")

# An `entry` has been saved and published. Its transaction is still open, so a receiver may append more.
appended = Signal()


@dataclass(frozen=True)
class _End:
    number: int = 0
    created: datetime | None = None
    open_session_id: str | None = None


@compiled
def _newest(campaign_id: str) -> QuerySet[Entry, Any]:
    newest = Entry.objects.filter(campaign_id=campaign_id).order_by("-number")
    return newest.values_list("number", "created", "session", "kind", "audience", *_DAILY_ZONES)[:1]


def _end_of_log(campaign_id: str) -> _End:
    for number, created, session_id, kind, audience, *daily_zones in _newest(campaign_id):
        # Players would notice a session that secret entries had kept open, and daily moves would keep
        # one open all week.
        keeps_open = audience == Audience.EVERYONE and not any(daily_zones)
        heard = _last_heard(session_id) if session_id and not keeps_open else created
        over = kind == Kind.SESSION_END or not heard or timezone.now() - heard > SESSION_GAP
        return _End(number, created, None if over else session_id)
    return _End()


def heard_at_table() -> QuerySet[Entry]:
    """The entries that keep a session open, newest first: the public ones, less those of daily challenges."""
    public = Entry.objects.filter(audience=Audience.EVERYONE)
    for zone in _DAILY_ZONES:
        public = public.exclude(**{f"{zone}__gt": ""})
    return public.order_by("-number")


def _last_heard(session_id: str) -> datetime | None:
    return heard_at_table().filter(session=session_id).values_list("created", flat=True).first()


def open_session_id(campaign_id: str) -> str | None:
    return _end_of_log(campaign_id).open_session_id


def new_session(campaign_id: str, name: str = "") -> PlaySession:
    """Make a play session. The session opens when its first entry is appended."""
    nudge(campaign_id, topics.WELCOME, [])
    nudge(campaign_id, topics.LAST_TIME)
    # The log and people's links still name a session that was merged or deleted, so its number stays taken.
    taken = (model.objects.filter(campaign_id=campaign_id) for model in (PlaySession, FormerSession))
    last = max(sessions.aggregate(last=Max("number", default=0))["last"] for sessions in taken)
    session = PlaySession.objects.create(campaign_id=campaign_id, number=last + 1, name=name)
    _lead_in(campaign_id).update(session=session)
    return session


def _lead_in(campaign_id: str) -> QuerySet[Entry]:
    """Find the recent entries that came after the last session, which a new session takes in."""
    recent = Entry.objects.filter(campaign_id=campaign_id, created__gte=timezone.now() - LEAD_IN)
    # A deleted session leaves its `SESSION_END` entry behind.
    earlier = recent.filter(Q(session__isnull=False) | Q(kind=Kind.SESSION_END))
    last = earlier.order_by("-created").values_list("created", flat=True).first()
    return recent.filter(created__gt=last) if last else recent


def _is_play(entry: Entry) -> bool:
    """Tell whether the entry is play.

    Ending a fight or a challenge is not, nor is what follows from a fix, nor a challenge's turn a day.
    """
    if entry.challenge and entry.challenge.is_daily:
        return False
    if entry.kind == Kind.ROUND:
        return entry.round_id is not None
    if entry.kind == Kind.CHALLENGE and entry.challenge:
        return entry.challenge.state == Challenge.State.PENDING and entry.redraws_id is None
    return entry.is_roll or entry.kind in (Kind.MOVE, Kind.SCENE)


def append(entry: Entry) -> Entry:
    """Number, save and publish a new entry. Call inside `writing`.

    Play that everyone sees opens a session if none is open. A secret roll can't, since players would notice.
    """
    end = _end_of_log(entry.campaign_id)
    entry.number = end.number + 1
    # Pages order their cards by time, so time must rise with the number.
    entry.created = now_or_after(end.created)
    if (now := timezone.now()) < entry.created:
        entry.clock = now
    entry.session_id = entry.session_id or end.open_session_id
    if entry.session_id is None and entry.audience == Audience.EVERYONE and _is_play(entry):
        entry.session = new_session(entry.campaign_id)
    entry.save(force_insert=True)
    publish(entry)
    appended.send(Entry, entry=entry)
    return entry


def post_news(by: Member, kind: Kind, what: str, **fields: object) -> Entry:
    """Append a line of news."""
    return append(Entry(campaign_id=by.campaign_id, author_id=by.pk, kind=kind, what=what, **fields))


def standing_news(kind: Kind, **about: object) -> Entry | None:
    """Find a call's or challenge's entry of this kind that has not been struck out."""
    return next((entry for entry in Entry.objects.filter(voided=False, **about) if entry.kind == kind), None)


def strike_out(entry: Entry | None) -> Entry | None:
    if entry:
        entry.voided = True
        entry.save(update_fields=["voided"])
    return entry


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    has_more: bool


def page(entries: QuerySet[Entry], *, before: str | None) -> Page:
    """The newest of `entries` that are older than the entry with id `before`."""
    if before:
        number = entries.filter(pk=before).values_list("number", flat=True).first()
        if number is None:
            raise Http404
        entries = entries.filter(number__lt=number)
    found = list(entries.order_by("-number")[: PAGE_SIZE + 1])
    return Page(found[:PAGE_SIZE], len(found) > PAGE_SIZE)
