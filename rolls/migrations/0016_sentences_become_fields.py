"""Stores as fields what code used to read from an entry's sentences."""

from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast

from rolls.log.upgrading import EntryUpgrade

BATCH = 1000


def upgrade_entries(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("rolls", "Entry").objects.annotate(as_text=Cast("record", models.TextField()))
    columns = ("id", "kind", "call", "who", "text", "as_text")
    for campaign_id in apps.get_model("campaigns", "Campaign").objects.values_list("pk", flat=True):
        log = entries.filter(campaign=campaign_id).order_by("number").values_list("number", *columns)
        upgrade, last = EntryUpgrade(), 0
        while batch := list(log.filter(number__gt=last)[:BATCH]):
            changes = []
            for _, pk, kind, call, who, text, stored in batch:
                record, listing = upgrade.upgraded(pk, kind, call, who, text, stored)
                if listing or record != stored:
                    changes.append((record, listing, pk))
            # `bulk_update` takes several times as long.
            with schema_editor.connection.cursor() as cursor:
                cursor.executemany("UPDATE rolls_entry SET record = %s, listing = %s WHERE id = %s", changes)
            last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("rolls", "0015_cues_store_setups")]

    operations = [
        migrations.AddField(
            model_name="entry", name="listing", field=models.JSONField(blank=True, null=True)
        ),
        migrations.RunPython(upgrade_entries, migrations.RunPython.noop),
    ]
