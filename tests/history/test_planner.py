import json

import pytest
from django.db import connection

from campaigns.models import Campaign
from rolls.planner import MEASURE_EVERY, TABLE
from tests.history.evening import free, repeat
from tests.real_server import POSTGRESQL
from tests.transfer.helpers import send_campaign

pytestmark = pytest.mark.skipif(not POSTGRESQL, reason="Set DATABASE_URL to a PostgreSQL server.")


def test_postgresql_knows_the_size_of_an_imported_log_at_once(group):
    repeat(free(group.ana, "d6", [6]), 99)
    assert "Imported" in send_campaign(group.gm, group.gm.get("export_campaign").getvalue()).text
    entries = Campaign.objects.exclude(pk=group.campaign.pk).get().entries
    [explained] = json.loads(entries.explain(format="json"))
    assert explained["Plan"]["Plan Rows"] == entries.count()


def test_postgresql_measures_again_after_a_fixed_number_of_entries(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT unnest(reloptions) FROM pg_class WHERE relname = %s", [TABLE])
        assert (f"autovacuum_analyze_threshold={MEASURE_EVERY}",) in cursor.fetchall()
