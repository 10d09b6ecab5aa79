"""Merging and deleting sessions."""

from contextlib import contextmanager
from io import BytesIO
from unittest.mock import patch

import pytest

from campaigns.support.writing import short_write, writing
from rolls.log.entries import new_session, open_session_id
from rolls.models import Entry, PlaySession
from rolls.models.log import SUMMARY_LENGTH
from rolls.sessions.regrouping import BATCH
from rolls.transfer.reading import read_campaign
from rolls.transfer.saving import Import
from tests.history.evening import body, check, next_session, note, repeat
from tests.pages import soup, words
from tests.sessions.story import end, sessions_of, wait
from tests.transfer.helpers import exported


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
    assert [merge(group, third, second).status_code for _ in range(2)] == [200, 200]
    assert [merge(group, *pair).status_code for pair in [(fourth, third), (first, second)]] == [409, 409]
    assert [session.number for session in PlaySession.objects.all()] == [4, 2, 1]


def test_summaries_that_are_too_long_together_are_not_cut(group):
    first, second = next_session(group), next_session(group)
    PlaySession.objects.update(summary="a" * (SUMMARY_LENGTH // 2))
    assert "Shorten one first" in merge(group, second, first).text
    assert Entry.objects.filter(session=second).count() == 1


def test_deleting_keeps_the_entries_and_leaves_its_number_unused(group):
    first = roll(group)
    stray, made = next_session(group), roll(group)
    end(group)
    count = Entry.objects.count()
    assert group.gm.post("delete_session", stray)["HX-Redirect"] == group.gm.url("sessions")
    assert (Entry.objects.count(), open_session_id(group.campaign.pk)) == (count, None)
    assert sessions_of(first, made, roll(group)) == [1, None, 3]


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


def test_each_confirmation_names_its_sessions(group):
    _, second = next_session(group, "The ford"), next_session(group, "The vault")
    merging, deleting = (
        each["hx-confirm"] for each in soup(group.gm.get("recap", second)).select(".fold button")
    )
    assert merging.startswith(
        "Make “Session 2: The vault”, and anything between the two, part of “Session 1: The"
    )
    assert deleting.startswith("Delete “Session 2: The vault” for good")


def test_a_merged_sessions_number_is_not_used_again_even_after_an_export(group):
    first, second = next_session(group), next_session(group)
    merge(group, second, first)
    copy = Import(read_campaign(BytesIO(exported(group.campaign))), user=None)
    list(copy.steps())
    assert next_session(group).number == 3
    with writing(copy.campaign):
        assert new_session(copy.campaign.pk).number == 3


def arrival(person, session):
    """The heading of the page that a link to a recap leads to, and all of its words."""
    page = soup(person.client.get(person.url("recap", session), follow=True))
    return words(page.h1), words(page.body)


def test_a_link_to_a_merged_session_leads_to_the_session_that_has_its_entries(group):
    first, second, third = next_session(group, "The ford"), next_session(group), next_session(group)
    merge(group, third, second)
    merge(group, second, first)
    heading, page = arrival(group.ana, third)
    assert (heading, "Session 3 is now part of this one." in page) == ("Session 1: The ford", True)
    assert "Session 1: The ford" in group.ana.get("session_chat", third).text
    assert "Session 1: The ford" in body(group.ana.get("session_markdown", third))
    assert group.gm.post("delete_session", third).url == group.gm.url("sessions")

    group.gm.post("delete_session", first)
    for session in (first, third):
        heading, page = arrival(group.ana, session)
        assert (heading, f"Session {session.number} is deleted." in page) == ("Sessions", True)


@pytest.mark.parametrize("view", ["history", "statistics"])
def test_a_filter_for_a_merged_session_picks_the_session_that_has_its_entries(group, view):
    first, second = next_session(group), next_session(group)
    merge(group, second, first)
    page = group.ana.get(view, session=second.pk)
    assert (page.status_code, soup(page).select_one("[name=session] [selected]")["value"]) == (200, first.pk)
    group.gm.post("delete_session", first)
    assert group.ana.get(view, session=second.pk).status_code == 422
    assert group.ana.get(view, session="\0").status_code in (400, 422)


def test_a_former_session_of_another_campaign_is_not_found(group, d20_group):
    session = next_session(d20_group)
    d20_group.gm.post("delete_session", session)
    assert group.gm.get("recap", session).status_code == 404


def test_merging_publishes_nothing_that_a_summary_kept_private(group):
    first, second = next_session(group), next_session(group)
    group.gm.post("edit_session", first, summary="We got half %%or less")
    group.gm.post("edit_session", second, summary="Two %%the miller did it%%")
    assert "Remove the comments" in merge(group, second, first).text
    assert PlaySession.objects.count() == 2
