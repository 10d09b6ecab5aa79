"""A large journal and a full allowance of pictures cost the table page nothing."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.seed.keepsakes import illustrate, write_journal
from benchmarks.seed.prep import add_scenes
from rolls.models import Clipping, JournalPage, PageVersion, Picture, TypedPage
from tests.moves import play, roll
from tests.pictures.making import give_picture
from tests.prep.making import scene

TABLES = [f'"{model._meta.db_table}"' for model in (JournalPage, PageVersion, TypedPage, Clipping, Picture)]
MOMENT = re.compile(r"\d{4}-\d\d-\d\d[ T][\d:.]+")


def load_table(person):
    """Return the queries of a table page and its size. The text has tokens that differ each time."""
    # The first load fills caches.
    person.get("table")
    with CaptureQueriesContext(connection) as queries:
        response = person.get("table")
    assert "A wet boot" in response.text
    return [MOMENT.sub("", query["sql"]) for query in queries], len(response.content)


def test_500_pages_and_200_pictures_add_no_query_and_no_byte(group):
    bay = scene(group, "The bay", on=True, text="A wet boot lies on the quay.")
    give_picture(group, bay)
    play(group.gm, "read_aloud", bay)
    roll(group, group.ben, group.tam, "Spot")
    add_scenes(group.campaign, 199, [], text=20, notes=20)
    before = [load_table(person) for person in (group.gm, group.ana)]

    write_journal(group.campaign, 500)
    illustrate(group.campaign, 199)

    assert (JournalPage.objects.count(), Picture.objects.count(), Clipping.objects.count()) == (500, 200, 1)
    assert [load_table(person) for person in (group.gm, group.ana)] == before
    assert [sql for queries, _ in before for sql in queries if any(table in sql for table in TABLES)] == []
