import pytest

from campaigns.models import Campaign
from tests.moves import call, play, text


@pytest.fixture
def screen(group, client):
    Campaign.objects.filter(pk=group.campaign.pk).update(screen_token="tv")
    return lambda: text(client.get("/screen/tv/"))


def test_it_shows_a_call_and_who_is_awaited_until_all_have_rolled(group, screen):
    asked = call(group, "Spot", group.mira, group.tam, group.guard, difficulty=11, reason="A glint")
    assert "Spot vs 11 A glint Waiting for Mira and Tam" in screen()
    play(group.ana, "answer", asked, group.mira)
    assert "Waiting for Tam" in screen()
    play(group.ben, "answer", asked, group.tam)
    assert "Waiting" not in screen() and "Guard" not in screen()


def test_it_shows_no_call_that_is_kept_from_anyone_and_no_hidden_target(group, screen):
    before = screen()
    for audience in ("private", "gm", "secret"):
        call(group, "Spot", difficulty=11, audience=audience)
    call(group, "Spot", group.guard, difficulty=11)
    assert screen() == before
    call(group, "Spot", difficulty=11, hidden_target="on")
    assert "Spot Waiting for Mira and Tam" in screen()


def test_a_contest_waits_for_its_outcome(group, screen):
    play(group.gm, "roll_rest", call(group, "Spot", mode="contest"))
    assert "Contest Spot Waiting for the outcome" in screen()


def test_only_the_newest_of_many_calls_are_sent(group, screen):
    call(group, "Spot", mode="split", things=8)
    assert "6 of 8" in screen() and "7 of 8" not in screen()
