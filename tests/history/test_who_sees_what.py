import re

import pytest
from django.test import Client

from campaigns.models import Campaign
from rolls.fixes.audiences import reveal
from tests.history.evening import attempt, body, challenge, check, ids, next_session, note, play, shown
from tests.pages import soup, words

# The roller, the audience, and what the GM, Ana, Ben and the screen get: All, Blind or nothing.
CASES = [
    ("ana", "everyone", "AAAA"),
    ("ana", "private", "AA--"),
    ("ana", "gm", "AB--"),
    ("gm", "everyone", "AAAA"),
    ("gm", "private", "AA--"),
    ("gm", "gm", "A---"),
]


def screen(group):
    Campaign.objects.filter(pk=group.campaign.pk).update(screen_token=group.campaign.pk)
    return Client().get(f"/screen/{group.campaign.pk}/")


def downloads(person, session, **query):
    return [body(person.get("history_csv", **query)), body(person.get("session_markdown", session, **query))]


@pytest.mark.parametrize(("roller", "audience", "sights"), CASES)
def test_a_fluke_by_mira(group, roller, audience, sights):
    session = next_session(group)
    roll = check(group, getattr(group, roller), group.mira, "Climb", (8, 8), audience=audience, reason="Ivy")
    for person, sight in zip([group.gm, group.ana, group.ben], sights, strict=False):
        card, dice = sight != "-", sight == "A"
        for query in [
            {},
            {"q": "ivy"},
            {"kind": "check"},
            {"skill": roll.skill_id},
            {"character": group.mira.pk},
        ]:
            assert (roll.pk in shown(person.get("history", **query))) == card
        assert person.get("history", before=roll.pk).status_code == (200 if card else 404)
        assert shown(person.get("history", outcome="fluke")) == ids(roll) * dice
        assert shown(person.get("history", outcome="success")) == ids(roll) * dice
        assert shown(person.get("recap", session)) == ids(roll) * dice
        assert bool(soup(person.get("statistics")).select("#d8, #skills, #naturals, #luck")) == dice
        assert f"· {int(dice)} roll" in words(soup(person.get("sessions")))
        for text in downloads(person, session, secrets=1):
            assert ("Ivy" in text, "Fluke" in text, "d8" in text) == (card, dice, dice)
    for text in downloads(group.gm, session):
        assert ("Ivy" in text) == (audience == "everyone")
    assert shown(screen(group)) == ids(roll) * (sights[3] == "A")


def test_the_gms_downloads_keep_a_hidden_target_hidden_unless_asked(group):
    session = next_session(group)
    check(group, group.gm, group.mira, "Climb", (4, 5), 123, hidden_target=True)
    assert ["123" in text for text in downloads(group.gm, session)] == [False, False]
    assert ["123" in text for text in downloads(group.gm, session, secrets=1)] == [True, True]


def test_a_revealed_roll_counts_for_everyone(group):
    roll = check(group, group.gm, group.mira, "Climb", (8, 8), audience="gm")
    play(group.gm, reveal, entry_id=roll.pk)
    assert shown(group.ben.get("history", outcome="fluke")) == ids(roll)
    assert soup(group.ben.get("statistics")).select("#luck")


def all_that_ana_gets(group, session):
    queries = [
        {},
        {"kind": "check"},
        *({"outcome": each} for each in ("success", "failure", "fluke", "bodge")),
    ]
    pages = [group.ana.get("history", **query) for query in queries]
    pages += [
        group.ana.get("statistics"),
        group.ana.get("sessions"),
        group.ana.get("recap", session),
        screen(group),
    ]
    texts = [str(soup(page).main) for page in pages]
    texts += [body(group.ana.get("history_csv")), body(group.ana.get("session_markdown", session))]
    ids_and_times = r"[0-9a-f]{16,}|\d{4}-\d\d-\d\d[T ][\d:.+]+|\d\d:\d\d"
    return [re.sub(ids_and_times, "", text) for text in texts]


def test_two_evenings_that_differ_only_in_secrets_look_the_same(group):
    def evening(group, *, blind, target, options, extras):
        session = next_session(group)
        check(group, group.ana, group.mira, "Spot", blind, audience="gm")
        check(group, group.ana, group.mira, "Climb", (7, 8), target, hidden_target=True, options=options)
        check(group, group.ana, group.mira, "Climb", (2, 2), target + 5, hidden_target=True)
        gorge = challenge(group, mode="levels", goal=30, hidden_target=True)
        gorge.approaches.update(target=target)
        attempt(group, gorge, (6, 7))
        for _ in range(extras):
            check(
                group,
                group.gm,
                group.add_character("Spy", [0] * 4, {}, is_npc=True),
                "Sneak",
                blind,
                audience="gm",
            )
            check(group, group.ben, group.tam, "Spot", blind, audience="private")
            note(group.gm, "The butler did it", "gm")
        return all_that_ana_gets(group, session)

    one = evening(group, blind=(8, 8), target=6, options={}, extras=0)
    other = evening(type(group)("2d8"), blind=(1, 1), target=15, options={"auto_success": False}, extras=2)
    assert "\n".join(one).splitlines() == "\n".join(other).splitlines()


@pytest.mark.parametrize("view", ["history", "statistics"])
def test_to_a_player_an_npc_is_an_unknown_id(group, view):
    check(group, group.gm, group.guard, "Spot", (8, 8))
    npc, unknown = (group.ana.get(view, character=pk) for pk in (group.guard.pk, "0" * 16))
    assert npc.status_code == unknown.status_code == 422
    assert soup(npc).main == soup(unknown).main
    assert "Guard" not in npc.text
    assert group.gm.get(view, character=group.guard.pk).status_code == 200


def test_statistics_name_no_npc_to_a_player(group):
    check(group, group.gm, group.guard, "Spot", (8, 8))
    assert "Guard" not in group.ana.get("statistics").text
    assert "Guard" in soup(group.gm.get("statistics")).select_one("#naturals").text


def test_ids_of_another_campaign_are_refused(group, d20_group):
    session, theirs = next_session(d20_group), challenge(d20_group)
    foreign = {
        "session": session,
        "challenge": theirs,
        "character": d20_group.mira,
        "skill": d20_group.skills["Spot"],
    }
    for name, row in foreign.items():
        assert group.gm.get("history", **{name: row.pk}).status_code == 422
    assert group.gm.get("history", after=note(d20_group.ana, "Hello").pk).status_code == 404
    for view in ("recap", "session_markdown", "edit_session"):
        assert group.gm.get(view, session).status_code == 404


def test_outsiders_get_nothing_and_players_cannot_manage(group):
    session = next_session(group)
    for view in [
        ("history",),
        ("history_csv",),
        ("statistics",),
        ("sessions",),
        ("recap", session),
        ("session_markdown", session),
    ]:
        assert group.outsider.get(*view).status_code == 404
        assert Client().get(group.ana.url(*view)).status_code == 302
    for view in [("session_dialog",), ("edit_session", session), ("screen_settings",)]:
        assert group.outsider.post(*view).status_code == 404
        assert group.ana.get(*view).status_code == group.ana.post(*view).status_code == 403
