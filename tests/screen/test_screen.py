from unittest.mock import patch

import pytest
from django.test import Client

from campaigns.models import Campaign
from rolls.fights.initiative import declare_actions
from tests import moves
from tests.history.evening import attempt, challenge, check, ids, note, play, queries, shown
from tests.moves import start_fight
from tests.pages import soup, words
from tests.prep.making import scene


def token(group):
    return Campaign.objects.get(pk=group.campaign.pk).screen_token


@pytest.fixture
def path(group):
    group.gm.post("screen_settings", action="link", old="")
    return f"/screen/{token(group)}/"


def test_there_is_no_screen_until_the_gm_makes_a_link(group, client):
    assert "Make a link" in group.gm.get("screen_settings").text
    assert client.get("/screen//").status_code == client.get("/screen/guess/").status_code == 404


def test_a_double_tap_makes_one_link(group, path):
    group.gm.post("screen_settings", action="link", old="")
    assert path in group.gm.get("screen_settings").text


@pytest.mark.parametrize("action", ["link", "revoke"])
@pytest.mark.parametrize("archived", [False, True])
def test_an_old_link_stops_working_and_its_streams_are_dropped(group, path, client, action, archived):
    Campaign.objects.update(archived=archived)
    assert client.get(path).status_code == client.get(f"{path}stream/").status_code == 200
    with patch("rolls.screen.services.drop") as drop:
        group.gm.post("screen_settings", action=action, old=token(group))
    drop.assert_called_once_with(group.campaign.pk)
    assert client.get(path).status_code == client.get(f"{path}stream/").status_code == 404
    assert bool(token(group)) == (action == "link")


def test_the_join_code_shows_only_while_the_gm_shows_it(group, path, client):
    seen = [group.campaign.invite_token in client.get(path).text]
    for action in ("show", "hide"):
        group.gm.post("screen_settings", action=action)
        seen.append(group.campaign.invite_token in client.get(path).text)
    assert seen == [False, True, False]


def test_it_keeps_secrets_even_in_the_gms_browser(group, path):
    public = check(group, group.ana, group.mira, "Climb", (4, 4), 77, hidden_target=True)
    secret = check(group, group.gm, group.guard, "Spot", (4, 4), audience="gm")
    scene(group, "Ambush", on=True)
    page, stream = group.gm.client.get(path), group.gm.client.get(f"{path}stream/")
    assert shown(page) == ids(public)
    assert public.pk in stream.text
    for response in (page, stream):
        assert not any(each in response.text for each in (secret.pk, "Guard", "Ambush", "vs 77", ">77<"))


def test_it_shows_challenges_and_the_round(group, path, client):
    attempt(group, challenge(group, goal=3), (6, 6))
    start_fight(group, {group.guard: 1}, unseen="on")
    play(group.ben, declare_actions, [7], character=group.tam, actions=1)
    note(group.ana, "Not a roll")
    page = client.get(path)
    order, progress = map(words, soup(page).select(".panel"))
    assert "Tam" in order
    assert "Cross the gorge" in progress
    assert "1 of 3" in progress
    assert "Guard" not in page.text
    assert "Not a roll" not in page.text


def test_it_shows_the_last_posted_scene_that_was_not_taken_back(group, path, client):
    def on_screen():
        return [words(each) for each in soup(client.get(path)).select(".screen-scene")]

    inn, mill = (
        scene(group, "The inn", text="A *warm* fire.", notes="Poison"),
        scene(group, "The mill", on=True),
    )
    assert on_screen() == []
    moves.play(group.gm, "read_aloud", inn)
    assert on_screen() == ["The inn A warm fire."]
    posted = moves.play(group.gm, "read_aloud", mill)
    assert on_screen() == ["The mill"]
    moves.play(group.gm, "take_back_text", mill, card=posted.pk)
    assert on_screen() == ["The inn A warm fire."]


def test_it_changes_nothing(group, path):
    assert Client().post(path).status_code == 405
    assert group.gm.post("screen_settings", action="nonsense").status_code == 400


def test_its_query_count_stays_flat(group, path, client):
    attempt(group, challenge(group), (6, 6))
    few = queries(lambda: client.get(path))
    for _ in range(5):
        attempt(group, challenge(group), (6, 6))
    assert queries(lambda: client.get(path)) == few
