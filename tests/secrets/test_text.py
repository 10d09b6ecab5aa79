"""Whatever people type stays text."""

import gzip
import json

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from campaigns.models import Attribute, Campaign, Character, Member, Skill, Weapon, new_id
from campaigns.models.base import NAME_LENGTH
from campaigns.models.counters import Counter
from campaigns.skills.catalog import catalog_changed
from rolls.models import Entry
from rolls.rules.conditions import MAX_WORDS_LENGTH
from tests.conditions.giving import BLESSING
from tests.counters.sheets import GOLD, give
from tests.moves import call, challenge, play, roll
from tests.secrets.probing import probe
from tests.secrets.test_access import D20_ONLY, RULES, form
from tests.secrets.world import routes
from tests.server.events import parse

# As long as a name may be. It tries to leave an attribute, a tag, JSON, an event and a header.
NASTY = "=\"' zz=1><zz>{{7}}&lt;\\\r\n\r\nevent: zz\n\u2028\u202e🎲</title><zz>"


def assert_plain(html, where):
    page = BeautifulSoup(html, "html.parser")
    assert page.select("zz, [zz]") == [], where
    for element in page.select("[hx-vals], [hx-headers]"):
        assert isinstance(json.loads(element.get("hx-vals") or element["hx-headers"]), dict), where


@pytest.fixture
def nasty(world):
    """Names are set directly, since an imported file or an older release may have let more through."""
    for model in (Campaign, Member, Character, Skill, Attribute, Weapon):
        model.objects.update(name=NASTY)
    Skill.objects.update(group=NASTY, description=NASTY)
    catalog_changed(world.campaign)
    gm, ana, mira = world.gm, world.ana, world.mira
    # Someone who is helping already is refused the dialog for help.
    play(gm, "take_back", world.helping)
    play(gm, "edit_session", world.entry.session_id, name=NASTY)
    play(ana, "note", text=NASTY)
    play(ana, "free_roll", mira, formula="d6", reason=NASTY)
    contest = call(world, "Spot", mode="contest", reason=NASTY)
    play(gm, "roll_rest", contest)
    play(gm, "reveal_call", contest)
    lock = call(world, "Spot", mira, mode="obstacle", target=99, reason=NASTY)
    play(world.ben, "help", lock, world.tam)
    play(gm, "void", play(ana, "answer", lock, mira))
    call(world, None, mode="strength", target=9, reason=NASTY)
    texts = dict.fromkeys(["name", "description", "stakes", "notes", "win_text"], NASTY)
    play(gm, "win_challenge", challenge(world, "Climb", **texts))
    chase = challenge(world, "Climb", **texts, goal=9, order="turns")
    play(ana, "attempt", chase, mira, world.skills["Climb"], words=NASTY)
    play(ana, "propose_skill", chase, mira, subject=world.skills["Spot"].pk, words=NASTY)
    play(world.ben, "help_challenge", chase, world.tam)
    give(mira, GOLD, Counter(NASTY[:NAME_LENGTH], 1, 2, "short"))
    blessing = BLESSING | {"words": NASTY[:MAX_WORDS_LENGTH], "applies_to": ["attacks", "checks"]}
    play(gm, "add_condition", mira, characters=mira.pk, **blessing)
    play(ana, "cast", mira, world.spell, victims=[mira.pk, world.tam.pk])
    play(gm, "start_fight")
    play(ana, "declare", mira, actions=3, declared=NASTY)
    world.ids["entry_id"] = roll(world, ana, mira, "Sword", reason=NASTY).pk
    return world


def test_names_and_notes_stay_text_in_every_page_header_stream_and_download(nasty):
    shown = 0
    for route in (each for each in routes() if "GET" in RULES[each.name][1]):
        for name in RULES[route.name][0] & {"gm", "ana"}:
            response = probe(getattr(nasty, name).client, "GET", nasty.url(route))
            assert response.status_code in (200, 302), (route, response.body)
            assert all(value.isprintable() for value in response.headers.values()), route
            kind = response["Content-Type"].partition(";")[0]
            if kind == "text/html":
                assert_plain(response.body, route)
                shown += b"&lt;zz&gt;" in response.body
            elif kind == "text/event-stream":
                events = parse(response.body)
                # Ana may read all that is private here, and the table screen none of it.
                sent = Entry.objects.filter(audience="everyone") if "screen" in route.name else Entry.objects
                kinds = sent.order_by("number").values_list("kind", flat=True)
                names = ["redraw" if each == "redraw" else "entry" for each in kinds]
                assert [event.name for event in events] == [*names, "ready"]
                assert_plain("".join(event.data for event in events), route)
            elif kind == "application/gzip":
                assert json.loads(gzip.decompress(response.body))["campaign"]["name"] == NASTY
            elif kind in ("text/csv", "text/markdown"):
                assert response["Content-Disposition"].startswith("attachment"), route
                assert b',"=' not in response.body and b'\n"=' not in response.body, route
    assert shown > 60


def test_what_a_form_sends_back_stays_text(nasty):
    data = form() | dict.fromkeys(["name", "text", "reason", "formula", "target", "username", "seen"], NASTY)
    data |= dict.fromkeys(["words", "modifier", "share"], NASTY)
    for route in (each for each in routes() if "POST" in RULES[each.name][1] and each.name not in D20_ONLY):
        response = probe(nasty.gm.client, "POST", nasty.url(route), data)
        assert response.status_code < 500, route
        if response.get("Content-Type", "").startswith("text/html"):
            assert_plain(response.body, route)
    url = nasty.ben.url("roll", nasty.tam, nasty.skills["Spot"])
    pad = probe(nasty.ben.client, "POST", url, {"key": new_id(), "hand": NASTY, "reason": NASTY})
    assert "Your dice" in pad.text
    assert_plain(pad.body, "the dice pad")


def test_a_null_character_is_refused_beside_its_field(world):
    for client, url, field in [
        (world.ana.client, world.ana.url("note"), "text"),
        (world.ana.client, world.ana.url("roll", world.mira, world.skills["Spot"]), "reason"),
        (world.ana.client, world.ana.url("sheet", world.mira), "name"),
        (world.gm.client, world.gm.url("session_dialog"), "name"),
        (Client(), f"/join/{world.campaign.invite_token}/", "name"),
    ]:
        response = probe(client, "POST", url, {"key": new_id(), field: "a\0b"})
        assert (response.status_code, response.changed) == (422, False), url


def test_half_a_surrogate_pair_breaks_nothing(world):
    """UTF-8 can't spell one, but a request may claim an encoding that can."""
    client, note = world.ana.client, world.ana.url("note")
    sent = client.generic(
        "POST", note, f"key={new_id()}&text=a%ED%A0%80", "application/x-www-form-urlencoded"
    )
    assert sent.status_code == 204
    assert Entry.objects.latest("number").text == "a���"
    parts = [("key", new_id()), ("text", "+2AA-")]
    data = "".join(f'--x\r\nContent-Disposition: form-data; name="{k}"\r\n\r\n{v}\r\n' for k, v in parts)
    sent = client.generic("POST", note, f"{data}--x--\r\n", "multipart/form-data; boundary=x; charset=utf-7")
    assert sent.status_code == 400
    search = f"{world.ana.url('history')}?q=%2B2AA-"
    assert client.get(search, CONTENT_TYPE="text/plain; charset=utf-7").status_code == 400
