"""An import shares SQLite's one writer, and leaves rows and connection as the ORM would."""

import io
import json
from itertools import count
from types import SimpleNamespace

import pytest
from django.db import connection

from campaigns.support import writing
from rolls.transfer import inserting
from rolls.transfer.reading import read_campaign
from rolls.transfer.saving import Import
from tests.transfer.helpers import exported, rows_of, send_campaign

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has a single writer.")


def job_for(played):
    return Import(read_campaign(io.BytesIO(exported(played.campaign))), user=played.gm.user)


def settings():
    return {
        name: connection.cursor().execute(f"PRAGMA {name}").fetchone()[0]
        for name in inserting._SQLITE_SETTINGS
    }


@on_sqlite
def test_a_transaction_ends_when_its_time_is_up_and_the_next_goes_on_from_there(played, monkeypatch):
    # Each row takes a second.
    monkeypatch.setattr(inserting, "monotonic", count().__next__)
    monkeypatch.setattr(inserting, "_TURN_SECONDS", 3)
    job = job_for(played)
    turns = list(job.steps())
    assert (max(turns), sum(turns)) == (3, job.document.counts.total())
    assert rows_of(job.campaign) == rows_of(played.campaign)


@on_sqlite
@pytest.mark.parametrize(("preparing", "rests"), [(0, [4]), (3, [1]), (5, [])])
def test_the_lock_stays_free_for_half_as_long_as_a_step_held_it(group, monkeypatch, preparing, rests):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now, sleep=(slept := []).append)
    monkeypatch.setattr(writing, "time", clock)
    monkeypatch.setattr(writing, "_next_step", 0)
    for _ in range(2):
        with writing.short_write(group.campaign):
            clock.now += 8
        clock.now += preparing
    assert slept == rests


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_the_commit_that_shows_the_campaign_is_as_safe_as_any(played, monkeypatch):
    before, job, seen = settings(), job_for(played), []
    seat_gms = job._seat_gms
    monkeypatch.setattr(job, "_seat_gms", lambda: (seen.append(settings()), seat_gms()))
    assert all(settings() != before for _ in job.steps())
    assert seen == [before] == [settings()]
    connection.check_constraints()


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_an_import_that_is_stopped_leaves_the_connection_as_it_was(played):
    before, steps = settings(), job_for(played).steps()
    next(steps)
    steps.close()
    assert settings() == before


@pytest.mark.parametrize("time", ["12:00:00Z", "12:00:00.5Z", "12:00:00.000001Z", "23:30:00.25-02:00"])
def test_a_time_is_stored_as_queries_ask_for_it(played, time):
    file = json.loads(exported(played.campaign))
    file["entries"][-1]["created"] = written = f"2999-01-01T{time}"
    campaign = send_campaign(played.gm, json.dumps(file)).campaign
    assert campaign.entries.get(created=written).number == len(file["entries"])
