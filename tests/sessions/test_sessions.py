from unittest.mock import patch

import pytest

from rolls.log.entries import open_session_id
from rolls.models import Entry, Kind, PlaySession
from rolls.models.log import SUMMARY_LENGTH
from tests.campaigns.pages import errors, filled
from tests.history.evening import check, next_session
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
    assert buttons("session_dialog") == ["Save", "End the session"]
    next_session(group)
    assert buttons("edit_session", first) == ["Save"]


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


def test_the_summary_is_markdown_that_everyone_reads(group):
    session = next_session(group, "The ford")
    group.gm.post("edit_session", session, summary="We **won**.\r\n<script>x</script>")
    summary = soup(group.ana.get("recap", session)).select_one(".recap-summary")
    assert (summary.strong.text, summary.script) == ("won", None)
    assert PlaySession.objects.values_list("name", "summary").get() == (
        "The ford",
        "We **won**.\n<script>x</script>",
    )


def test_an_old_dialog_never_undoes_a_newer_summary_unasked(group):
    session = next_session(group)
    old = filled(group.gm.get("session_dialog")) | {"summary": ""}
    group.gm.post("edit_session", session, **old | {"summary": "First"})
    group.gm.post("edit_session", session, **old | {"name": "The ford"})
    asked = group.gm.post("edit_session", session, **old | {"summary": "Second"})
    assert "This became First" in errors(asked)["summary"][0]
    assert (soup(asked).textarea.text.strip(), PlaySession.objects.get().summary) == ("Second", "First")


@pytest.mark.parametrize(("over", "status"), [(0, 204), (1, 422)])
def test_a_summary_has_a_limit_in_which_a_line_break_counts_once(group, over, status):
    summary = "a\r\n" + "b" * (SUMMARY_LENGTH - 2 + over)
    assert group.gm.post("edit_session", next_session(group), summary=summary).status_code == status
