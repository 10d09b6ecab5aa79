from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.moves import call, text


@pytest.mark.parametrize("days", [7, 180])
def test_a_player_who_closed_the_browser_finds_their_character_points_and_calls(group, monkeypatch, days):
    wren, phone = group.add_character("Wren", [0, 0, 0, 0], {}, hero_points=3), Client()
    phone.post(f"/join/{group.campaign.invite_token}/", {"name": "Cleo"})
    phone.post(group.ana.url("claim_character", wren))
    call(group, "Climb", wren, difficulty=11, reason="Up the mast")

    away, reopened = timedelta(days=days), Client()
    for name, cookie in phone.cookies.items():
        if int(cookie["max-age"] or 0) > away.total_seconds():
            reopened.cookies[name] = cookie.value
    later = timezone.now() + away
    monkeypatch.setattr(timezone, "now", lambda: later)

    page = text(reopened.get(group.ana.url("table")))
    assert all(words in page for words in ("Wren", "★ 3", "Up the mast", "Roll Climb"))
