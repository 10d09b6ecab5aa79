"""Merging and deleting sessions."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

from campaigns.writing import short_write
from rolls.log.entries import open_session_id
from rolls.models import Entry, PlaySession
from rolls.models.log import SUMMARY_LENGTH
from rolls.sessions.regrouping import BATCH
from tests.history.evening import check, next_session, note, repeat
from tests.pages import soup, words
from tests.sessions.story import end, sessions_of, wait


def roll(group):
    return check(group, group.ana, group.mira, "Climb", (4, 4))


def merge(group, session, into):
    return group.gm.post("merge_session", session, into=into.pk)


@contextmanager
def before_each_step(act):
    def step(campaign):
        act()
        return short_write(campaign)

    with patch("rolls.sessions.regrouping.short_write", step):
        yield


def test_merging_keeps_entries_a_name_and_both_summaries(group):
    before = note(group.gm, "Long before")
    wait(days=1)
    first = roll(group)
    earlier, between = end(group), note(group.gm, "Between", "gm")
    wait(days=1)
    later, second, count = next_session(group, "The ford"), roll(group), Entry.objects.count()
    for session, summary in [(earlier, "One"), (later, "Two")]:
        group.gm.post("edit_session", session, summary=summary)

    assert merge(group, later, earlier)["HX-Redirect"] == group.gm.url("recap", earlier)
    assert PlaySession.objects.values_list("name", "summary").get() == ("The ford", "One\n\nTwo")
    assert Entry.objects.count() == count
    assert sessions_of(before, first, between, second, roll(group)) == [None, 1, 1, 1, 1]


def test_a_repeated_or_stale_merge_takes_no_other_session(group):
    first, second, third, fourth = (next_session(group) for _ in range(4))
    assert [merge(group, third, second).status_code for _ in range(2)] == [200, 404]
    assert [merge(group, *pair).status_code for pair in [(fourth, third), (first, second)]] == [409, 409]
    assert [session.number for session in PlaySession.objects.all()] == [4, 2, 1]


def test_summaries_that_are_too_long_together_are_not_cut(group):
    first, second = next_session(group), next_session(group)
    PlaySession.objects.update(summary="a" * (SUMMARY_LENGTH // 2))
    assert "Shorten one first" in merge(group, second, first).text
    assert Entry.objects.filter(session=second).count() == 1


def test_deleting_keeps_the_entries_and_frees_the_last_number(group):
    first = roll(group)
    stray, made = next_session(group), roll(group)
    end(group)
    count = Entry.objects.count()
    assert group.gm.post("delete_session", stray)["HX-Redirect"] == group.gm.url("sessions")
    assert (Entry.objects.count(), open_session_id(group.campaign.pk)) == (count, None)
    assert sessions_of(first, made, roll(group)) == [1, None, 2]


def test_a_long_session_moves_in_short_writes_while_play_goes_on(group):
    earlier, later = next_session(group), next_session(group)
    repeat(roll(group), 2 * BATCH)
    left = []

    def play_on():
        left.append(Entry.objects.filter(session=later).count())
        roll(group)

    with before_each_step(play_on):
        merge(group, later, earlier)
    assert left[:3] == [2 * BATCH + 2, BATCH + 3, 4]
    assert not Entry.objects.exclude(session=earlier).exists()


def test_a_deletion_that_was_cut_short_can_be_finished(group):
    session = repeat(roll(group), BATCH + 5)[0].session
    steps = iter([None])
    with before_each_step(lambda: next(steps)), pytest.raises(StopIteration):
        group.gm.post("delete_session", session)
    assert Entry.objects.filter(session=session).count() == 6
    assert group.ana.get("recap", session).status_code == 200
    group.gm.post("delete_session", session)
    assert (PlaySession.objects.count(), Entry.objects.count()) == (0, BATCH + 6)


def test_open_pages_fetch_their_headings_again(group):
    session = next_session(group)
    with patch("rolls.sessions.regrouping.nudge") as nudge:
        group.gm.post("delete_session", session)
    nudge.assert_any_call(group.campaign.pk, "reset")


def test_the_gm_alone_is_offered_what_can_be_done(group):
    def offers(person, session):
        return [words(button) for button in soup(person.get("recap", session)).select(".fold button")]

    first, second = next_session(group), next_session(group)
    assert offers(group.gm, first) == ["Delete the session"]
    assert offers(group.gm, second) == ["Merge into session 1", "Delete the session"]
    assert offers(group.ana, second) == []
