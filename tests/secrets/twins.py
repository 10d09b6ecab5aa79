"""Plays an evening and writes down all that Ana's phone and the table screen can get out of the server."""

import re
import time
from datetime import datetime, timedelta
from difflib import unified_diff
from itertools import islice, zip_longest
from types import SimpleNamespace

import pytest
from django.test import Client, TestCase
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Weapon, new_id
from campaigns.models.people import new_token
from rolls.history.outcomes import OUTCOMES
from rolls.log.live.views import ARRIVED, STREAM
from rolls.models import Kind
from rolls.rules.dice import RandomDice
from tests.campaigns.pages import filled
from tests.group import Group
from tests.open_pages import send_updates, start_hub
from tests.secrets.probing import body, undone

UNKNOWN = "0" * 16
_ID = re.compile(r"[0-9a-f]{16}(?=(?:[0-9a-f]{16})*\b)")
_CSRF_TOKEN = re.compile(r"\b[a-zA-Z0-9]{64}\b")
_MICROSECONDS = re.compile(r"(?<=:\d\d)\.\d{6}")
SEARCHES = ["secret", "guard", "success", "21", "corrected", "critical", "double"]


def edit_sheet(person, character, **changes):
    form = filled(person.get("sheet", character)) | changes
    assert person.post("sheet", character, **form).status_code == 302


def play_four_degrees(e):
    rules = filled(e.gm.get("house_rules")) | {"criticals": "degrees", "advantage": True}
    assert e.gm.post("house_rules", **rules).status_code == 302


def assert_alike(script, ruleset, monkeypatch):
    """Play the script twice. Only the GM may be able to tell the two evenings apart."""
    start, seen, known = timezone.now().replace(microsecond=0), [], []
    for second in (False, True):
        with undone(), monkeypatch.context() as patches:
            evening = Evening(ruleset, second, start, patches)
            seen.append(evening.play(script))
            known.append(evening.gms_view())
    for first, second in zip_longest(*seen, fillvalue=""):
        if first != second:
            lines = unified_diff(*(re.split(r"\n|(?=<)", each) for each in (first, second)), n=2, lineterm="")
            pytest.fail("\n".join([(first or second).partition("\n")[0], *islice(lines, 20)]))
    assert known[0] != known[1], "Even the GM can't tell them apart."


class Evening(Group):
    """One of two. `either(a, b)` is how they differ, and `second` says which this is."""

    def __init__(self, ruleset, second, start, monkeypatch):
        self.second, self.now, self.faces = second, start, []
        self._take_over(monkeypatch)
        super().__init__(ruleset)
        self.campaign.screen_token = new_token()
        self.campaign.save()
        self.pip = self.add_character("Pip", [0, 1, 0, 1], {"Spot": 1, "Climb": 1}, player=self.ana.member)
        self.blade = Weapon.objects.create(character=self.mira, name="Blade", skill=self.skills["Sword"])
        self.tv, self.names, self.blanks, self.seen = Client(), {}, {}, []
        self.screen_url = reverse("screen", args=[self.campaign.screen_token])
        self.streams = {
            url: client.get(url, **{ARRIVED: time.monotonic()}).wsgi_request.META[STREAM]
            for client, url in [
                (self.ana.client, self.ana.url("stream") + "?as="),
                (self.tv, f"{self.screen_url}stream/"),
            ]
        }

    def _take_over(self, monkeypatch):
        """The clock, the dice and the event loop."""
        evening = self

        class Clock(datetime):
            @classmethod
            def now(cls, tz=None):
                evening.now += timedelta(microseconds=1)
                return evening.now

        def roll(_, sides):
            return tuple(self.faces.pop(0) if self.faces else min(4, count) for count in sides)

        loop = SimpleNamespace(call_soon_threadsafe=lambda callback, *args: callback(*args))
        monkeypatch.setattr("django.utils.timezone.datetime", Clock)
        monkeypatch.setattr(RandomDice, "roll", roll)
        start_hub(monkeypatch, loop)

    def either(self, first, second):
        return second if self.second else first

    def dice(self, *faces):
        """The next faces. Any other die shows 4."""
        self.faces = list(faces)

    def wait(self, **span):
        self.now = self.now.replace(microsecond=0) + timedelta(**span)

    def play(self, script):
        """The script yields the name of each step once it is made. Returns all that was seen."""
        steps = script(self)
        while True:
            with TestCase.captureOnCommitCallbacks(execute=True):
                self.step = next(steps, "the end")
            self.dice()
            self._look()
            if self.step == "the end":
                self._search()
                return self.seen
            self.wait(minutes=1)

    def gms_view(self):
        pages = (self._ask(self.gm.client, "GET", self.gm.url(name)) for name in ("table", "party"))
        return _ID.sub("", "".join(pages))

    def _look(self):
        send_updates()
        for url, stream in self.streams.items():
            self._note(f"live {url}", f"{stream.closed} {stream._backlog.decode()}")
            stream._backlog = b""
        self._note("screen", self._ask(self.tv, "GET", self.screen_url))
        for name in ("table", "history_csv", "statistics"):
            self._fetch(self.ana.url(name))
        self._fetch(self.ana.url("roll", self.mira, self.skills["Sword"]), preview="odds", difficulty=11)
        self._fetch(self.ana.url("attack", self.mira))
        self._fetch(self.ana.url("long_list", "order"))
        for spell in self.mira.weapons.exclude(effect="attack"):
            self._fetch(self.ana.url("cast", self.mira, spell))
        self._try_each(self.campaign.calls.order_by("created"), self._about_call, last=1)
        self._try_each(self.campaign.challenges.order_by("created"), self._about_challenge)
        self._try_each(self.campaign.entries.order_by("number"), self._about_roll, last=1)

    def _search(self):
        """The past only grows, so these are read once, when it is all there."""
        self._note("screen's catch-up", self._ask(self.tv, "GET", f"{self.screen_url}stream/"))
        for name in ("stream", "log", "history", "sessions", "party", "characters"):
            self._fetch(self.ana.url(name))
        for name in ("pad", "character", "sheet", "declare", "change_health"):
            self._fetch(self.ana.url(name, self.mira))
        filters = {
            "kind": [Kind.CHECK, Kind.FREE, Kind.NOTE, Kind.HERO, Kind.FIX, Kind.INITIATIVE],
            "outcome": OUTCOMES,
            "q": SEARCHES,
            "skill": [self.skills[name].pk for name in ("Spot", "Sword")],
            "since": [self.now.date()],
            "until": [self.now.date() - timedelta(days=1)],
        }
        for name, values in filters.items():
            for value in values:
                self._fetch(self.ana.url("history_csv"), **{name: value})
        self._fetch(self.ana.url("last_time"))
        for session in self.campaign.play_sessions.all():
            self._fetch(self.ana.url("recap", session))
            self._fetch(self.ana.url("session_markdown", session))
            self._fetch(self.ana.url("session_chat", session))
            self._fetch(self.ana.url("history"), session=session.pk)
            self._fetch(self.ana.url("statistics"), session=session.pk)
        self._try_each(self.campaign.characters.order_by("created"), self._about_character)
        self._try_each(self.campaign.entries.order_by("number"), self._about_entry)

    def _about_call(self, pk):
        yield "GET", self.ana.url("answer", pk, self.mira)
        yield "GET", self.ana.url("answer", pk, self.mira) + "?preview=odds&tries=9&hero=on"
        yield "POST", self.ana.url("answer", pk, self.pip)
        yield "POST", self.ana.url("help", pk, self.mira)
        yield "POST", self.ana.url("help", pk, self.pip)
        yield "POST", self.ana.url("lead", pk)

    def _about_challenge(self, pk):
        url = self.ana.url("attempt", pk, self.mira, self.skills["Climb"])
        yield from [("GET", url), ("GET", f"{url}?preview=odds&hero=on"), ("POST", url)]
        yield "GET", self.ana.url("challenge_story", pk)
        yield "GET", self.ana.url("propose_skill", pk, self.mira)
        yield "GET", f"{self.ana.url('history_csv')}?challenge={pk}"

    def _about_roll(self, pk):
        yield "GET", self.ana.url("entry", pk)
        yield "POST", self.ana.url("late_hero", pk)
        yield "GET", self.ana.url("apply_roll", pk)
        yield "POST", self.ana.url("damage", self.mira, self.blade, pk)

    def _about_entry(self, pk):
        yield "GET", self.ana.url("entry", pk)
        for name, cursor in [("stream", "after"), ("log", "before"), ("history", "before")]:
            yield "GET", f"{self.ana.url(name)}?{cursor}={pk}"

    def _about_character(self, pk):
        yield "GET", self.ana.url("sheet", pk)
        yield "GET", self.ana.url("pad", pk)
        yield "POST", self.ana.url("claim_character", pk)
        for name in ("history_csv", "statistics"):
            yield "GET", f"{self.ana.url(name)}?character={pk}"

    def _try_each(self, rows, requests, last=None):
        """Ana guesses every id. Where she gets what a made-up id gets, she has learnt nothing."""

        def answers(pk):
            for method, url in requests(pk):
                answer = self._ask(
                    self.ana.client, method, url, {"key": new_id()} if method == "POST" else {}
                )
                yield f"{method} {url}", answer

        def bare(answer):
            return _ID.sub("", answer)

        # A refused filter is shown with the list of sessions.
        stage = (requests, self.campaign.play_sessions.count())
        if rows and stage not in self.blanks:
            self.blanks[stage] = [bare(answer) for _, answer in answers(UNKNOWN)]
        blank, found = self.blanks.get(stage), []
        for row in reversed(rows):
            telling = [
                each for each, usual in zip(answers(row.pk), blank, strict=True) if bare(each[1]) != usual
            ]
            found += [telling] if telling else []
            if len(found) == last:
                break
        for telling in found:
            for what, answer in telling:
                self._note(what, answer)

    def _fetch(self, url, **query):
        self._note(f"{url} {query}", self._ask(self.ana.client, "GET", url, query))

    def _ask(self, client, method, url, data=None):
        with undone():
            response = getattr(client, method.lower())(url, data or None)
            content = body(response).decode()
        client.cookies.pop("messages", None)
        headers = {name: value for name, value in response.items() if name != "Expires"}
        return _MICROSECONDS.sub("", _CSRF_TOKEN.sub("", f"{response.status_code} {headers}\n{content}"))

    def _note(self, what, answer):
        """Ids are numbered as Ana first meets them, so which is which still counts."""
        text = _MICROSECONDS.sub("", f"After {self.step}: {what}\n{answer}")
        text = text.replace(self.campaign.screen_token, "token")
        self.seen.append(_ID.sub(lambda found: self.names.setdefault(found[0], f"#{len(self.names)}"), text))
