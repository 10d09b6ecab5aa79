"""A recap costs the same however long the campaign has run."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rolls.health.services import hurt
from rolls.models import Entry, Wound, last_number
from rolls.table.resuming import resumption
from tests import moves
from tests.fights.brawl import Brawl
from tests.history.evening import attempt, challenge, next_session, play, repeat
from tests.sessions.story import end, let_pass


def two_evenings(brawl, dice):
    """Play a challenge, an obstacle and a fight that carry over, with a called check and a voided blow."""
    first, gorge = next_session(brawl), challenge(brawl)
    door = moves.call(brawl, "Climb", brawl.mira, mode="obstacle", target=30, reason="The door")
    brawl.begin(dice, goblins=(5, 4))
    play(brawl.gm, hurt, character=brawl.named("Goblin 1"), damage=9)
    second = next_session(brawl)
    for asked in (door, moves.call(brawl, "Spot", brawl.mira, target=9, reason="Tracks")):
        dice(4, 5)
        moves.play(brawl.ana, "answer", asked, brawl.mira)
    dice(7, 6, 1)
    moves.play(brawl.gm, "void", brawl.damage(brawl.attack(brawl.mira, brawl.named("Goblin 2"))))
    play(brawl.gm, hurt, character=moves.fresh(brawl.mira), damage=2)
    moves.end_fight(brawl)
    attempt(brawl, gorge, (6, 6))
    return first, second


def let_years_pass(brawl):
    """Fill one more session with many of each entry so far, and wound Mira with each."""
    entries, years = list(Entry.objects.order_by("number")), next_session(brawl)
    before = last_number(brawl.campaign.pk)
    for entry in entries:
        entry.number = last_number(brawl.campaign.pk)
        copies = repeat(entry, 100)
        Wound.objects.bulk_create(Wound(entry=each, character=brawl.mira, full=12) for each in copies)
    added = Entry.objects.filter(number__gt=before)
    added.update(session=years, call=None, challenge=None, redraws=None, hit=None, created=timezone.now())


def steps(person, *args, view="recap"):
    taken = []
    connection.connection.set_progress_handler(lambda: taken.append(1), 20)
    assert person.get(view, *args).status_code == 200
    connection.connection.set_progress_handler(None, 0)
    return len(taken)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts the steps of SQLite's virtual machine.")
def test_the_database_works_no_harder_for_an_old_or_a_new_recap_after_years(db, dice):
    brawl = Brawl("2d8")
    early = two_evenings(brawl, dice)
    at_first = {person: [steps(person, each) for each in early] for person in (brawl.gm, brawl.ana)}
    let_years_pass(brawl)
    late = two_evenings(brawl, dice)
    for person, costs in at_first.items():
        for session, cost in zip((*early, *late), costs * 2, strict=True):
            assert steps(person, session) <= cost + 30, session


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts the steps of SQLite's virtual machine.")
def test_nor_for_last_time(db, dice):
    brawl = Brawl("2d8")

    def costs_a_week_later():
        two_evenings(brawl, dice)
        brawl.campaign.calls.update(pending=False)
        end(brawl)
        let_pass(days=7)
        with CaptureQueriesContext(connection) as queries:
            assert resumption(brawl.campaign.pk)
        assert len(queries) == 1
        return steps(brawl.ana, view="last_time")

    at_first = costs_a_week_later()
    let_years_pass(brawl)
    assert costs_a_week_later() <= at_first + 30
