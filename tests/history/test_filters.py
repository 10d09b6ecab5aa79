from datetime import UTC, datetime
from itertools import combinations, product

import pytest
from django.db import connection

from rolls.calls.kinds.strength import roll_strength
from rolls.calls.services import make_call
from rolls.fixes.services import void
from rolls.history.outcomes import OUTCOMES
from rolls.log.entries import PAGE_SIZE
from rolls.models import Call, Entry, Kind
from rolls.play.setups import CallSetup
from tests.history.evening import (
    attempt,
    challenge,
    check,
    free,
    ids,
    next_session,
    note,
    play,
    queries,
    repeat,
    shown,
)
from tests.pages import soup, words


def test_every_mix_of_filters_finds_what_a_walk_through_the_log_finds(group):
    for dice in [(1, 1), (1, 2), (2, 2), (6, 6), (7, 8), (8, 8)]:
        check(group, group.ana, group.mira, "Climb", dice)
        check(group, group.ben, group.tam, "Spot", dice)
    check(group, group.ana, group.mira, "Spot", (4, 4), target=None)
    play(group.gm, void, entry_id=check(group, group.ana, group.mira, "Climb", (8, 8)).pk)
    free(group.ana, "d6", [3], character=group.mira)
    gorge = challenge(group, goal=1)
    attempt(group, gorge, (6, 6))
    play(group.gm, make_call, [1], setup=CallSetup(mode="strength", target=1))
    play(group.ana, roll_strength, (6, 6), call_id=Call.objects.get().pk, character=group.mira)
    log = list(Entry.objects.order_by("-number"))

    characters, skills = ["", group.mira.pk], ["", group.skills["Climb"].pk]
    kinds, outcomes = (
        ["", "check", "strength", "free", "challenge"],
        ["", "success", "failure", "fluke", "won"],
    )
    for character, skill, kind, outcome in product(characters, skills, kinds, outcomes):
        expected = [
            entry.pk
            for entry in log
            if character in ("", entry.character_id)
            and skill in ("", entry.skill_id)
            and kind in ("", entry.kind)
            and (not outcome or (entry.outcome in OUTCOMES[outcome] and not entry.voided))
        ]
        page = group.ben.get("history", character=character, skill=skill, kind=kind, outcome=outcome)
        assert shown(page) == expected, (character, skill, kind, outcome)


def test_a_session_holds_its_own_entries_alone(group):
    note(group.ana, "Before")
    first = check(group, group.ana, group.mira, "Climb", (4, 4))
    second = next_session(group)
    later = check(group, group.ana, group.mira, "Climb", (4, 4))
    assert shown(group.ana.get("history", session=first.session_id, kind="check")) == ids(first)
    assert shown(group.ana.get("history", session=second.pk, kind="note")) == []
    assert shown(group.ana.get("history", session=second.pk, kind="check")) == ids(later)


def test_a_finished_challenge_keeps_its_attempts(group):
    gorge = challenge(group)
    first = attempt(group, gorge, (6, 6))
    check(group, group.ana, group.mira, "Climb", (4, 4))
    next_session(group)
    second = attempt(group, gorge, (6, 6))
    ending, start = Entry.objects.filter(kind=Kind.CHALLENGE).order_by("-number")
    assert shown(group.ben.get("history", challenge=gorge.pk)) == ids(ending, second, first, start)


@pytest.mark.parametrize(
    ("zone", "day", "expected"),
    [
        ("UTC", 1, "ab"),
        ("UTC", 2, "c"),
        ("Asia/Tokyo", 2, "bc"),
        ("America/Chicago", 1, "bc"),
        ("UTC", 3, ""),
    ],
)
def test_days_are_those_of_the_viewers_zone(group, zone, day, expected):
    notes = {}
    for name, moment in {"a": (1, 0, 0), "b": (1, 23, 59), "c": (2, 0, 0)}.items():
        notes[note(group.ana, name).pk] = name
        Entry.objects.filter(text=name).update(created=datetime(2024, 3, *moment, tzinfo=UTC))
    group.ana.client.cookies["zone"] = zone
    page = group.ana.get("history", since=f"2024-03-0{day}", until=f"2024-03-0{day}")
    assert "".join(notes[pk] for pk in reversed(shown(page))) == expected


@pytest.mark.parametrize("in_session", [True, False])
def test_each_card_is_headed_with_the_day_that_finds_it(group, in_session):
    title = str(next_session(group)) if in_session else "Between sessions"
    notes = [note(group.ana, "Hello") for _ in range(3)]
    Entry.objects.update(created=datetime(2024, 3, 1, 22, 0, tzinfo=UTC))
    # In Oslo: 23:25, five past midnight, and two days later.
    for each, moment in zip(notes, [(1, 22, 25), (1, 23, 5), (4, 12, 0)], strict=True):
        Entry.objects.filter(pk=each.pk).update(created=datetime(2024, 3, *moment, tzinfo=UTC))
    group.ana.client.cookies["zone"] = "Europe/Oslo"
    headings = soup(group.ana.get("history", kind="note")).select(".session-head")
    assert [words(heading) for heading in headings] == [title] * 3
    for heading, day, each in zip(reversed(headings), ["01", "02", "04"], notes, strict=True):
        assert heading.time["datetime"] == heading.find_next_sibling()["data-at"]
        found = group.ana.get("history", kind="note", since=f"2024-03-{day}", until=f"2024-03-{day}")
        assert shown(found) == ids(each) == [heading.find_next_sibling()["id"][1:]]


@pytest.mark.parametrize(
    ("search", "expected"),
    [("MIRA wall", "roll"), ("climb", "roll"), ("éowyn", "note"), ("%", "note"), ("_", ""), ("wall inn", "")],
)
def test_search_wants_every_word_in_any_case(group, search, expected):
    entries = {
        "roll": check(group, group.ana, group.mira, "Climb", (4, 4), reason="Up the wall"),
        "note": note(group.ben, "Éowyn takes 10% at the inn"),
    }
    assert shown(group.ana.get("history", q=search)) == (ids(entries[expected]) if expected else [])


@pytest.mark.parametrize(
    ("field", "query"),
    [
        ("since", {"since": "yesterday"}),
        ("since", {"since": "0001-01-01"}),
        ("until", {"until": "9999-12-31"}),
        ("until", {"since": "2024-03-02", "until": "2024-03-01"}),
        ("q", {"q": "x" * 101}),
        ("q", {"q": "a " * 11}),
        ("q", {"q": "\N{ZERO WIDTH SPACE}"}),
        ("kind", {"kind": "nonsense"}),
    ],
)
@pytest.mark.parametrize("view", ["history", "history_csv"])
def test_a_bad_filter_is_marked_and_finds_nothing(group, view, field, query):
    note(group.ana, "Hello")
    page = group.ana.get(view, **query)
    assert page.status_code == 422
    assert [each["name"] for each in soup(page).select(".is-invalid")] == [field]
    assert shown(page) == []


def test_d20_is_offered_no_flukes_or_hero_points(group, d20_group):
    offered = [
        {each["value"] for each in soup(g.ana.get("history")).select("option")} for g in (group, d20_group)
    ]
    assert {"fluke", "bodge", "hero", "strength"} <= offered[0] - offered[1]


@pytest.mark.parametrize("query", [{}, {"kind": "check"}])
def test_paging_shows_each_entry_once_while_rolls_arrive(group, query):
    def turn(page, rel):
        link = soup(page).select_one(f"[rel={rel}]")
        return link and group.ben.client.get(group.ben.url("history") + link["href"])

    for dice in [(2, 2), (6, 6), (8, 8)]:
        repeat(check(group, group.ana, group.mira, "Climb", dice), 24)
    everything = ids(*Entry.objects.order_by("-number"))
    pages = [group.ben.get("history", **query)]
    check(group, group.ana, group.mira, "Climb", (4, 4))
    while older := turn(pages[-1], "next"):
        pages.append(older)
    assert [pk for page in pages for pk in shown(page)] == everything
    assert len(shown(pages[0])) == PAGE_SIZE
    assert turn(pages[0], "prev") is None
    assert shown(turn(pages[2], "prev")) == shown(pages[1])


def test_each_filter_in_force_can_be_removed_alone(group):
    page = soup(group.ana.get("history", character=group.mira.pk, q="a&b"))
    links = {words(link): link["href"].partition("?")[2] for link in page.select(".chosen a")}
    assert links == {
        "Remove Search: a&b ×": f"character={group.mira.pk}",
        "Remove Mira ×": "q=a%26b",
        "Clear all": "",
    }


def test_a_session_too_old_for_the_list_can_still_be_chosen(group):
    first = check(group, group.ana, group.mira, "Climb", (4, 4))
    for _ in range(30):
        next_session(group)
    page = group.ana.get("history", session=first.session_id, kind="check")
    assert shown(page) == ids(first)
    assert words(soup(page).select_one("#id_session [selected]")) == "Session 1"


def test_query_counts_stay_flat(group):
    def evening(number):
        session = next_session(group)
        extra = group.add_character(f"Extra {number}", [0] * 4, {})
        check(group, group.gm, extra, group.add_skill(f"Lore {number}", "Intelligence").name, (8, 8))
        attempt(group, challenge(group, goal=1), (6, 6))
        note(group.ana, "Hello")
        return session

    def counts(session):
        return [
            queries(lambda: group.ana.get("history")),
            queries(lambda: group.ana.get("history", outcome="success", since="2020-01-01")),
            queries(lambda: group.ana.get("statistics")),
            queries(lambda: group.ana.get("sessions")),
            queries(lambda: group.ana.get("recap", session)),
        ]

    # The first session's recap has no earlier session to look back to.
    evening(0)
    few = counts(evening(1))
    for number in range(2, 8):
        session = evening(number)
    for _ in range(3):
        attempt(group, challenge(group, goal=1), (8, 8))
    assert counts(session) == few


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts the steps of SQLite's virtual machine.")
def test_the_database_works_no_harder_on_a_long_log(group):
    def steps(view, query):
        taken = []
        connection.connection.set_progress_handler(lambda: taken.append(1), 20)
        assert group.ana.get(*view, **query).status_code == 200
        connection.connection.set_progress_handler(None, 0)
        return len(taken)

    rare = check(group, group.ben, group.tam, "Spot", (1, 1))
    next_session(group)
    common = repeat(check(group, group.ana, group.mira, "Climb", (6, 6)), 40)[-1]
    filters = {"character": rare.character_id, "skill": rare.skill_id, "kind": "check", "outcome": "failure"}
    mixes = [dict(mix) for size in range(5) for mix in combinations(filters.items(), size)]
    mixes += [{"session": rare.session_id}, {"before": common.pk}, {"until": "2001-01-01"}]
    mixes += [{"character": group.mira.pk, "skill": rare.skill_id}]
    pages = [(["history"], mix) for mix in mixes] + [(["recap", rare.session_id], {})]
    short = [steps(*page) for page in pages]
    repeat(common, 2000)
    for page, before in zip(pages, short, strict=True):
        assert steps(*page) <= before + 10, page
