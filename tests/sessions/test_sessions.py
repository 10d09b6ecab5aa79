from unittest.mock import patch

import pytest

from rolls.fixes.services import add_hero_die, void
from rolls.log.entries import open_session_id
from rolls.models import Entry, Kind, PlaySession
from rolls.party.services import change_hero_points
from rolls.sessions.recap import MAX_CARDS
from tests import moves
from tests.campaigns.pages import errors, filled
from tests.history.evening import attempt, challenge, check, ids, next_session, note, play, repeat, shown
from tests.pages import soup, words


def test_a_double_tap_starts_and_ends_once(group):
    for _ in range(2):
        response = group.gm.post("session_dialog", name="The ford")
        assert (response.status_code, response["HX-Trigger"]) == (204, "done")
    session = PlaySession.objects.get()
    assert (str(session), open_session_id(group.campaign.pk)) == ("Session 1: The ford", session.pk)
    for _ in range(2):
        group.gm.post("edit_session", session, name="The flood", end="1")
    assert [entry.kind for entry in Entry.objects.order_by("number")] == [Kind.TABLE, Kind.SESSION_END]
    assert (PlaySession.objects.get().name, open_session_id(group.campaign.pk)) == ("The flood", None)


def test_a_late_repeat_of_start_begins_no_second_session(group):
    form = filled(group.gm.get("session_dialog"))
    group.gm.post("session_dialog", **form)
    group.gm.post("edit_session", PlaySession.objects.get(), end="1")
    assert group.gm.post("session_dialog", **form).status_code == 204
    assert PlaySession.objects.count() == 1


def test_a_late_end_leaves_the_next_session_open(group):
    first, second = next_session(group), next_session(group)
    group.gm.post("edit_session", first, end="1")
    assert open_session_id(group.campaign.pk) == second.pk


def test_starting_names_the_session_that_a_roll_has_just_opened(group):
    check(group, group.ana, group.mira, "Climb", (4, 4))
    group.gm.post("session_dialog", name="The ford")
    assert str(PlaySession.objects.get()) == "Session 1: The ford"


@pytest.mark.parametrize("name", ["", "The ford"])
def test_ending_from_an_old_dialog_keeps_a_newer_name(group, name):
    session = next_session(group, name)
    old = filled(group.gm.get("session_dialog"))
    group.gm.post("edit_session", session, **old | {"name": "The flood"})
    group.gm.post("edit_session", session, **old, end="1")
    assert (PlaySession.objects.get().name, open_session_id(group.campaign.pk)) == ("The flood", None)


def test_starting_from_an_old_dialog_asks_before_renaming_what_has_started(group):
    old = filled(group.gm.get("session_dialog"))
    session = next_session(group, "The ford")
    assert group.gm.post("session_dialog", **old).status_code == 204
    asked = group.gm.post("session_dialog", **old | {"name": "The flood"})
    assert "This became The ford" in errors(asked)["name"][0]
    group.gm.post("edit_session", session, **filled(asked))
    assert PlaySession.objects.get().name == "The flood"


def test_the_dialog_offers_what_can_be_done(group):
    def buttons(*view):
        return [words(button) for button in soup(group.gm.get(*view)).select(".dialog-foot button")]

    assert buttons("session_dialog") == ["Start"]
    first = next_session(group)
    assert buttons("session_dialog") == ["Save the name", "End the session"]
    next_session(group)
    assert buttons("edit_session", first) == ["Save the name"]


def test_only_a_new_name_makes_pages_reload_their_log(group):
    session = next_session(group, "Old")
    with patch("rolls.sessions.services.nudge") as nudge:
        for name in ("Old", "New", "New"):
            group.gm.post("edit_session", session, name=name)
    nudge.assert_called_once_with(group.campaign.pk, "reset")


def test_a_long_name_is_refused_and_kept(group):
    response = group.gm.post("session_dialog", name="x" * 61)
    assert response.status_code == 422
    assert soup(response).select_one(".is-invalid")["value"] == "x" * 61
    assert not PlaySession.objects.exists()


def test_the_list_pages_and_marks_the_open_session(group):
    for _ in range(21):
        next_session(group)
    newest, oldest = (soup(group.ana.get("sessions", page=page)).select(".row-link") for page in (1, 2))
    assert ["Under way" in row.text for row in newest] == [True] + [False] * 19
    assert [row.strong.text for row in oldest] == ["Session 1"]


def test_a_recap_holds_what_is_worth_remembering(group):
    session = next_session(group)
    gorge = challenge(group)
    attempts = [attempt(group, gorge, dice) for dice in [(6, 6), (2, 2), (5, 6)]]
    ending = Entry.objects.get(outcome="won")
    check(group, group.ana, group.mira, "Climb", (5, 5))
    naturals = [check(group, group.ben, group.tam, "Spot", dice) for dice in [(1, 1), (8, 8)]]
    play(group.gm, void, entry_id=check(group, group.ben, group.tam, "Spot", (8, 8)).pk)
    award = play(group.gm, change_hero_points, character=group.tam, change=1)
    rescued = check(group, group.ana, group.mira, "Climb", (2, 2))
    play(group.ana, add_hero_die, [9], entry_id=rescued.pk)
    written = note(group.ben, "We owe the ferryman")
    next_session(group)
    note(group.ben, "Next week")

    page = group.ana.get("recap", session)
    assert shown(page) == ids(*attempts, ending, written, award, rescued, *naturals)
    assert [words(figure) for figure in soup(page).select(".figures dd")] == ["7", "5 of 7", "1"]
    assert "Won Successes: 2 of 2. Failures: 1. 3 attempts" in words(soup(page).select_one("article.panel"))


def test_a_recap_has_a_contests_outcome_once_it_is_revealed(group):
    contest = moves.call(group, "Climb", group.mira, group.tam, mode="contest")
    session = moves.play(group.gm, "roll_rest", contest).session
    assert "Contests" not in group.ana.get("recap", session).text
    outcome = moves.play(group.gm, "reveal_call", contest)
    assert outcome.what in words(soup(group.ana.get("recap", session)).main)


def test_a_challenge_over_two_sessions_shows_in_both(group):
    first, gorge = next_session(group), challenge(group)
    attempt(group, gorge, (6, 6))
    second = next_session(group)
    attempt(group, gorge, (6, 6))
    earlier, later = (words(soup(group.ana.get("recap", each)).main) for each in (first, second))
    assert "Won in another session" in earlier
    assert "1 attempt of 2 " in later
    assert "Challenge won" in later


def test_a_recap_is_bounded(group):
    session = next_session(group)
    repeat(note(group.ana, "Again"), MAX_CARDS)
    page = group.ana.get("recap", session)
    assert len(shown(page)) == MAX_CARDS
    assert "has the rest" in page.text
