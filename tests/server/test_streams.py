"""The stream view and the hub, with the test in the gateway's place, deciding what happens when."""

import time
from contextlib import suppress

import pytest
from django.db import transaction

from campaigns.support.limits import MAX_CHARACTERS
from campaigns.support.signals import access_changed
from campaigns.support.writing import writing
from rolls.log.entries import append
from rolls.log.live import drop, nudge
from rolls.log.live.hub import STREAMS_PER_MEMBER, hub
from rolls.log.live.stream import MAX_BACKLOG
from rolls.log.live.views import MAX_CATCH_UP
from rolls.models import Audience, Entry, Kind
from tests.open_pages import Page, send_updates

pytestmark = pytest.mark.usefixtures("new_hub")


@pytest.fixture
def note(group, committed):
    def note(text="Hello", **fields):
        with committed():
            return undelivered_note(group, text, **fields)

    return note


def undelivered_note(group, text="Hello", **fields):
    with writing(group.campaign):
        return append(Entry(campaign=group.campaign, kind=Kind.NOTE, text=text, **fields)).pk


def test_a_page_catches_up_from_its_cursor_and_then_follows(group, note):
    seen, *missed = note(), note(), note()
    page = Page(group.ana, after=seen)
    later = note()
    assert page.entries == [*missed, later]
    assert page.names == ["entry", "entry", "ready", "entry"]


@pytest.mark.parametrize("live", [True, False])
def test_each_viewer_gets_only_their_own_sight(group, note, live):
    people = [group.gm, group.ana, group.ben]
    pages = [Page(person) for person in people]
    private = note("a whisper", audience=Audience.PRIVATE, seat=group.ana.member)
    secret = note("a trap", audience=Audience.GM)
    gm, ana, ben = pages if live else map(Page, people)
    assert (gm.entries, ana.entries) == ([private, secret], [private])
    assert ben.names == ["ready"]
    assert b"a trap" in gm.received
    assert b"a trap" not in ana.received


def test_a_public_entry_is_rendered_once_and_not_read_back(
    group, note, monkeypatch, django_assert_num_queries
):
    pages = [Page(person) for person in (group.gm, group.ana, group.ben)]
    rendered = []
    monkeypatch.setattr(
        "rolls.log.live.events.render_update", lambda entry, *_: rendered.append(entry.pk) or "card"
    )
    entry = Entry.objects.get(pk=undelivered_note(group))
    with django_assert_num_queries(0):
        hub.deliver(group.campaign.pk, entry.number, entry)
        assert rendered == [], "A card was drawn while the move still held the write lock."
        send_updates()
    assert rendered == [entry.pk]
    assert [page.entries for page in pages] == [[entry.pk]] * 3


def test_commits_broadcast_out_of_order_arrive_in_order(group, django_capture_on_commit_callbacks):
    page = Page(group.ana)
    with django_capture_on_commit_callbacks() as broadcasts:
        ids = [undelivered_note(group) for _ in range(3)]
    for index in (1, 0, 2, 1):
        broadcasts[index]()
    assert page.entries == ids


def test_joining_between_a_commit_and_its_delivery_gets_the_entry_once(
    group, django_capture_on_commit_callbacks
):
    early = Page(group.ben)
    with django_capture_on_commit_callbacks() as broadcasts:
        entry = undelivered_note(group)
    late, drawn_with_it = Page(group.ana), Page(group.gm, after=entry)
    broadcasts[0]()
    assert (early.entries, late.entries, drawn_with_it.entries) == ([entry], [entry], [])


def test_a_change_that_rolls_back_sends_nothing(group, committed):
    page = Page(group.ana)
    with committed(), suppress(ZeroDivisionError), transaction.atomic():
        undelivered_note(group)
        nudge(group.campaign.pk, "board")
        drop(group.campaign.pk)
        raise ZeroDivisionError
    assert page.names == ["ready"]
    assert page.is_open


def test_line_breaks_cannot_forge_an_event(group, note):
    page = Page(group.ana)
    breaks = ["\n", "\r", "\r\n", "\u2028", "\x85"]
    entry = note("".join(f"{end}{end}id: forged{end}event: reload{end}data: <b>{end}" for end in breaks))
    assert page.names == ["ready", "entry"]
    assert page.entries == [entry]
    assert page.events[1].data.count("event: reload") >= len(breaks)
    assert "data: <b>" not in page.events[1].data


def test_a_page_far_behind_is_reset_but_secrets_do_not_count(group, note):
    for _ in range(MAX_CATCH_UP):
        note()
    note(audience=Audience.GM)
    assert len(Page(group.ana).entries) == MAX_CATCH_UP
    gm = Page(group.gm)
    assert (gm.names, gm.is_open) == (["reset"], False)
    assert hub.rooms[group.campaign.pk].members == {group.ana.member.pk}


def test_a_secret_cursor_is_like_an_unknown_one(group, note):
    assert Page(group.ana, after=note(audience=Audience.GM)).names == ["reset"]
    assert Page(group.ana, after="unknown").names == ["reset"]


def test_a_page_drawn_for_another_role_reloads(group):
    assert Page(group.ana, gm=1).names == Page(group.gm, gm=0).names == ["reload"]
    assert Page(group.ana, gm=0).is_open


def test_a_nudge_reaches_its_members_and_the_gms(group, committed):
    pages = [Page(person) for person in (group.gm, group.ana, group.ben)]
    with committed():
        nudge(group.campaign.pk, "sheet", to=[group.ana.member.pk])
        nudge(group.campaign.pk, "board", to=[])
        nudge(group.campaign.pk, "board")
    assert [page.names.count("nudge") for page in pages] == [3, 2, 1]


def test_a_nudge_for_hundreds_of_characters_fits_a_notification(group, committed):
    page = Page(group.ana)
    with committed():
        nudge(group.campaign.pk, "board", to=[group.ana.member.pk] * MAX_CHARACTERS)
    assert page.names.count("nudge") == 1


def test_only_gms_hear_who_is_connected(group):
    gm, ana, second_tab = Page(group.gm), Page(group.ana), Page(group.ana)
    hub.leave(ana.stream)
    hub.leave(second_tab.stream)
    alone, both = {group.gm.member.pk}, {group.gm.member.pk, group.ana.member.pk}
    assert [set(event.data.split()) for event in gm.events if event.name == "presence"] == [
        alone,
        both,
        alone,
    ]
    assert ana.names == ["ready"]


def test_changed_access_closes_the_campaigns_streams_and_no_others(group, d20_group, note, committed):
    page, elsewhere = Page(group.ana), Page(d20_group.ana)
    with committed():
        access_changed.send(None, campaign_id=group.campaign.pk)
    note()
    assert (page.is_open, page.entries, elsewhere.is_open) == (False, [], True)


def test_a_request_overtaken_by_a_change_of_access_gets_nothing(group, note, committed):
    note()
    arrived = time.monotonic()
    with committed():
        drop(group.campaign.pk)
    assert Page(group.ana, arrived=arrived).events == []
    assert hub.rooms == {}


def test_signing_out_closes_the_stream(group, committed):
    page = Page(group.ana)
    with committed():
        group.ana.client.logout()
    assert not page.is_open


def test_a_member_has_only_so_many_streams(group):
    pages = [Page(group.ana) for _ in range(STREAMS_PER_MEMBER + 1)]
    assert [page.response.status_code for page in pages[-2:]] == [200, 429]
    assert Page(group.ben).is_open
    hub.leave(pages[0].stream)
    assert Page(group.ana).is_open


def test_a_reader_that_never_reads_is_dropped_alone(group, note, monkeypatch):
    monkeypatch.setattr("rolls.log.live.events.render_update", lambda entry, *_: "x" * (MAX_BACKLOG // 2))
    stalled, reading = Page(group.ana), Page(group.ben)
    for _ in range(4):
        entry = note()
        assert reading.entries[-1] == entry
    assert (stalled.is_open, reading.is_open) == (False, True)


def test_a_failure_to_deliver_spares_the_roll_and_sends_pages_back_for_it(group, note, monkeypatch):
    page = Page(group.ana)
    with monkeypatch.context() as broken:
        broken.setattr("rolls.log.live.events.render_update", lambda entry, *_: 1 / 0)
        entry = note()
    assert not page.is_open
    assert Page(group.ana).entries == [entry]
