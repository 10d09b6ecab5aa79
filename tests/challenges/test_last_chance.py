"""The losing text waits while a late hero point could undo the loss."""

import pytest

from campaigns.models import Character
from rolls.models import Entry
from tests.challenges.test_challenges import attempt
from tests.moves import board, challenge, fresh, log, missed, newest, play, refused, roll, tap, text
from tests.pages import soup
from tests.transfer.helpers import exported, send_campaign

CAUGHT = "The watch has the ladder"


@pytest.fixture
def chase(group):
    return challenge(group, "Climb", max_failures=1, lose_text=CAUGHT)


@pytest.fixture
def slip(group, chase, dice):
    dice(2, 3)
    return attempt(group, chase, "Climb")


def is_told():
    return Entry.objects.filter(text__contains=CAUGHT).exists()


def test_no_page_search_or_download_has_the_text_until_the_point_is_turned_down(group, chase, slip):
    group.campaign.screen_token = "a" * 22
    group.campaign.save()

    def places_that_tell():
        session, ben = newest().session, group.ben
        pages = [
            *(ben.get(name) for name in ("table", "log", "history_csv")),
            ben.get("history", q="ladder"),
            ben.get("challenge_story", chase),
            ben.get("recap", session),
            ben.get("session_markdown", session),
            ben.client.get(f"/screen/{group.campaign.screen_token}/"),
        ]
        return ["The watch has" in b"".join(page).decode() for page in pages]

    assert "Unless Mira adds a hero point" in log(group.ben)
    assert not any(places_that_tell())
    loss = newest()
    assert soup(group.ana.get("table")).select_one(".offer .decline")["hx-post"] == group.ana.url(
        "accept_loss", slip
    )
    assert tap(group.ben, "accept_loss", slip).status_code == 403
    play(group.ana, "accept_loss", slip)
    assert all(places_that_tell())
    assert CAUGHT in str(missed(group.ben, loss))
    assert "hero point" not in board(group.ana)
    assert "Too late" in refused(group.ana, "late_hero", slip)
    assert newest() == play(group.ana, "accept_loss", slip)


def test_a_point_that_saves_it_never_shows_the_text(group, chase, slip, dice):
    dice(9)
    play(group.ana, "late_hero", slip)
    play(group.gm, "accept_loss", slip)
    assert (fresh(chase).state, is_told()) == ("pending", False)


def test_a_point_that_falls_short_shows_it(group, slip, dice):
    dice(1)
    play(group.ana, "late_hero", slip)
    assert is_told()


def test_it_waits_whatever_the_margin(group, dice):
    wall = challenge(group, "Climb", max_failures=1, lose_text=CAUGHT, target=90)
    dice(2, 3)
    attempt(group, wall, "Climb")
    assert (fresh(wall).state, is_told()) == ("lost", False)


def test_the_gm_goes_on_from_its_story(group, chase, slip):
    assert "Go on" not in text(group.ana.get("challenge_story", chase))
    assert group.gm.url("accept_loss", slip) in group.gm.get("challenge_story", chase).text
    play(group.gm, "accept_loss", slip)
    assert is_told()


def test_only_the_rollers_next_open_roll_shows_it(group, slip):
    roll(group, group.ben, group.tam, "Spot")
    roll(group, group.gm, group.mira, "Spot", audience="gm")
    roll(group, group.ana, group.mira, "Spot", audience="private")
    assert not is_told()
    play(group.ana, "free_roll", group.mira, formula="d6")
    assert is_told()


def test_it_shows_when_the_last_point_is_taken_away(group, slip):
    for told in (False, True):
        play(group.gm, "hero_points", group.mira, take="on")
        assert is_told() == told


@pytest.mark.parametrize("leaving", ["retire_character", "delete_character"])
def test_it_shows_when_the_roller_leaves(group, slip, leaving):
    group.gm.post(leaving, group.mira)
    assert is_told()


@pytest.mark.parametrize(
    ("points", "faces", "choices"), [(0, (2, 3), {}), (2, (1, 1), {}), (2, (2, 3, 1), {"hero": "on"})]
)
def test_it_shows_at_once_when_no_point_can_be_added(group, chase, dice, points, faces, choices):
    Character.objects.update(hero_points=points)
    dice(*faces)
    attempt(group, chase, "Climb", **choices)
    assert is_told()


def test_it_shows_at_once_when_the_gm_ends_it(group, dice):
    chase = challenge(group, "Climb", lose_text=CAUGHT)
    dice(2, 3)
    attempt(group, chase, "Climb")
    play(group.gm, "lose_challenge", chase)
    assert is_told()


def test_a_second_loss_waits_again_and_an_old_button_does_nothing(group, chase, slip, dice):
    play(group.gm, "void", slip)
    dice(2, 3)
    attempt(group, chase, "Climb")
    play(group.ana, "accept_loss", slip)
    assert not is_told()


def test_it_still_waits_in_an_imported_copy(group, slip):
    copy = group.gm.campaign = send_campaign(group.gm, exported(group.campaign)).campaign
    assert not is_told()
    play(group.gm, "accept_loss", copy.entries.get(kind="check"))
    assert CAUGHT in log(group.gm)


@pytest.mark.parametrize("move", ["away", "mark_down"])
def test_the_text_does_not_wait_for_a_roller_who_leaves_or_falls(group, slip, move):
    assert not is_told()
    play(group.gm, move, group.mira)
    assert is_told()
