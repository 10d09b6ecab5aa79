"""The column that search reads stays true to its entry, however the entry got there."""

import gzip
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from rolls.fixes.audiences import reveal
from rolls.models import Entry
from rolls.notes.services import delete_note, edit_note
from tests import moves
from tests.history.evening import check, ids, note, play, shown, visit_of
from tests.server.stored import FOLDER
from tests.transfer.helpers import send_campaign


def found(person, words):
    return shown(person.get("history", q=words))


@pytest.fixture
def gull(group):
    return note(group.ana, "A gull %%and a vampire%%")


def test_an_edited_note_is_found_by_its_new_words_and_readers(group, gull):
    play(group.ana, edit_note, entry_id=gull.pk, text="A crab", audience="everyone")
    assert (found(group.ben, "gull"), found(group.ben, "crab")) == ([], ids(gull))
    play(group.gm, edit_note, entry_id=gull.pk, text="A crab", audience="private", reader=group.ana.member)
    assert (found(group.ben, "crab"), found(group.ana, "crab")) == ([], ids(gull))


def test_saving_one_searched_field_changes_what_is_found(group, gull):
    gull.text = "A crab"
    gull.save(update_fields=["text"])
    assert (found(group.ben, "gull"), found(group.ben, "ana crab")) == ([], ids(gull))


def test_a_deleted_note_leaves_no_words_behind(group, gull):
    delete_note(visit=visit_of(group.ana), entry_id=gull.pk)
    assert not Entry.objects.filter(search_text__contains="gull")


def test_a_roll_is_found_as_it_was_revealed_and_corrected(group):
    roll = check(group, group.gm, group.mira, "Climb", (4, 4), 20, audience="gm", reason="Ivy")
    assert found(group.ben, "ivy") == []
    play(group.gm, reveal, entry_id=roll.pk)
    assert found(group.ben, "ivy failure") == ids(roll)
    moves.play(group.gm, "correct", roll, target=5)
    assert (found(group.ben, "ivy failure"), found(group.ben, "ivy success")) == ([], ids(roll))


def test_an_export_lacks_the_column_and_its_import_fills_it(group, gull):
    export = group.gm.get("export_campaign").getvalue()
    assert b"search_text" not in export
    assert "Imported" in send_campaign(group.gm, export).text
    group.gm.campaign = copy = Campaign.objects.exclude(pk=group.campaign.pk).get()
    assert found(group.gm, "gull") == ids(copy.entries.get(text=gull.text))
    assert found(group.gm, "vampire") == []


def test_rolls_and_pages_leave_the_column_in_the_database(group):
    with CaptureQueriesContext(connection) as captured:
        check(group, group.ana, group.mira, "Climb", (4, 4))
        assert found(group.ben, "climb")
        assert group.ana.get("table").status_code == 200
    selected = [each["sql"].partition(" FROM ")[0] for each in captured if each["sql"].startswith("SELECT")]
    assert not [columns for columns in selected if "search_text" in columns]


def tables_and_search_texts():
    stored = dict(Entry.objects.values_list("pk", "search_text"))
    for entry in Entry.objects.all():
        entry.save()
    saved = dict(Entry.objects.values_list("pk", "search_text"))
    return connection.introspection.table_names(), stored, saved


@pytest.mark.one_database
def test_an_upgrade_drops_the_text_index_and_fills_the_column(new_server):
    server = new_server(env={"DATABASE_URL": ""})
    server.data_dir.mkdir()
    database = gzip.decompress((FOLDER / "1.3.0.sqlite3.gz").read_bytes())
    assert b"USING fts5" in database
    (server.data_dir / "tableside.sqlite3").write_bytes(database)
    server.start().kill()
    tables, stored, saved = server.call(tables_and_search_texts)
    assert not [table for table in tables if "passage" in table]
    assert stored == saved and any(stored.values())


@pytest.mark.skipif(connection.vendor != "sqlite", reason="FTS5 is a part of SQLite.")
@pytest.mark.django_db(transaction=True)
def test_the_migration_that_made_the_text_index_needs_no_fts5():
    statements = call_command("sqlmigrate", "rolls", "0008", stdout=StringIO())
    assert "rolls_passage" in statements and "fts5" not in statements.lower()
