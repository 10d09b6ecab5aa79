"""The search index stays true, and costs little."""

import gzip

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.deletion import discard
from campaigns.models import Campaign, Member
from rolls.fixes.audiences import reveal
from rolls.history import index, search
from rolls.history.words import keys_to_find
from rolls.models import Entry, Passage, last_number
from rolls.models.search import look_up
from rolls.notes.services import delete_note, edit_note
from tests import moves
from tests.group import Group
from tests.history.evening import check, ids, note, play, repeat, shown, visit_of
from tests.server.stored import FOLDER
from tests.transfer.helpers import send_campaign

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite.")


def found(person, words):
    return shown(person.get("history", q=words))


def is_in_text_index(campaign, word):
    return any(row[-1] for row in look_up(Passage.objects.all(), [[keys_to_find(campaign.pk, word)]]))


@pytest.fixture
def gull(group, short_stretches):
    """An indexed note, with more after it."""
    made = note(group.ana, "A gull")
    repeat(note(group.ben, "Waves"), 8)
    assert found(group.ben, "gull") == ids(made)
    assert is_in_text_index(group.campaign, "gull")
    return made


def test_an_edited_note_is_found_by_its_new_words_and_readers(group, gull):
    play(group.ana, edit_note, entry_id=gull.pk, text="A crab", audience="everyone")
    assert (found(group.ben, "gull"), found(group.ben, "crab")) == ([], ids(gull))
    play(group.gm, edit_note, entry_id=gull.pk, text="A crab", audience="private", reader=group.ana.member)
    assert (found(group.ben, "crab"), found(group.ana, "crab")) == ([], ids(gull))


def test_a_deleted_note_leaves_the_index_at_once(group, gull):
    delete_note(visit=visit_of(group.ana), entry_id=gull.pk)
    assert not Passage.objects.filter(lines__contains="gull")
    assert found(group.gm, "gull") == []


def test_a_roll_is_found_as_it_was_revealed_and_corrected(group, short_stretches):
    roll = check(group, group.gm, group.mira, "Climb", (4, 4), 20, audience="gm", reason="Ivy")
    assert found(group.ben, "ivy") == []
    play(group.gm, reveal, entry_id=roll.pk)
    assert found(group.ben, "ivy failure") == ids(roll)
    moves.play(group.gm, "correct", roll, target=5)
    assert (found(group.ben, "ivy failure"), found(group.ben, "ivy success")) == ([], ids(roll))


@pytest.mark.parametrize(("module", "step"), [(index, "keys_in"), (search, "look_up")])
def test_an_edit_in_the_middle_of_a_search_loses_nothing(group, short_stretches, monkeypatch, module, step):
    gull, other = note(group.ana, "A gull"), note(group.ana, "A gull")
    if module is search:
        found(group.ben, "gull")

    def interrupted(*arguments):
        monkeypatch.setattr(module, step, original)
        result = original(*arguments)
        play(group.ana, edit_note, entry_id=other.pk, text="A crab", audience="everyone")
        return result

    original = getattr(module, step)
    monkeypatch.setattr(module, step, interrupted)
    assert found(group.ben, "gull") == ids(gull)
    assert found(group.ben, "crab") == ids(other)


def test_an_imported_log_is_found_and_a_deleted_one_leaves_nothing(group, gull):
    assert "Imported" in send_campaign(group.gm, group.gm.get("export_campaign").getvalue()).text
    original, copy = group.campaign, Campaign.objects.exclude(pk=group.campaign.pk).get()
    group.gm.campaign = copy
    assert found(group.gm, "gull") == ids(copy.entries.get(text="A gull"))
    Member.objects.filter(campaign=original).update(user=None)
    discard(original)
    assert set(Passage.objects.values_list("campaign", flat=True)) == {copy.pk}
    assert is_in_text_index(copy, "gull") and not is_in_text_index(original, "gull")


def test_a_roll_does_nothing_to_the_index(group, gull):
    with CaptureQueriesContext(connection) as captured:
        check(group, group.ana, group.mira, "Climb", (4, 4))
    assert not [query for query in captured if "passage" in query["sql"]]


def test_common_words_that_no_card_has_together_read_no_passage(group, short_stretches, monkeypatch):
    monkeypatch.setattr(index, "STRETCH", 100)
    for text in ["gull up", "gull down", "crab up", "crab down"]:
        note(group.ana, text)
    assert len(found(group.ben, "gull up")) == 1
    with CaptureQueriesContext(connection) as captured:
        assert found(group.ben, "gull crab") == found(group.ben, '"crab gull"') == []
    assert not [query for query in captured if '"lines"' in query["sql"]]
    both = note(group.ana, "Seagulls eat crabs")
    assert found(group.ben, "gull crab") == ids(both)


def test_a_common_word_that_names_an_outcome_still_finds_its_rolls(group, short_stretches, monkeypatch):
    monkeypatch.setattr(index, "STRETCH", 100)
    for text in ["a fluke", "no fluke", "Mira waits"]:
        note(group.ben, text)
    fluke = check(group, group.ana, group.mira, "Climb", (8, 8))
    assert found(group.ben, "mira fluke") == ids(fluke)


@on_sqlite
def test_a_search_that_finds_little_reads_no_more_of_a_long_log(group, d20_group, monkeypatch):
    def steps():
        group.ben.get("history", q="warm up")
        taken = []
        connection.connection.set_progress_handler(lambda: taken.append(1), 20)
        assert found(group.ben, "gull") == ids(rare)
        connection.connection.set_progress_handler(None, 0)
        return len(taken)

    monkeypatch.setattr(index, "STRETCH", 500)
    monkeypatch.setattr(index, "SLACK", 0)
    rare = note(group.ana, "A gull")
    last = repeat(note(group.ana, "Waves"), 10)[-1]
    short = steps()
    repeat(last, 1000)
    repeat(note(group.gm, "A secret gull", "gm"), 1000)
    repeat(note(d20_group.ana, "A gull"), 1000)
    found(d20_group.ana, "gull")
    # Reading the log would take about a step for each entry.
    assert steps() <= short + 50


@on_sqlite
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("model", [Entry, Passage])
def test_a_migration_that_rebuilds_a_table_keeps_the_index_working(group, gull, model):
    with connection.schema_editor() as editor:
        editor._remake_table(model)
    play(group.ana, edit_note, entry_id=gull.pk, text="A crab", audience="everyone")
    assert (found(group.ben, "gull"), found(group.ben, "crab")) == ([], ids(gull))
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO passage_keys (passage_keys, rank) VALUES ('integrity-check', 1)")


def test_entries_that_a_migration_changed_are_indexed_anew(group, gull):
    Entry.objects.filter(pk=gull.pk).update(text="A crab")
    index.index_after_migrations(plan=["a migration"])
    assert is_in_text_index(group.campaign, "crab")
    assert found(group.ben, "crab") == ids(gull)


def indexed_campaigns():
    return [is_in_text_index(campaign, "a") for campaign in Campaign.objects.all()]


@pytest.mark.one_database
def test_an_upgrade_indexes_the_logs_that_there_are(new_server):
    server = new_server(env={"DATABASE_URL": ""})
    server.data_dir.mkdir()
    database = server.data_dir / "tableside.sqlite3"
    database.write_bytes(gzip.decompress((FOLDER / "1.2.0.sqlite3.gz").read_bytes()))
    server.start().kill()
    assert server.call(indexed_campaigns) == [True, True]


def seat_and_index():
    group = Group("2d8")
    repeat(note(group.ana, "A gull"), index.SLACK)
    end = last_number(group.campaign.pk)
    index.catch_up(group.campaign, range(1), {}, end)


def test_a_restore_brings_the_index_back(new_server, tmp_path):
    server = new_server()
    server.start().kill()
    server.call(seat_and_index)
    assert server.run("backup", tmp_path / "evening.zip").returncode == 0
    server.call(seat_and_index)
    assert server.run("restore", tmp_path / "evening.zip").returncode == 0
    server.call(seat_and_index)
    assert server.call(indexed_campaigns) == [True, True]
